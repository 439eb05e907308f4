"""What a user can choose about the desktop device: its Android, screen, language, look and data."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from pinchpoint.errors import InputError
from pinchpoint.options import Desktop

API_LEVELS = range(26, 37)

_BASE_DPI = 160
_DEFAULT_DPI = 320
_SIDES_DP = range(200, 2001)
_DENSITIES_DPI = range(120, 641)
_FONT_SCALES = 0.5, 3
_MAX_DATA_BYTES = 256 << 20
_DATA_FOLDERS = ("files", "shared_prefs", "databases", "cache", "no_backup", "sdcard")
_DATA_FILES = ("contacts.vcf", "events.ics")


@dataclass(frozen=True)
class Setup:
    width_dp: int = 412
    height_dp: int = 892
    dpi: int = _DEFAULT_DPI
    locale: str = "en-US"
    data: Path | None = None
    """Copied to the device at every clean start."""
    api_level: int = 35
    font_scale: float = 1
    dark: bool = False

    @classmethod
    def parse(cls, options: Desktop) -> Self:
        """From the options as a user writes them. Raises `InputError` for a bad one."""
        screen = (cls.width_dp, cls.height_dp, cls.dpi)
        return cls(
            *(screen if options.screen is None else _screen(options.screen)),
            locale=cls.locale if options.locale is None else _locale(options.locale),
            data=None if options.data is None else _data(Path(options.data)),
            api_level=cls.api_level if options.api_level is None else _api_level(options.api_level),
            font_scale=cls.font_scale
            if options.font_scale is None
            else _font_scale(options.font_scale),
            dark=options.dark,
        )

    def suited_to(self, min_sdk: int, target_sdk: int) -> Self:
        """With a later Android if the app is made for one. Other apps are spared its download."""
        wanted = min(max(min_sdk, target_sdk), API_LEVELS[-1])
        return replace(self, api_level=max(self.api_level, wanted))

    def check_installs(self, min_sdk: int) -> None:
        """Refuses an app that a phone of this API level would not install."""
        if min_sdk > self.api_level:
            remedy = (
                f"give --api-level {min_sdk} or higher"
                if min_sdk in API_LEVELS
                else "run it on a phone, with --device"
            )
            raise InputError(
                f"the app needs API level {min_sdk} and the desktop device has {self.api_level}; "
                + remedy
            )

    @property
    def boot_settings(self) -> dict[str, object]:
        """What the JVM's `Settings` reads as it is."""
        return {"qualifiers": self._qualifiers, "font_scale": self.font_scale}

    @property
    def _qualifiers(self) -> str:
        """The screen, the language and dark mode, as the name of a resource folder would put it."""
        orientation = "land" if self.width_dp > self.height_dp else "port"
        locale = "b+" + self.locale.replace("-", "+")
        screen = f"w{self.width_dp}dp-h{self.height_dp}dp-{orientation}"
        night = "night" if self.dark else "notnight"
        return f"{locale}-{screen}-{night}-{self.dpi}dpi-finger-nokeys-nonav"


def _api_level(level: int) -> int:
    if level not in API_LEVELS:
        raise InputError(
            f"the desktop device has no API level {level}; give {API_LEVELS[0]} to {API_LEVELS[-1]}"
        )
    return level


def _font_scale(scale: float) -> float:
    least, most = _FONT_SCALES
    if not least <= scale <= most:
        raise InputError(f"text cannot be scaled by {scale:g}; give --font-scale {least} to {most}")
    return scale


def _screen(text: str) -> tuple[int, int, int]:
    match = re.fullmatch(r"(\d{1,5})x(\d{1,5})(?:@(\d{1,4}))?", text.strip().lower())
    if match is None:
        raise InputError(f"{text!r} is not a screen; give pixels and dpi, such as 1080x2400@420")
    dpi = int(match[3] or _DEFAULT_DPI)
    if dpi not in _DENSITIES_DPI:
        raise InputError(f"no screen has {dpi} dpi; give 120 to 640")
    width, height = (round(int(pixels) * _BASE_DPI / dpi) for pixels in match.group(1, 2))
    if width not in _SIDES_DP or height not in _SIDES_DP:
        raise InputError(
            f"the screen {text} is {width} by {height} dp; give sides of 200 to 2000 dp"
        )
    return width, height, dpi


def _locale(text: str) -> str:
    match = re.fullmatch(
        r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}))?", text.lower().replace("_", "-")
    )
    if match is None:
        raise InputError(f"{text!r} is not a locale; give a language tag such as de or pt-BR")
    language, script, region = match.groups("")
    return "-".join(filter(None, (language, script.title(), region.upper())))


def _data(folder: Path) -> Path:
    layout = f"put the data in its subfolders {', '.join(_DATA_FOLDERS)}"
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give --data a folder, and {layout}")
    size = 0
    for path in folder.rglob("*"):
        if path.is_symlink() or not os.access(path, os.R_OK):
            raise InputError(f"{path} is a link or cannot be read; put a plain copy in its place")
        known = path.name in _DATA_FOLDERS + _DATA_FILES or path.name.startswith((".", "app_"))
        if path.parent == folder and not known:
            raise InputError(f"an app would not look for {path}; {layout}")
        size += path.stat().st_size
    if size > _MAX_DATA_BYTES:
        raise InputError(f"{folder} holds over {_MAX_DATA_BYTES >> 20} MiB; give less data")
    return folder
