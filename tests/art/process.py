"""The app of `tests/art/app`, running on ART in `device/Phone.java`."""

import os
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from subprocess import PIPE, Popen

import trio

from tests.art.support import compiled

_DEADLINE_S = 120
_NUMBERS = count()


@dataclass
class AppProcess:
    name: str
    sandbox: Popen
    output: trio.lowlevel.FdStream
    log: Path

    @property
    def pid(self) -> int:
        outer = self.sandbox.pid
        return int(Path(f"/proc/{outer}/task/{outer}/children").read_text())

    async def begin(self, act: str) -> None:
        self.sandbox.stdin.write(f"example.art.Acts.{act}\n".encode())

    async def do(self, act: str) -> str:
        await self.begin(act)
        return await self.next_line()

    async def next_line(self) -> str:
        line = b""
        with trio.fail_after(_DEADLINE_S):
            while not line.endswith(b"\n"):
                line += (byte := await self.output.receive_some(1))
                assert byte, f"ART has ended:\n{self.log.read_text()[-4000:]}"
        return line.decode().strip()

    async def end(self) -> int:
        return await trio.to_thread.run_sync(self.sandbox.wait, _DEADLINE_S)


@asynccontextmanager
async def running(art, apk: Path, data: Path, **how):
    name, log = f"example.art.p{os.getpid()}n{next(_NUMBERS)}", data / "log"
    # An abstract socket belongs to a network namespace, so the app shares ours.
    command = art.command(
        [compiled("device")], "Phone", apk, data=data, process=name, offline=False, **how
    )
    with _started(command, log) as sandbox:
        try:
            async with trio.lowlevel.FdStream(os.dup(sandbox.stdout.fileno())) as output:
                app = AppProcess(name, sandbox, output, log)
                assert await app.next_line() == "started"
                yield app
        finally:
            sandbox.kill()
            print(log.read_text(errors="replace")[-6000:])


def _started(command, log: Path) -> Popen:
    """The sandbox dies with the thread that starts it, and trio's last only ten idle seconds."""
    with log.open("wb") as errors:
        return Popen(command, stdin=PIPE, stdout=PIPE, stderr=errors, bufsize=0)
