"""Tokens and certificates, as both ends read them."""

import os
import re
from pathlib import Path

from pinchpoint.errors import InputError

# Never on the command line, which other users of the machine can read.
TOKEN_VARIABLE = "PINCHPOINT_TOKEN"
TOKEN_FILE_VARIABLE = "PINCHPOINT_TOKEN_FILE"
CA_VARIABLE = "PINCHPOINT_CA_FILE"

_MAX_FILE_BYTES = 1 << 20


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
