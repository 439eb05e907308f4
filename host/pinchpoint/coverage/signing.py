"""The key that signs a woven APK."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from pinchpoint.errors import SetupError
from pinchpoint.toolchain.cache import cached
from pinchpoint.toolchain.jdk import jdk_tool

# Like Android's debug key, this one vouches for nobody, so its password is no secret.
_PASSWORD = "pinchpoint"
_DEADLINE_S = 120


@dataclass(frozen=True)
class Key:
    """A key in a JKS or PKCS #12 store. Without an alias, the store's only key."""

    store: Path
    store_password: str = field(repr=False)
    alias: str | None = None
    key_password: str | None = field(default=None, repr=False)
    """If it differs from the store's."""


def generated_key() -> Key:
    """This user's test key. It is kept, so that one woven build can be installed over another."""
    return Key(cached("keys/test-key.p12", _generate, is_sound=_opens), _PASSWORD)


def _opens(store: Path) -> bool:
    try:
        _keytool(store, "-list")
    except subprocess.CalledProcessError:
        return False
    return True


def _generate(store: Path) -> None:
    try:
        _keytool(
            *(store, "-genkeypair", "-dname", "CN=Pinchpoint test key", "-validity", "20000"),
            *("-keyalg", "RSA", "-keysize", "2048"),
        )
    except subprocess.CalledProcessError as error:
        raise SetupError("keytool could not make a signing key; use --keystore") from error
    store.chmod(0o600)


def _keytool(store: Path, *words: str) -> None:
    command: list[str | Path] = [jdk_tool("keytool"), *words, "-keystore", store]
    command += ["-storepass", _PASSWORD, "-alias", "test"]
    try:
        subprocess.run(command, capture_output=True, timeout=_DEADLINE_S, check=True)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SetupError("keytool could not be run; use --keystore") from error
