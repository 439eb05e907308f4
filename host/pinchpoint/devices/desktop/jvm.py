"""One sandboxed JVM that runs `agent/desktop`, and the pipes to it."""

import logging
import os
import secrets
import shutil
import signal
import tempfile
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TYPE_CHECKING, TypeVar

import trio
from msgspec import Struct, convert

from pinchpoint.devices.channel import Channel, LineChannel, greet_agent
from pinchpoint.devices.desktop.runtime import Runtime
from pinchpoint.devices.desktop.sandbox import Isolation, Sandbox
from pinchpoint.devices.desktop.setup import Setup
from pinchpoint.devices.hooking import UserScript
from pinchpoint.devices.messages import Hooks
from pinchpoint.errors import DeviceError
from pinchpoint.gestures import TouchProfile

if TYPE_CHECKING:
    from pinchpoint.devices.frida_session import ScriptSession

log = logging.getLogger(__name__)

T = TypeVar("T")

_EXIT_DEADLINE_S = 10


@dataclass(frozen=True)
class DesktopApp:
    """An app that is ready to run on the desktop."""

    apk: Path
    """Gives the manifest and the resources."""
    classes: Path
    """The translated code."""
    target_sdk: int
    probes_dir: Path | None = None
    """Where woven probes are to record."""
    splits: tuple[Path, ...] = ()
    setup: Setup = field(default_factory=Setup)
    traced: str = ""
    """A regular expression for the methods to trace, each as `class.name`."""
    script: UserScript | None = None
    peers: Path | None = None
    """Devices that are given the same folder can start from each other's checkpoints."""


class Described(Struct):
    touch: TouchProfile


class _Scripted:
    """A control channel that runs the user's script before the launch.

    It allows one launch, since a hook cannot safely be taken out of HotSpot again.
    """

    def __init__(self, control: Channel, script: UserScript, pid: int, classes: Path) -> None:
        self._control = control
        self._script = script
        self._pid = pid
        self._classes = classes
        self._session: ScriptSession | None = None

    async def call(self, name: str, body: object, reply_type: type[T]) -> T:
        if name == "launch":
            if self._session is not None:
                return convert({"status": "needs_new_jvm"}, reply_type)
            # Frida is a large library, and runs without it should not pay for loading it.
            from pinchpoint.devices.frida_session import ScriptSession

            self._session = await ScriptSession.attach(self._pid)
            await self._session.run(self._script, str(self._classes))
        return await self._control.call(name, body, reply_type)

    async def detach(self) -> None:
        if self._session is not None:
            await self._session.aclose()

    async def aclose(self) -> None:
        await self._control.aclose()


class Jvm:
    def __init__(self, app: DesktopApp, isolation: Isolation, checkpoints: Path) -> None:
        """`checkpoints` is a folder that outlasts it."""
        self._scratch = Path(tempfile.mkdtemp(prefix="pinchpoint-"))
        self._token = secrets.token_hex(16)
        self._last_lines: deque[bytes] = deque(maxlen=200)
        sandbox = Sandbox(isolation, self._scratch)
        self._socket = sandbox.share(self._scratch, "run", writable=True) / "agent"
        self._apk = self._share_apks(sandbox, app)
        self._has_network = isolation is not Isolation.FULL
        self._setup = app.setup
        self._data = app.setup.data and sandbox.share(app.setup.data, "data")
        self._checkpoints = sandbox.share(checkpoints, "checkpoints", writable=True)
        self._peers = app.peers and sandbox.share(app.peers, "peers")
        self._classes = sandbox.share(app.classes, "classes.jar")
        try:
            self._child, self.pid = sandbox.start(_command(sandbox, app))
            self._pidfd = os.pidfd_open(self.pid)
        except BaseException:
            shutil.rmtree(self._scratch)
            raise
        assert self._child.stdin and self._child.stdout and self._child.stderr
        pipes = trio.StapledStream(_take(self._child.stdin), _take(self._child.stdout))
        self.control: Channel = LineChannel(pipes)
        self._scripted = app.script and _Scripted(self.control, app.script, self.pid, self._classes)
        self.control = self._scripted or self.control
        threading.Thread(target=self._drain, args=[self._child.stderr], daemon=True).start()

    async def boot(self, hooks: Hooks) -> TouchProfile:
        """Starts the framework. No code of the app's has run when this returns."""
        settings = {
            "apk": str(self._apk),
            "classes": str(self._classes),
            **self._setup.boot_settings,
            "data": self._data and str(self._data),
            "checkpoints": str(self._checkpoints),
            "peers": self._peers and str(self._peers),
            "has_network": self._has_network,
            "record_hits": hooks is not Hooks.OFF,
            # Under Frida the core has no socket: the script is the only way to it.
            "agent_socket": None if hooks is Hooks.FRIDA else str(self._socket),
            "agent_token": self._token,
        }
        try:
            return (await self.control.call("boot", settings, Described)).touch
        except DeviceError as error:
            last = b"".join(list(self._last_lines)[-1:]).decode(errors="replace").strip()
            raise DeviceError(f"the desktop device did not boot: {error} {last}") from error

    async def connect_to_core(self) -> LineChannel:
        """Call this before the app runs, since the app could put something else at the path."""
        return await greet_agent(await trio.open_unix_socket(self._scratch / "agent"), self._token)

    async def aclose(self) -> None:
        if self._scripted:
            await self._scripted.detach()
        with trio.move_on_after(_EXIT_DEADLINE_S, shield=True):
            # Bubblewrap ends once the JVM has, so waiting for it leaves nothing behind.
            with suppress(ProcessLookupError):
                signal.pidfd_send_signal(self._pidfd, signal.SIGKILL)
            os.close(self._pidfd)
            await self.control.aclose()
            await trio.to_thread.run_sync(self._child.wait, abandon_on_cancel=True)
        log.debug("The JVM's last words:\n%s", b"".join(self._last_lines).decode(errors="replace"))
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _share_apks(self, sandbox: Sandbox, app: DesktopApp) -> Path:
        """Android reads a split set from a folder that holds nothing else."""
        base = sandbox.share(app.apk, "base.apk")
        if not app.splits:
            return base
        folder = self._scratch / "apks"
        folder.mkdir()
        (folder / "base.apk").symlink_to(base)
        for number, split in enumerate(app.splits):
            name = f"split_{number}.apk"
            (folder / name).symlink_to(sandbox.share(split, name))
        return sandbox.share(folder, "apks")

    def _drain(self, errors: IO[bytes]) -> None:
        with errors:
            self._last_lines.extend(iter(lambda: errors.readline(1000), b""))


def _command(sandbox: Sandbox, app: DesktopApp) -> list[str]:
    properties: dict[str, object] = {"pinchpoint.targetSdk": app.target_sdk}
    if app.traced:
        properties["pinchpoint.trace"] = app.traced
    if app.probes_dir is not None:
        properties["pinchpoint.probes"] = sandbox.share(app.probes_dir, "probes", writable=True)
    return Runtime(app.setup.api_level, sandbox.isolation).command(sandbox, properties)


def _take(pipe: IO[bytes]) -> trio.lowlevel.FdStream:
    with pipe:
        return trio.lowlevel.FdStream(os.dup(pipe.fileno()))
