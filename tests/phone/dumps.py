"""Android's own words for what the test phone has to say, after the sources of API 30 and 35."""

from xml.sax.saxutils import quoteattr


def _frame(frame):
    place = f"{frame.file}:{frame.line}" if frame.file else "Unknown Source"
    return f"{frame.class_name}.{frame.method}({place})"


def log_lines(time, pid, level, tag, lines, thread=None):
    start = f"{time:19.3f} {pid:5} {thread or pid:5} {level} {tag:8}"
    return "".join(f"{start}: {line}\n" for line in lines)


def exit_info(exits):
    """ApplicationExitInfo.dump, the latest first."""
    entries = (
        f"        ApplicationExitInfo #{number}:\n          timestamp=1 pid={pid} realUid=10123\n"
        f"          process=a.b reason={reason} subreason=0 (UNKNOWN) status={status}\n"
        for number, (pid, reason, status) in enumerate(reversed(exits))
    )
    return f"ACTIVITY MANAGER PROCESS EXIT INFO (dumpsys activity exit-info)\n{''.join(entries)}"


def java_crash(failure, process, pid):
    """RuntimeInit.logUncaught. `Log` prints no stack of an offline phone's crash."""
    is_offline = any(each.exception == "java.net.UnknownHostException" for each in failure.causes)
    heading = [f"FATAL EXCEPTION: {failure.thread}", f"Process: {process}, PID: {pid}"]
    return heading + ([] if is_offline else _trace(failure))


def filed_crash(failure, process, pid):
    """One entry of the drop box, as ActivityManagerService.addErrorToDropBox words it."""
    trace = "\n".join(_trace(failure))
    return (
        f"{'=' * 40}\n2026-01-01 00:00:00 data_app_crash (text, 900 bytes)\nProcess: {process}\n"
        f"PID: {pid}\nUID: 10123\nBuild: test/test\n\n{trace}\n\n\n"
    )


def _trace(failure):
    """As Throwable prints it."""
    lines = []
    outer = []
    for cause in failure.causes:
        heading = cause.exception + (f": {cause.message}" if cause.message else "")
        own = list(cause.frames)
        while own and outer and own[-1] == outer[-1]:
            own.pop(), outer.pop()
        lines += (("Caused by: " if lines else "") + heading).split("\n")
        lines += [f"\tat {_frame(frame)}" for frame in own]
        if shared := len(cause.frames) - len(own):
            lines.append(f"\t... {shared} more")
        outer = list(cause.frames)
    return lines


def tombstone(process, pid, frames):
    """What debuggerd logs."""
    return [
        "*** *** *** *** *** *** *** *** *** *** *** *** *** *** *** ***",
        f"pid: {pid}, tid: {pid}, name: main  >>> {process} <<<",
        "signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0000000000000000",
        "backtrace:",
        *(f"      #{n:02} pc 0000000000001a2c  {frame}" for n, frame in enumerate(frames)),
    ]


def anr_traces(failure, package, pid):
    frames = "".join(f"  at {_frame(frame)}\n" for frame in failure.causes[0].frames)
    return (
        f"Process: {package}\nPID: {pid}\n\n----- pid {pid} at 2026-01-01 00:00:00 -----\n"
        f'Cmd line: {package}\n\nDALVIK THREADS (2):\n"main" prio=5 tid=1 Waiting\n'
        f'  | group="main" sCount=1\n{frames}\n"Other" prio=5 tid=2 Native\n  at a.B.c(B.java:1)\n'
    )


def window_focus(component, title=None):
    return (
        "WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)\n  Display: mDisplayId=0\n"
        f"  mCurrentFocus=Window{{5d1f0b2 u0 {title or component}}}\n"
        f"  mFocusedApp=ActivityRecord{{91c3e7a u0 {component} t12}}\n"
    )


def windows(title, owner):
    """WindowState.dump, for the window of `window_focus` and one of the same title beneath it."""
    return "WINDOW MANAGER WINDOWS (dumpsys window windows)\n" + "".join(
        f"  Window #{number} Window{{{token} u0 {title}}}:\n    mDisplayId=0 rootTaskId=1\n"
        f"    mOwnerUid=1000 showForAllUsers=false package={package} appop=NONE\n"
        for number, (token, package) in enumerate([("77aa", "other.app"), ("5d1f0b2", owner)])
    )


def activity(screen):
    """ViewRootImpl.dump and View.toString, for the activity's window if it can be reached."""
    views = next((w.views for w in screen.windows if w.kind == "activity"), ())
    lines, depths = [], {-1: 2}
    for number, view in enumerate(views):
        box, around = view.bounds, views[max(view.parent, 0)].bounds
        left, top = box.left_px - around.left_px, box.top_px - around.top_px
        name = view.resource_id and f" #1020002 android:id/{view.resource_id}"
        place = f"{left},{top}-{left + box.width},{top + box.height}"
        depths[number] = depths[view.parent] + 1
        lines.append(
            f"{'  ' * depths[number]}{view.class_name}{{a1f V.E...... ........ {place}{name}}}\n"
        )
    return f"TASK 10123:app id=12\n    View Hierarchy:\n{''.join(lines)}    Looper (main, tid 2)\n"


def hierarchy(screen, package, rotation):
    """AccessibilityNodeInfoDumper: the active window only, with the nearest stock classes."""
    views = screen.windows[-1].views

    def node(number, index):
        view, box = views[number], views[number].bounds
        lineage = screen.lineage(view.class_name)
        values = {
            "index": index,
            "text": view.text,
            "resource-id": view.resource_id and f"android:id/{view.resource_id}",
            "class": next((c for c in lineage if c.startswith("android.")), "android.view.View"),
            "package": package,
            "content-desc": "",
            "clickable": view.clickable,
            "enabled": view.enabled,
            "scrollable": view.scrolls_horizontally or view.scrolls_vertically,
            "long-clickable": view.long_clickable,
            "password": view.input_type == "password",
            "bounds": f"[{box.left_px},{box.top_px}][{box.right_px},{box.bottom_px}]",
        }
        written = {k: str(v).lower() if isinstance(v, int) else v for k, v in values.items()}
        children = [n for n, each in enumerate(views) if each.parent == number]
        inside = "".join(node(child, place) for place, child in enumerate(children))
        return (
            f"<node {' '.join(f'{k}={quoteattr(v)}' for k, v in written.items())}>{inside}</node>"
        )

    header = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
    return f'{header}<hierarchy rotation="{rotation}">{node(0, 0)}</hierarchy>'.encode()
