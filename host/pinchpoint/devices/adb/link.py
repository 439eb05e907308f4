"""The connection to one phone: the only code that calls adbutils, whose calls all block."""

import logging
import re
import shlex
import struct
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

import adbutils
import trio

from pinchpoint.errors import DeviceError, InputError

log = logging.getLogger(__name__)

T = TypeVar("T")

RECONNECT_S = 30
_COMMAND_S = 60
_TRANSFER_S = 900
_RETRY_S = 0.5
# adbutils lets the last four through when a connection is cut.
_ADB_ERRORS = (
    *(adbutils.AdbError, subprocess.SubprocessError),
    *(OSError, EOFError, struct.error, AssertionError),
)
_REMEDIES = {
    "unauthorized": "unlock it and accept the prompt for USB debugging",
    "offline": "plug it in again, or run: adb reconnect offline",
    "no": "give this user access to it with a udev rule",
}


SWITCHES = (
    'in the developer options, turn on "USB debugging (Security settings)" on a Xiaomi, '
    'or "Disable permission monitoring" on a Realme, Oppo or OnePlus'
)
_EXCEPTION = re.compile(r"^(?:[\w.$]+(?:Exception|Error)|Security exception): .*", re.MULTILINE)


class ShellRefused(DeviceError):
    """The phone's maker denies the shell something that Android allows it."""


class Listed(NamedTuple):
    serial: str
    state: str

    @property
    def problem(self) -> str | None:
        """Why it cannot be used, and the remedy."""
        if self.state == "device":
            return None
        state = "not accessible" if self.state == "no" else self.state  # From "no permissions".
        return f"{state}; {_REMEDIES.get(self.state, 'wait until Android has started')}"


class Done(NamedTuple):
    """A finished shell command."""

    status: int
    stdout: bytes
    text: str
    """Both outputs."""

    @property
    def reason(self) -> str:
        """Why it failed. A service's exception comes after a line that says nothing."""
        thrown = _EXCEPTION.search(self.text)
        line = thrown[0] if thrown else self.text.strip().partition("\n")[0]
        return line.strip()[:200] or f"status {self.status}"


def connected() -> list[Listed]:
    """What the adb server knows. It is started if it does not run."""
    with _reporting("the adb server"):
        return [Listed(each.serial, each.state) for each in _client().list()]


def only_phone() -> str:
    """The serial to use when the user names none."""
    serials = [each.serial for each in connected()]
    if len(serials) != 1:
        found = f"there are {' and '.join(serials)}" if serials else "no phone is connected"
        raise InputError(f"{found}; connect one phone, or name one with --device")
    return serials[0]


def shell_lines(serial: str, command: Sequence[str], seconds: float | None = None) -> Iterator[str]:
    """Runs a command on a phone and yields its lines, until it ends or the time is up.

    Closing the iterator ends the command.
    """
    Link(serial).check()
    with _reporting(serial):
        connection = _client().device(serial).open_shell(list(command))
    end = None if seconds is None else time.monotonic() + seconds
    pending = b""
    with closing(connection), _reporting(serial):
        while end is None or end > time.monotonic():
            connection.conn.settimeout(end and max(end - time.monotonic(), 0.001))
            try:
                received = connection.conn.recv(1 << 16)
            except TimeoutError:
                return
            *lines, pending = (pending + (received or b"\n" * bool(pending))).split(b"\n")
            yield from (line.decode(errors="replace").removesuffix("\r") for line in lines)
            if not received:
                return


