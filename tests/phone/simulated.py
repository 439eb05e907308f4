"""A phone behind the test adb server. Its apps run on the desktop device, and its Frida is real."""

import json
import shlex
import socket
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from pinchpoint.apk import open_app
from pinchpoint.coverage import weave_cached
from pinchpoint.devices import Screen
from pinchpoint.errors import InputError
from tests.phone import dumps
from tests.phone.adb_server import Failed, accept, adb_server, refuse
from tests.phone.package_manager import UID, PackageManager
from tests.phone.runtime import AppRuntime, FridaService, Seen, prepare, splice

LAUNCHER = "com.android.launcher3/.Launcher"
EXIT_SELF, SIGNALED = "1 (EXIT_SELF)", "2 (SIGNALED)"
_HOME, _BACK = 3, 4
_REVIEW = "com.android.permissioncontroller/.permission.ui.ReviewPermissionsActivity"
_OK = b'<hierarchy><node resource-id="android:id/button1" bounds="[600,900][700,960]"/></hierarchy>'
_SCRIPT_BYTES = 100_000
_NIGHT = "secure", "ui_night_mode"
_KILLED = 1
_EXTRAS = {"--es": "string", "--ei": "int", "--el": "long", "--ef": "float", "--ez": "boolean"}
_MAIN = "-a android.intent.action.MAIN -c android.intent.category"


def signed(apk):
    """The APKs of a copy that a phone accepts."""
    return weave_cached(open_app(apk), probes=False, hooks=False, signed=True).apks


