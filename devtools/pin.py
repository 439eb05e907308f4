"""Prints a `jars.toml` line for each Maven coordinate: `python -m devtools.pin G:A:V ...`."""

import sys
import tempfile
from pathlib import Path

from pinchpoint.toolchain.cache import sha256_of
from pinchpoint.toolchain.maven import download


def main() -> None:
    for coordinates in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, "artifact")
            download(coordinates, file)
            print(f'"{coordinates}" = "{sha256_of(file)}"')


if __name__ == "__main__":
    main()
