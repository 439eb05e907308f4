"""The token that a server on loopback makes for itself, and that its owner's clients find.

Each start of a server has a new one, filed under its address. So whatever else listens on a port,
be it a tunnel or another user's program, is never shown a token that opens a running server.
"""

import os
import secrets
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from pinchpoint.devices.grpc.access import read_token
from pinchpoint.errors import InputError, SetupError
from pinchpoint.options.address import Endpoint


def token_folder() -> Path:
    """Not in the cache, which CI saves and shares."""
    return platformdirs.user_state_path("pinchpoint") / "tokens"


def new_token() -> str:
    return secrets.token_hex(32)


def exact(endpoint: Endpoint) -> Endpoint:
    """`localhost` is two addresses, and another user may be listening on the second."""
    return endpoint._replace(host="127.0.0.1") if endpoint.host.lower() == "localhost" else endpoint


@contextmanager
def published(endpoint: Endpoint, token: str) -> Iterator[None]:
    """Enter this once the port is bound, so that it cannot displace a running server's token."""
    file = _file_for(endpoint)
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.parent.chmod(0o700)
        # It is created for its owner alone.
        handle, draft = tempfile.mkstemp(dir=file.parent, prefix=".partial-")
        with os.fdopen(handle, "w", encoding="ascii") as writer:
            writer.write(token)
        Path(draft).replace(file)
    except OSError as error:
        raise SetupError(
            f"cannot keep a token in {file.parent}: {error.strerror}; "
            "set XDG_STATE_HOME to a folder of your own, or give --token-file"
        ) from error
    try:
        yield
    finally:
        with suppress(OSError):
            if file.read_bytes() == token.encode():  # The next server may have started.
                file.unlink()


def local_token(endpoint: Endpoint) -> str | None:
    """That of this user's server at this address. Never one for an address beyond loopback."""
    if not endpoint.is_loopback:
        return None
    try:
        status = (file := _file_for(endpoint)).lstat()
    except OSError:
        return None
    if not _is_private(status):
        raise InputError(
            f"{file} is not for its owner alone, so others may know the token; "
            "delete it, and start `pinchpoint serve` again"
        )
    return read_token(file)


def _file_for(endpoint: Endpoint) -> Path:
    host = exact(endpoint).host.strip("[]").replace(":", "_")
    return token_folder() / f"{host}-{endpoint.port}"


def _is_private(status: os.stat_result) -> bool:
    if os.name != "posix":
        return True  # The profile folder's own rights protect it.
    is_mine = stat.S_ISREG(status.st_mode) and status.st_uid == os.geteuid()
    return is_mine and not status.st_mode & (stat.S_IRWXG | stat.S_IRWXO)
