"""Reads a config or a plan."""

import tomllib
from pathlib import Path
from typing import Any

from pinchpoint.errors import InputError


def read_toml(path: Path, remedy_if_unreadable: str) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; {remedy_if_unreadable}") from error
    except UnicodeError as error:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}; correct that line") from error
