"""Outputs that appear whole or not at all, and never in place of something else."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pinchpoint.errors import InputError


def refuse_existing(target: Path) -> None:
    if os.path.lexists(target):
        raise InputError(f"{target} exists already; remove it or give another --out")


@contextmanager
def new_output(target: Path) -> Iterator[Path]:
    """Gives a path at which to create a file or a folder, which then becomes `target`."""
    refuse_existing(target)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
            draft = Path(scratch, "draft").absolute()
            yield draft
            refuse_existing(target)
            draft.rename(target)
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror}; give another --out") from error
