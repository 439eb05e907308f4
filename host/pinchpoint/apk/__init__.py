"""Reads an app: its APK or split set, manifest, layouts and DEX code."""

from pinchpoint.apk.app import App, open_app
from pinchpoint.apk.libraries import is_generated_r, is_library

__all__ = ["App", "is_generated_r", "is_library", "open_app"]
