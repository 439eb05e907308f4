"""The last release, built beside this checkout, for figures that are ratios to it."""

import os
from pathlib import Path

from devtools import ROOT
from devtools.compiling import run_tool

COMMIT = "5992339"


def release_python() -> Path:
    """`PINCHPOINT_RELEASE` may name a checkout of it that is set up already."""
    folder = Path(os.environ.get("PINCHPOINT_RELEASE", ROOT / "runs" / f"release-{COMMIT}"))
    if not folder.exists():
        run_tool("git", "clone", "--quiet", "--no-checkout", ROOT, folder)
        run_tool("git", "checkout", "--quiet", COMMIT, cwd=folder)
    run_tool(folder / "scripts" / "setup")
    return folder / ".venv" / "bin" / "python"
