"""What really runs behind the test phone: an app on the desktop device, and Frida's server."""

import json
import select
import socket
import threading
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from functools import cache
from pathlib import Path
from unittest import mock

import frida
import msgspec

from devtools.compiling import compile_jar, digest_of
from pinchpoint.devices import Failure, Hooks, Input, Screen
from pinchpoint.devices.desktop import DesktopApp, DesktopDevice, Isolation, Setup
from pinchpoint.devices.desktop.runtime import Runtime
from pinchpoint.provisioning import Booted
from pinchpoint.toolchain.built import built
from pinchpoint.toolchain.cache import cached
from pinchpoint.toolchain.maven import jars
from pinchpoint.toolchain.weaver import translate
from tests.support.live import _live

_FRIDA_DEADLINE_S = 30


class Seen(msgspec.Struct):
    screen: Screen = Screen()
    failure: Failure | None = None
    exited: bool = False


@cache
def _rig_jar():
    sources = sorted(Path(__file__).with_name("rig").rglob("*.java"))
    ours = [built("core.jar"), built("desktop.jar")]
    return cached(
        f"fixtures/{digest_of(sources + ours)[:16]}-rig.jar",
        lambda jar: compile_jar(sources, ours + jars("android"), 17, jar),
    )


def prepare():
    """What is slow only once, and could outlast the deadline of an `am start`."""
    _rig_jar()
    Runtime(Setup.api_level, Isolation.FULL)


def _with_rig(runtime, sandbox, properties, original=Runtime.command):
    *command, class_path, _ = original(runtime, sandbox, properties)
    return [
        *command,
        f"{class_path}:{sandbox.share(_rig_jar(), 'rig.jar')}",
        "rig.Main",
    ]


class AppRuntime:
    """One JVM for one build of an app. Each launch in it is a new app process."""

    def __init__(self, app, probes, rooted):
        self.probes = probes
        self.is_hooked = False
        prepared = DesktopApp(
            app.apks[0], translate(app.apks), app.target_sdk, probes, app.apks[1:]
        )

        # Frida's agent reaches the portal over loopback, which only our own apps may see.
        is_ours = app.package.startswith(("example.", "io.pinchpoint.")) and rooted
        isolation = Isolation.NETWORK_ALLOWED if is_ours else Isolation.FULL

        @asynccontextmanager
        async def boot():
            async with DesktopDevice(prepared, Hooks.OFF, isolation) as device:
                yield Booted(device)

        self._stack = ExitStack()
        self._lock = threading.RLock()
        with mock.patch.object(Runtime, "command", _with_rig):
            self._live = self._stack.enter_context(_live(app, boot))

    @property
    def pid(self):
        return self._live.device.jvm.pid

    def launch(self, activity, closed_members, checkpoint=0):
        with self._lock, mock.patch.object(Runtime, "command", _with_rig):
            self._live.run(self._live.device.launch, activity, False, None, checkpoint)
            self.ask("adopt")
            if closed_members:
                self.ask("close")

    def control(self, name, body):
        with self._lock:
            return self._live.run(self._live.device.jvm.control.call, name, body, dict)

    def reopen(self, activity, checkpoint):
        """Keeps the app's data under this number."""
        with self._lock:
            reopening = Input("reopen", name=activity, checkpoint=checkpoint)
            self._live.run(self._live.device.send, reopening)

    def screenshot(self):
        with self._lock:
            return self._live.run(self._live.device.screenshot)

    def ask(self, request):
        return msgspec.json.decode(self.say("system", request), type=Seen)

    def say(self, whom, request):
        with self._lock, self.connect(whom, "token") as rig, rig.makefile("rb") as replies:
            rig.sendall(f"token\n{request}\n".encode())
            replies.readline()
            reply = replies.readline()
        assert "error" not in json.loads(reply), reply
        return reply

    def connect(self, whom, token):
        rig = socket.socket(socket.AF_UNIX)
        rig.settimeout(120)
        rig.connect(str(self.probes / "rig"))
        rig.sendall(f"{whom} {token}\n".encode())
        return rig

    def close(self):
        self._stack.close()


class FridaService:
    """Frida's portal, which speaks frida-server's protocol for the processes that have joined it.

    It cannot spawn.
    """

    def __init__(self):
        with (
            socket.create_server(("127.0.0.1", 0)) as a,
            socket.create_server(("127.0.0.1", 0)) as b,
        ):
            self._cluster, self.port = a.getsockname()[1], b.getsockname()[1]
        ends = (frida.EndpointParameters("127.0.0.1", port) for port in (self._cluster, self.port))
        self._portal = frida.PortalService(*ends)
        self._portal.start()
        self._manager = frida.DeviceManager()
        self._members = {}

    def admit(self, pid):
        """Returns the number by which the portal knows the process."""
        if pid not in self._members:
            with _frida_deadline():
                before = self._numbers()
                session = self._manager.get_local_device().attach(pid)
                membership = session.join_portal(f"127.0.0.1:{self._cluster}")
                self._members[pid] = session, membership, (self._numbers() - before).pop()
        return self._members[pid][2]

    def has_admitted(self, pid):
        return pid in self._members

    def _numbers(self):
        return {process.pid for process in self._portal.device.enumerate_processes()}

    def stop(self):
        """End the admitted processes first: Frida can wait for ever to leave a hooked JVM."""
        with _frida_deadline():
            self._portal.stop()
            self._manager.close()


@contextmanager
def _frida_deadline():
    with frida.Cancellable() as calls:
        timer = threading.Timer(_FRIDA_DEADLINE_S, calls.cancel)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


def splice(one, other, on_carry=lambda count, data: None):
    """Carries bytes both ways until either side closes."""
    carried = 0
    with other, suppress(OSError, ValueError):
        while True:
            for ready in select.select([one, other], [], [])[0]:
                if not (data := ready.recv(1 << 16)):
                    return
                on_carry(carried := carried + len(data), data)
                (other if ready is one else one).sendall(data)
