"""Reads the JSON files that users keep, and refuses those of another format version."""

from pathlib import Path
from typing import TypeVar

import msgspec

from pinchpoint.errors import InputError

T = TypeVar("T")


def read_document(path: Path, shape: type[T], what: str, remedy: str) -> T:
    try:
        document = msgspec.json.decode(path.read_text(encoding="utf-8-sig"))
        if isinstance(document, dict) and document.get("format", 1) != 1:
            raise InputError(f"{path} has format {document['format']}, not 1; upgrade Pinchpoint")
        return msgspec.convert(document, shape)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; {remedy}") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{path} is not {what} ({error}); {remedy}") from error
