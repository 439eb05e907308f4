"""Tools for working on Pinchpoint. They are not part of the package."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