class Link:
    """Every failure of the connection is a `DeviceError`."""

    def __init__(self, serial: str) -> None:
        self.serial = serial
        self._device = _client().device(serial)

    def check(self) -> None:
        """Blocks. Refuses a serial that adb does not know, or a phone that cannot be used."""
        listed = {each.serial: each for each in connected()}
        if self.serial not in listed:
            raise InputError(f"there is no device {self.serial}; see pinchpoint devices")
        if problem := listed[self.serial].problem:
            raise DeviceError(f"{self.serial} is {problem}")

    async def wait_until_ready(self, seconds: float) -> None:
        """Gives a cable that has dropped this long to come back."""
        end, warned = trio.current_time() + seconds, False
        while True:
            try:
                return await self._in_thread(self.check)
            except (InputError, DeviceError) as error:
                if trio.current_time() >= end:
                    gone = f"{self.serial} is no longer connected; plug it in again"
                    raise DeviceError(gone if isinstance(error, InputError) else error) from error
            if not warned:
                log.warning("Waiting up to %d s for %s to come back", seconds, self.serial)
                warned = True
            await trio.sleep(_RETRY_S)

    async def attempt(self, *words: str, seconds: float = _COMMAND_S) -> Done:
        """Runs a command. Its words reach it as they are: no shell reads them."""
        return await self.script(shlex.join(words), seconds)

    async def run(self, *words: str) -> str:
        """The output of a command that must succeed."""
        done = await self.attempt(*words)
        if done.status != 0:
            failed = f"`{' '.join(words[:3])}` failed on {self.serial}: {done.reason}"
            if re.search("Security ?[Ee]xception", done.reason):
                raise ShellRefused(f"{failed}; {SWITCHES}")
            raise DeviceError(failed)
        return done.text.strip()

    async def script(self, line: str, seconds: float = _COMMAND_S) -> Done:
        # Only the second shell protocol tells a cut connection from the end of the output.
        done = await self._in_thread(
            lambda: self._device.shell2(line, timeout=seconds, encoding=None, v2=True), seconds
        )
        return Done(done.returncode, done.stdout, done.output.decode(errors="replace"))

    async def push(self, source: Path, target: str, mode: int = 0o444) -> None:
        """adbd gives everyone the owner's rights, so the default leaves the file read-only."""
        # With a time-out on its socket, adbutils can lose the rest of a partial write.
        sync = adbutils.AdbClient().device(self.serial).sync
        await self._in_thread(lambda: sync.push(source, target, mode, check=True), _TRANSFER_S)

    async def pull(self, source: str, target: Path) -> None:
        await self._in_thread(lambda: self._device.sync.pull_file(source, target), _TRANSFER_S)

    async def connect(self, address: str) -> trio.SocketStream | None:
        """A stream to `tcp:PORT` or `localabstract:NAME`, or None if nothing listens there.

        It needs no forward, so it opens no port on this machine and leaves nothing to undo.
        """

        def open_stream() -> adbutils.AdbConnection | None:
            connection = self._device.open_transport(timeout=_COMMAND_S)
            try:
                connection.send_command(address)
                connection.check_okay()
            except adbutils.AdbError:
                connection.close()
                return None
            return connection

        connection = await self._in_thread(open_stream)
        return connection and trio.SocketStream(trio.socket.from_stdlib_socket(connection.conn))

    async def start(self, line: str) -> trio.SocketStream:
        """A command's input and output. The command is hung up on when the stream closes."""
        if (stream := await self.connect(f"exec:{line}")) is None:
            raise DeviceError(f"{self.serial} refused to start a command; plug it in again")
        return stream

    async def _in_thread(self, call: Callable[[], T], seconds: float = _COMMAND_S) -> T:
        with trio.move_on_after(seconds), _reporting(self.serial):
            return await trio.to_thread.run_sync(call, abandon_on_cancel=True)
        raise DeviceError(f"{self.serial} did not answer within {seconds:.0f} s")


def _client() -> adbutils.AdbClient:
    return adbutils.AdbClient(socket_timeout=_COMMAND_S)


@contextmanager
def _reporting(peer: str) -> Iterator[None]:
    try:
        yield
    except _ADB_ERRORS as error:
        cause = str(error).partition("\n")[0] or "it was cut"
        raise DeviceError(
            f"the connection to {peer} failed ({cause}); see what `adb devices` says"
        ) from error
