"""What `--device` names."""

import ipaddress
import re
from typing import NamedTuple, Self
from urllib.parse import unquote

from pinchpoint.errors import InputError

DESKTOP = "desktop"

_HOST_AND_PORT = re.compile(r"([\w.-]+|\[[0-9a-f:.]+\]):(\d{1,5})", re.ASCII | re.IGNORECASE)
_URL = re.compile(r"grpc(s?)://([^/]*)(?:/([^/?#]*)/?)?")


class Endpoint(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> Self | None:
        match = _HOST_AND_PORT.fullmatch(text)
        return cls(match[1], int(match[2])) if match and int(match[2]) < 1 << 16 else None

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host.strip("[]")).is_loopback
        except ValueError:
            return self.host.lower() == "localhost"

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class ServerAddress(NamedTuple):
    """What `--device grpc://…` names."""

    endpoint: Endpoint
    tls: bool
    device: str = ""

    @classmethod
    def parse(cls, url: str) -> Self:
        match = _URL.fullmatch(url)
        if match is None or (endpoint := Endpoint.parse(match[2])) is None:
            # The text is not repeated, in case someone has put a token into it.
            raise InputError(
                "the device is not of the form grpc[s]://HOST:PORT[/SERIAL]; "
                "give it so, with any token in PINCHPOINT_TOKEN"
            )
        if not match[1] and not endpoint.is_loopback:
            raise InputError(f"{endpoint} is not on loopback, so it needs TLS; use grpcs://")
        return cls(endpoint, bool(match[1]), unquote(match[3] or ""))

    def __str__(self) -> str:
        return f"{'grpcs' if self.tls else 'grpc'}://{self.endpoint}"


class DeviceAddress(NamedTuple):
    name: str
    """`desktop` or a serial. Empty where a server is left to choose."""
    server: ServerAddress | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        if "://" not in text:
            return cls(text)
        server = ServerAddress.parse(text)
        return cls(server.device, server)

    @property
    def is_local_desktop(self) -> bool:
        return self.server is None and self.name == DESKTOP

    @property
    def is_local_phone(self) -> bool:
        """A phone or an emulator that this machine's adb reaches."""
        return self.server is None and self.name != DESKTOP

    @property
    def may_be_desktop(self) -> bool:
        """Here or on a server, which as a rule offers its desktop first."""
        return self.name == DESKTOP or (self.server is not None and not self.name)