class SimulatedPhone:
    """API 35. One app runs at a time."""

    def __init__(self, server, folder):
        self.server = server
        self.packages = PackageManager(server, folder, self.stop)
        self.settings = {("system", "accelerometer_rotation"): "1"}
        self.properties = {
            "ro.build.version.sdk": "35",
            "ro.debuggable": "0",
            "ro.product.cpu.abi": "x86_64",
            "ro.product.model": "Test Phone",
            "ro.build.fingerprint": "test/test/test:15/A/1:user/release-keys",
        }
        self.rooted = False
        self.frida = None
        self.running = None
        self.runtime = None
        self.launches = 0
        self._killed = {}
        self.cover = None
        """A component of another app that lies in front until Back is pressed."""
        self.notice = None
        """The title of a dialog of the system, which stays until its OK is tapped."""
        self.shows_keyboard = False
        self.is_frozen = False
        self.keeps_upright = False
        """As if the activity in front were for portrait only."""
        self.filed_crashes = []
        self.files_crashes = True
        """The system stops filing those of an app that keeps crashing."""
        self.log = []
        self._unpacked = 0
        self._exits = []
        self._folder, self._runtimes, self._streams = folder, {}, set()
        self._frida_streams = set()
        self._dropbox = ""
        self._dumped = Screen()
        self._is_away = False
        self._root = threading.local()
        self._register_facts(server.on)
        self._register_actions(server.on)
        server.serve(r"localabstract:(pinchpoint-\S+)", self._agent)
        server.serve("tcp:27042", self._frida_port)
        server.serve(
            r"exec:CLASSPATH=(\S+) app_process / \S+\.SystemInput (\w+) 2>/dev/null", self._helper
        )

    @property
    def state(self):
        """All that a run must leave as it found it."""
        apps = {
            name: (each.app.sha256, dict(each.permissions), set(each.data))
            for name, each in self.packages.installed.items()
        }
        return (
            apps,
            dict(self.settings),
            set(self.server.files),
            set(self.packages.sessions),
            self.frida,
        )

    def install(self, apks):
        return self.packages.install([apk.read_bytes() for apk in apks])

    def start_frida(self):
        self.frida = self.frida or FridaService()

    def stop_frida(self):
        service, self.frida = self.frida, None
        if service is None:
            return
        for key, runtime in list(self._runtimes.items()):
            if service.has_admitted(runtime.pid):
                if runtime is self.runtime:
                    self.stop(self.running)
                self._runtimes.pop(key).close()
        service.stop()

    def open(self, package, activity=None, *, keeping_hooks=False):
        """A new app process. HotSpot does not survive hooks whose script has gone."""
        installed = self.packages[package]
        key = installed.app.sha256
        self.stop(self.running)
        if key in self._runtimes and self._runtimes[key].is_hooked and not keeping_hooks:
            self._runtimes.pop(key).close()
        if key not in self._runtimes:
            self._runtimes[key] = AppRuntime(
                installed.app, Path(tempfile.mkdtemp(dir=self._folder)), self.rooted
            )
        self.runtime = self._runtimes[key]
        # A woven core is the app's code. Frida's script would open the members for its own.
        top = self._killed.pop(package, None)
        start = top or activity or installed.app.launcher
        saved, self._unpacked = _KILLED if top else self._unpacked, 0
        self.runtime.launch(start, installed.woven, saved)
        self.running, self._is_away = package, False
        self._dress()
        # An agent would have to be told that it lacks the focus.
        if installed.app.target_sdk < 28 and not installed.woven:
            self.notice = "DeprecatedTargetSdkVersionDialog"
        self.launches += 1

    def stop(self, package):
        if package == self.running:
            self.running = self.notice = None
            _hang_up(self._streams)

    def tap(self, x, y):
        """A finger, or the `input` command."""
        finger = [{"id": 0, "x_px": float(x), "y_px": float(y)}]
        frames = [
            {"time_ms": ms, "action": action, "pointer_id": 0, "pointers": finger}
            for ms, action in ((0, "down"), (50, "up"))
        ]
        self.runtime.say("helper", json.dumps({"perform": {"timeline": {"frames": frames}}}))

    def say(self, tag, *lines, on_main_thread=True):
        """The app writes to the main log."""
        lines = [line.replace("{pid}", str(self._pid)) for line in lines]
        self._write("main", "I", tag, lines, thread=None if on_main_thread else self._pid + 1)

    def note(self, event, fields):
        """The system writes to the event log."""
        self._write("events", "I", event, [f"[0,{fields}]"])

    def die(self, reason, status):
        """The app's process ends with nothing in the crash log."""
        self._exits.append((self._pid, reason, status))
        self.note("am_proc_died", f"{self._pid},{self.running},0,2")
        self.stop(self.running)

    def write_tombstone(self, *frames):
        """Each frame is a library's path, and perhaps a symbol."""
        self._write("crash", "F", "DEBUG", dumps.tombstone(self._process, self._pid, frames))

    def cut_frida(self):
        _hang_up(self._frida_streams)

    def close(self):
        self.stop_frida()
        for runtime in self._runtimes.values():
            runtime.close()

    def _register_facts(self, on):
        on(r"getprop (\S+)", lambda name: f"{self.properties[name]}\n")
        on("wm size", "Physical size: 824x1784\n")
        on("wm density", "Physical density: 320\n")
        on(r"echo \$EPOCHREALTIME", lambda: f"{time.time():.6f}\n")
        on(r"settings get (\w+) (\w+)", lambda *key: f"{self.settings.get(key, 'null')}\n")
        on(f"cmd package resolve-activity --brief {_MAIN}.HOME", f"priority=0\n{LAUNCHER}\n")
        on("ps -A -w -o PID,UID,NAME", self._processes)
        on("dumpsys window displays", self._focus)
        on("dumpsys window windows", self._windows)
        on(r"dumpsys input_method \| grep -m 1 mInputShown=", self._input_method)
        on("dumpsys dropbox --print data_app_crash", lambda: "".join(self.filed_crashes))
        on(r"dumpsys activity exit-info \S+", lambda: dumps.exit_info(self._exits))
        on(r"dumpsys activity \S+/\S*", lambda: dumps.activity(self._dumped))
        on("dumpsys dropbox --print data_app_anr", lambda: self._dropbox)
        on(r"logcat -d -T ([\d.]+) ((?:-b \w+ )+)-v epoch (-s [\w ]+|--pid \d+)", self._logcat)
        on(r"uiautomator dump (/data/local/tmp/\S+)", self.dump)
        on("screencap -p", lambda: self.runtime.screenshot())
        on(r"cat (/data/local/tmp/\S+)", lambda path: self.server.files[path])
        on("id -u", lambda: "0\n" if self._is_root else "2000\n")
        on(r"(ls|cat) /data/user/0/([\w.]+)/pinchpoint(?:/(\S+))?", self._read_probes)

    def _register_actions(self, on):
        on(r"settings put (\w+) (\w+) (\S+)", self._put)
        on(r"settings delete (\w+) (\w+)", self._put)
        on("wm dismiss-keyguard", "")
        on(r"rm -f (/data/local/tmp/\S+)", lambda path: self.server.files.pop(path, None) and None)
        on(r"am force-stop (\S+)", self._force_stop)
        on(r"am kill (\S+)", self._kill)
        on(r"am unfreeze (?:--sticky )?(\S+)", self._unfreeze)
        on("input tap 650 930", lambda: setattr(self, "notice", None))
        on(r"umask 077; set -o pipefail; (.*) \| cat > (\S+)", self._redirect)
        on(r"cat (\S+) \| (.*)", self._pipe)
        on(r"tar -cf - (?:--exclude=\S+ )+-C /data/user/0/(\S+) \.", self._pack)
        on(r"tar -xf - -C (\S+)( && restorecon -RD \1)?", self._unpack)
        on("cmd uimode night", lambda: f"Night mode: {self.settings.get(_NIGHT, 'no')}\n")
        on("cmd uimode night (yes|no)", self._set_night)
        on(rf"am start {_MAIN}.LAUNCHER -f 0x10200000 -n (\S+)/(\S+)", self._start)
        on(r"am start .*-f 0x1000([08])000 -n \S+", self._start_with)
        on(r"input keyevent (\d+)", lambda code: self._key(int(code)))
        on(
            r"input roll (-?\d+) (-?\d+)",
            lambda dx, dy: self._send("trackball", rolls=[{"dx": int(dx), "dy": int(dy)}]),
        )
        on("input press", lambda: self._send("trackball", click=True))
        on("sh -c (id -u)", self.server.shell)
        on("su (?:0 sh )?-c (.*)", self._su)
        on(r"run-as (\S+) (.*)", self._run_as)
        on(r"(/data/local/tmp/\S+) --version", lambda path: self.server.files[path][20:])
        on(r"echo \$\$; exec (\S+frida-server)", self._frida_server)
        on("kill 4242", self.stop_frida)

    @property
    def _pid(self):
        return self.frida.admit(self.runtime.pid) if self.frida else self.runtime.pid

    @property
    def _process(self):
        return self.packages[self.running].app.processes[0]

    @property
    def _is_root(self):
        return getattr(self._root, "granted", False)

    def _su(self, line):
        if not self.rooted:
            raise Failed("/system/bin/sh: su: inaccessible or not found\n", 127)
        self._root.granted = "root"  # Each connection has a thread of its own.
        return self.server.shell(shlex.split(line)[0] if line.startswith("'") else line)

    def _run_as(self, package, line):
        if not self.packages[package].debuggable:
            raise Failed(f"run-as: package not debuggable: {package}\n")
        self._root.granted = "app"
        return self.server.shell(line)

    def _read_probes(self, verb, package, name):
        if not self._is_root:
            raise Failed(f"{verb}: Permission denied\n")
        folder = self._runtimes[self.packages[package].app.sha256].probes
        listing = "".join(f"{file.name}\n" for file in folder.glob("*.hits"))
        return (folder / name).read_bytes() if name else listing

    def _redirect(self, line, path):
        self.server.files[path] = b"".join(self.server.shell(line))

    def _pipe(self, path, line):
        self._root.input = self.server.files[path]
        return self.server.shell(line)

    def _pack(self, package):
        """The desktop keeps the files, and the archive has their number there."""
        assert self._is_root and self.running is None
        self._unpacked = number = _KILLED + 1 + len(self.server.files)
        self.runtime.reopen(self.packages[package].app.launcher, number)
        return b"%d" % number

    def _unpack(self, folder, relabels):
        assert self._is_root == ("root" if relabels else "app") and self.running is None
        self._unpacked = int(self._root.input)

    def _unfreeze(self, process):
        assert int(self.properties["ro.build.version.sdk"]) >= 34
        self.is_frozen &= process != self._process

    def _input_method(self):
        return f"  mInputShown={str(self.shows_keyboard).lower()}\n"

    def _dress(self):
        """The desktop starts each process in its plain looks."""
        if self.settings.get(_NIGHT):
            self.runtime.control("press", {"key": "dark"})
        if self.settings.get(("system", "font_scale"), "1.0") != "1.0":
            self.runtime.control("press", {"key": "font"})

    def _frida_server(self, path):
        assert self._is_root and self.server.modes[path] & 0o111
        self.start_frida()
        return ["4242\n", None]

    def _put(self, table, key, value=None):
        before = self.settings.pop((table, key), None)
        self.settings |= {} if value is None else {(table, key): value}
        if key == "user_rotation" and (before or "0") != (value or "0") and self._turns:
            self.runtime.control("press", {"key": "rotate"})
        if key == "font_scale" and (before or "1.0") != (value or "1.0") and self.running:
            self.runtime.control("press", {"key": "font"})

    @property
    def _turns(self):
        return self.running and not self.keeps_upright

    def _set_night(self, value):
        before = self.settings.pop(_NIGHT, "no")
        self.settings |= {_NIGHT: value} if value == "yes" else {}
        if before != value and self.running:
            self.runtime.control("press", {"key": "dark"})

    def _force_stop(self, package):
        self._killed.pop(package, None)
        self.stop(package)

    def _kill(self, package):
        """Only in the background. A hooked JVM is replaced, and its saved task would go with it."""
        if package != self.running or not self._is_away or self.runtime.is_hooked:
            return
        if top := self.runtime.control("kill", {"checkpoint": _KILLED}).get("activity"):
            self._killed[package] = top
            self.stop(package)

    def _start(self, package, activity):
        installed = self.packages.installed.get(package)
        starting = f"Starting: Intent {{ cmp={package}/{activity} }}\n"
        missing = f"{starting}Error type 3\nError: Activity class {{{activity}}} does not exist.\n"
        if installed is None or activity not in {*installed.app.activities, *installed.exported}:
            return missing
        if activity not in installed.exported and not self._is_root:
            denial = "java.lang.SecurityException: Permission Denial: not exported from uid 10123\n"
            raise Failed(starting + denial, 255)
        if installed.needs_review:
            self.cover = _REVIEW
            return starting
        if self._ask("pulse") and self.running == package:
            if self._is_away:
                self._is_away = False
                self.runtime.control("press", {"key": "leave"})
            else:
                self._send("activity", name=activity)
            return starting
        try:
            self.open(package, activity)
        except InputError:
            return missing
        return starting

    def _start_with(self, clears):
        """The line is read again, since its pattern does not see where each word ends."""
        _, _, *words, _, _, _, component = shlex.split(self.server.commands[-1])
        (package, activity), intent = component.split("/"), {"categories": [], "extras": []}
        while words:
            flag, value = words.pop(0), words.pop(0)
            if flag == "-c":
                intent["categories"].append(value)
            elif flag in _EXTRAS:
                intent["extras"].append(
                    {"key": value, "value": words.pop(0), "type": _EXTRAS[flag]}
                )
            else:
                intent[{"-a": "action", "-d": "data", "-t": "type"}[flag]] = value
        intent["clears_task"] = clears == "8"
        if not (self._ask("pulse") and self.running == package):
            self.open(package)
            intent["clears_task"] = True
        self._is_away = False
        self._send("intent", name=activity, intent=intent)
        return f"Starting: Intent {{ cmp={package}/{activity} }}\n"

    def _key(self, code):
        seen = self._ask("pulse")
        if self.notice:
            pass
        elif self.cover:
            self.cover = None if code == _BACK else self.cover
        elif self.shows_keyboard and code == _BACK:
            self.shows_keyboard = False
        elif code == _HOME:
            self._is_away = True
        elif seen and seen.failure:
            pid, package = self._pid, self._process
            self.note("am_anr", f"{pid},{package},0,Input dispatching timed out")
            self._dropbox = dumps.anr_traces(seen.failure, package, pid)
        else:
            self._send("key", key_code=code)

    def _send(self, kind, **fields):
        if self.running:
            self.runtime.control("send", {"input": {"kind": kind, **fields}})

    def _ask(self, request) -> Seen | None:
        """None if no app runs. A process that has crashed is logged, and is gone."""
        if self.running is None:
            return None
        seen = self.runtime.ask(request)
        crashed = seen.failure is not None and seen.failure.kind == "crash"
        if crashed:
            report = seen.failure, self._process, self._pid
            self._write("crash", "E", "AndroidRuntime", dumps.java_crash(*report))
            self.filed_crashes += [dumps.filed_crash(*report)] * self.files_crashes
            self.stop(self.running)
        elif seen.exited:
            self.die(EXIT_SELF, 0)
        return None if crashed or seen.exited else seen

    def write_log(self, tag, lines):
        self._write("main", "I", tag, lines)

    def _write(self, buffer, level, tag, lines, thread=None):
        now, pid = time.time(), self._pid
        text = dumps.log_lines(now, pid, level, tag, lines, thread)
        self.log.append((now, buffer, {tag, str(pid)}, text))

    def _logcat(self, since, buffers, selection):
        self._ask("pulse")
        return "".join(
            text
            for at, buffer, keys, text in self.log
            if at >= float(since) and buffer in buffers.split() and keys & set(selection.split())
        )

    def _processes(self):
        ours = f"{self._pid:5} {UID} {self._process}\n" if self._ask("pulse") else ""
        # Any app may give a process any name.
        others = "  900 10050 com.android.launcher3\n  901 10051 example.shared.ui\n"
        return f"  PID   UID NAME\n{ours}{others}"

    def _windows(self):
        owner = "android" if self.notice else self.running
        return dumps.windows(self.notice or "PopupWindow:1f", owner)

    def _focus(self):
        seen = None if self.cover or self._is_away else self._ask("look")
        if seen and (seen.failure or self.notice):
            launcher = self.packages[self.running].app.launcher
            return dumps.window_focus(f"{self.running}/{launcher}", self.notice)
        if not seen or not seen.screen.windows:
            return dumps.window_focus(self.cover or LAUNCHER)
        title = "PopupWindow:1f" if seen.screen.windows[-1].kind == "popup" else None
        return dumps.window_focus(f"{self.running}/{seen.screen.activity}", title)

    def dump(self, path):
        if self.notice:
            self.server.files[path] = _OK
            return f"UI hierchary dumped to: {path}\n"
        seen = self._ask("look")
        if not seen or not seen.screen.windows:
            return "ERROR: null root node returned by UiTestAutomationBridge.\n"
        self._dumped = seen.screen
        rotation = self.settings.get(("system", "user_rotation"), "0") if self._turns else "0"
        self.server.files[path] = dumps.hierarchy(seen.screen, self.running, rotation)
        return f"UI hierchary dumped to: {path}\n"

    def _agent(self, peer, name):
        is_ours = self.running and name == f"pinchpoint-{self._process}"
        if not is_ours or not self.packages[self.running].woven:
            return refuse(peer)
        accept(peer)
        self._streams.add(peer)
        while self.is_frozen:
            if not peer.recv(4096):
                return None
        return splice(peer, self.runtime.connect("agent", name), self._on_agents_traffic)

    def _on_agents_traffic(self, _, data):
        """The desktop's input method service has no keyboard that it could hide."""
        self.shows_keyboard &= b"hide_keyboard" not in data

    def _helper(self, peer, path, token):
        # From Android 14, ART refuses a DEX file that its user can write.
        assert self.server.files[path].startswith(b"dex\n") and not self.server.modes[path] & 0o222
        accept(peer)
        splice(peer, self.runtime.connect("helper", token))

    def _frida_port(self, peer):
        if self.frida is None:
            return refuse(peer)
        accept(peer)
        self._frida_streams.add(peer)
        service = socket.create_connection(("127.0.0.1", self.frida.port))
        service.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return splice(peer, service, self._on_frida_traffic)

    def _on_frida_traffic(self, count, _):
        if count > _SCRIPT_BYTES:
            self.runtime.is_hooked = True


def _hang_up(streams):
    while streams:
        with suppress(OSError):
            streams.pop().shutdown(socket.SHUT_RDWR)


@contextmanager
def simulated_phone():
    with adb_server() as server, phone_on(server) as phone:
        yield phone


@contextmanager
def phone_on(device):
    prepare()
    with tempfile.TemporaryDirectory(prefix="phone-") as folder:
        phone = SimulatedPhone(device, Path(folder))
        try:
            yield phone
        finally:
            phone.close()
