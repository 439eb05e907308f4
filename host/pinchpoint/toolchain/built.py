"""Our own jars and script bundle, which are built from `agent/` into the package."""

from pathlib import Path

from pinchpoint.errors import SetupError

BUILT_DIR = Path(__file__).resolve().parents[1] / "_built"


def built(name: str) -> Path:
    path = BUILT_DIR / name
    if not path.exists():
        raise SetupError(
            f"{name} has not been built; run scripts/setup in the checkout, or install again"
        )
    return path
