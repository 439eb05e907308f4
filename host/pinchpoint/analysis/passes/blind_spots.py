"""Warns of apps whose gesture code is not in their DEX files."""

from pinchpoint.analysis.knowledge import knowledge
from pinchpoint.analysis.passes.context import Context
from pinchpoint.apk import is_library
from pinchpoint.apk.archive import open_archive


def warn_of_blind_spots(context: Context) -> None:
    classes, files = context.program.classes, set()
    for apk in context.app.apks:
        with open_archive(apk) as archive:
            files |= {name.rpartition("/")[2] for name in archive.names}
    for spot in knowledge().blind_spots:
        if files.intersection(spot.files) or any(name in classes for name in spot.classes):
            context.warnings.append(spot.warning)
    # A packer leaves the manifest as it was, and decrypts the classes when the app starts.
    activities = [name for name in context.app.activities if not is_library(name)]
    missing = sum(name not in classes for name in activities)
    if 2 * missing > len(activities):
        context.warnings.append(
            f"this app looks packed: {missing} of its {len(activities)} activities are not in "
            "its DEX files, and analysis cannot see code that is loaded at run time"
        )
