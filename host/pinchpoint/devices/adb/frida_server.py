"""Checks the Frida binaries that a user names, and runs frida-server for the length of a run."""

import logging
from importlib.metadata import version
from pathlib import Path

import trio

from pinchpoint.devices.adb.phone import SCRATCH, Phone
from pinchpoint.devices.adb.polling import until
from pinchpoint.errors import DeviceError, HooksError, InputError

log = logging.getLogger(__name__)

_ADDRESS = "tcp:27042"
_REMOTE = f"{SCRATCH}frida-server"
_START_S = 20
# By the ELF header's machine: the ABI, and what Frida calls it in its downloads.
_ABIS = {
    3: ("x86", "x86"),
    40: ("armeabi-v7a", "arm"),
    62: ("x86_64", "x86_64"),
    183: ("arm64-v8a", "arm64"),
}


def abi_of(binary: Path) -> str:
    try:
        with binary.open("rb") as file:
            header = file.read(20)
    except OSError as error:
        raise InputError(f"cannot read {binary}: {error.strerror}; give Frida's file") from error
    machine = int.from_bytes(header[18:], "little")
    if not header.startswith(b"\x7fELF") or machine not in _ABIS:
        remedy = "unpack it with unxz" if header.startswith(b"\xfd7zXZ") else "give Frida's file"
        raise InputError(f"{binary} is not a program for Android; {remedy}")
    return _ABIS[machine][0]


def check_abi(binary: Path, kind: str, abi: str) -> None:
    if (found := abi_of(binary)) != abi:
        download = f"{kind}-{version('frida')}-android-{dict(_ABIS.values()).get(abi, abi)}"
        raise InputError(f"{binary} is for {found}, and {abi} is needed; give {download}")


class FridaServer:
    def __init__(self, phone: Phone, binary: Path | None) -> None:
        self._phone = phone
        self._binary = binary
        self._running: tuple[trio.SocketStream, int] | None = None

    async def answers(self) -> bool:
        if (stream := await self._phone.link.connect(_ADDRESS)) is not None:
            await stream.aclose()
        return stream is not None

    async def ensure(self) -> None:
        """Starts the user's binary unless a server runs. A dropped cable ends one of ours."""
        if await self.answers():
            return
        if self._binary is None:
            raise HooksError("frida-server no longer runs on the phone")
        line = await self._phone.as_root(f"echo $$; exec {_REMOTE}")
        if line is None:
            raise InputError("frida-server needs a rooted phone; use --gadget or --hooks woven")
        await self._push(self._binary)
        log.info("Starting frida-server")
        self._phone.on_exit("stop frida-server", self._stop)
        await self._stop()
        stream = await self._phone.link.start(line)
        with trio.move_on_after(_START_S):
            pid = (await stream.receive_some()).partition(b"\n")[0].strip()
            self._running = stream, int(pid) if pid.isdigit() else 0
            if await until(self.answers, _START_S):
                return
        raise HooksError(f"frida-server did not start within {_START_S} s")

    async def _push(self, binary: Path) -> None:
        check_abi(binary, "frida-server", await self._phone.property("ro.product.cpu.abi"))
        self._phone.run_on_exit("rm", "-f", _REMOTE)
        await self._phone.link.push(binary, _REMOTE, 0o555)
        try:
            found = await self._phone.link.run(_REMOTE, "--version")
        except DeviceError as error:
            raise InputError(f"{binary} does not run: {error}; give Android's build") from error
        if found != version("frida"):
            raise InputError(f"{binary} is version {found[:40]}; give version {version('frida')}")

    async def _stop(self) -> None:
        running, self._running = self._running, None
        if running is not None:
            stream, pid = running
            async with stream:
                # Not every `su` passes a hang-up on. A server that has ended has given up its pid.
                if (
                    pid
                    and await self.answers()
                    and (kill := await self._phone.as_root(f"kill {pid}"))
                ):
                    await self._phone.link.script(kill)
