"""Addresses and tokens, as both ends read them."""

import ipaddress
import os
import re
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import unquote

from pinchpoint.errors import InputError

# Never on the command line, which other users of the machine can read.
TOKEN_VARIABLE = "PINCHPOINT_TOKEN"
TOKEN_FILE_VARIABLE = "PINCHPOINT_TOKEN_FILE"
CA_VARIABLE = "PINCHPOINT_CA_FILE"

_MAX_FILE_BYTES = 1 << 20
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


class Address(NamedTuple):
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
                f"give it so, with any token in {TOKEN_VARIABLE}"
            )
        if not match[1] and not endpoint.is_loopback:
            raise InputError(f"{endpoint} is not on loopback, so it needs TLS; use grpcs://")
        return cls(endpoint, bool(match[1]), unquote(match[3] or ""))

    def __str__(self) -> str:
        return f"{'grpcs' if self.tls else 'grpc'}://{self.endpoint}"


def named_token_file(given: Path | None = None) -> Path | None:
    named = given or os.environ.get(TOKEN_FILE_VARIABLE)
    return Path(named) if named else None


def read_token(file: Path | None = None) -> str | None:
    """From `file`, or else from the environment."""
    source: Path | str | None
    if source := named_token_file(file):
        token = read_credential(source).decode("utf-8-sig", errors="replace")
    elif not (token := os.environ.get(source := TOKEN_VARIABLE, "")):
        return None
    if not re.fullmatch(r"[!-~]{16,1024}", token.strip()):
        raise InputError(
            f"the token in {source} is not 16 to 1,024 ASCII characters without spaces; "
            "make one with `openssl rand -hex 32`"
        )
    return token.strip()


def read_credential(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_MAX_FILE_BYTES)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the path") from error


def authorization(token: str) -> tuple[str, str]:
    return "authorization", f"Bearer {token}"
