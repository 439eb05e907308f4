"""Reads an app: its APK or split set, manifest, layouts and DEX code."""

from pinchpoint.apk.app import App, open_app
from pinchpoint.apk.libraries import Libraries, is_generated_r, is_library
from pinchpoint.apk.ownership import libraries_of

__all__ = ["App", "Libraries", "is_generated_r", "is_library", "libraries_of", "open_app"]
