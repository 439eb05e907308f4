from pinchpoint.gestures import TouchProfile, hard_variants_of, two_view_variants_of, variants_of
from pinchpoint.gestures.kinds import Kind

PHONE = TouchProfile(824, 1784, 16, 340, 100, 16000, 400, 300)
ALL = [
    gesture
    for variants in (variants_of, hard_variants_of, two_view_variants_of)
    for kind in Kind
    for gesture in variants(kind)
]
SHORT = [gesture for gesture in ALL if "every_order" not in gesture.variant]


def getevent_log(*timelines):
    """As a protocol B panel with twice the screen's resolution reports them, a second apart."""
    lines = [
        f"Physical size: {PHONE.screen_width_px}x{PHONE.screen_height_px}",
        "add device 1: /dev/input/event2",
        f"  ABS_MT_POSITION_X : value 0, min 0, max {2 * PHONE.screen_width_px}, fuzz 0",
        f"  ABS_MT_POSITION_Y : value 0, min 0, max {2 * PHONE.screen_height_px}, fuzz 0",
    ]
    start_ms, known = 5000, {}
    for timeline in timelines:
        for frame in timeline.frames:
            rows = []
            for finger in frame.pointers:
                rows.append(("SLOT", finger.id))
                if frame.action != "move" and finger.id == frame.pointer_id:
                    rows.append(
                        ("TRACKING_ID", len(lines) if frame.action == "down" else 2**32 - 1)
                    )
                for axis, value in zip("XY", finger.point, strict=True):
                    if known.get((finger.id, axis)) != value:
                        known[finger.id, axis] = value
                        rows.append((f"POSITION_{axis}", round(2 * value)))
            prefix = f"[{(start_ms + frame.time_ms) / 1000:15.6f}] /dev/input/event2:"
            lines += [f"{prefix} EV_ABS       ABS_MT_{name:13} {value:08x}" for name, value in rows]
            lines.append(f"{prefix} EV_SYN       SYN_REPORT           00000000")
        start_ms += timeline.frames[-1].time_ms + 1000
    return "\n".join(lines) + "\n"
