"""The app of `tests/art/app`, running on ART in `device/Phone.java`."""

import os
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from subprocess import PIPE

import trio

from tests.art.support import compiled

_DEADLINE_S = 120
_NUMBERS = count()


@dataclass
class AppProcess:
    name: str
    sandbox: trio.Process
    log: Path

    @property
    def pid(self) -> int:
        outer = self.sandbox.pid
        return int(Path(f"/proc/{outer}/task/{outer}/children").read_text())

    async def begin(self, act: str) -> None:
        await self.sandbox.stdin.send_all(f"example.art.Acts.{act}\n".encode())

    async def do(self, act: str) -> str:
        await self.begin(act)
        return await self.next_line()

    async def next_line(self) -> str:
        line = b""
        with trio.fail_after(_DEADLINE_S):
            while not line.endswith(b"\n"):
                line += (byte := await self.sandbox.stdout.receive_some(1))
                assert byte, f"ART has ended:\n{self.log.read_text()[-4000:]}"
        return line.decode().strip()

    async def end(self) -> int:
        with trio.fail_after(_DEADLINE_S):
            return await self.sandbox.wait()


@asynccontextmanager
async def running(art, apk: Path, data: Path, **how):
    name, log = f"example.art.p{os.getpid()}n{next(_NUMBERS)}", data / "log"
    # An abstract socket belongs to a network namespace, so the app shares ours.
    command = art.command(
        [compiled("device")], "Phone", apk, data=data, process=name, offline=False, **how
    )
    with log.open("wb") as errors:
        sandbox = await trio.lowlevel.open_process(command, stdin=PIPE, stdout=PIPE, stderr=errors)
    try:
        app = AppProcess(name, sandbox, log)
        assert await app.next_line() == "started"
        yield app
    finally:
        sandbox.kill()
        with trio.CancelScope(shield=True):
            await sandbox.wait()
        print(log.read_text(errors="replace")[-6000:])
