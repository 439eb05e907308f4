"""What we need from AndroidManifest.xml."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from pinchpoint.apk.archive import MAX_XML_BYTES, Archive, damaged
from pinchpoint.apk.binary_xml import ANDROID, parse_xml
from pinchpoint.errors import InputError

MANIFEST = "AndroidManifest.xml"
# What Android itself gives to a preview's code name.
_PREVIEW_SDK = 10_000


@dataclass(frozen=True)
class Manifest:
    package: str
    split: str
    min_sdk: int
    target_sdk: int
    activities: tuple[str, ...]
    launcher: str | None
    processes: tuple[str, ...]


def parse_manifest(archive: Archive) -> Element:
    if MANIFEST not in archive.names:
        raise InputError(f"{archive.path} is not an APK: it has no {MANIFEST}; give a built app")
    root = parse_xml(archive.read(MANIFEST, MAX_XML_BYTES))
    if root is None or not root.get("package"):
        raise damaged(archive.path, f"its {MANIFEST} cannot be read")
    return root


def read_manifest(archive: Archive) -> Manifest:
    root = parse_manifest(archive)
    package = root.attrib["package"]
    min_sdk = _sdk(root, "minSdkVersion", default=1)
    activities = (class_name(package, each) for each in root.iterfind("application/activity"))
    launcher = _launcher(root)
    return Manifest(
        package=package,
        split=root.get("split", ""),
        min_sdk=min_sdk,
        target_sdk=_sdk(root, "targetSdkVersion", default=min_sdk),
        activities=tuple(dict.fromkeys(filter(None, activities))),
        launcher=None if launcher is None else class_name(package, launcher),
        processes=_processes(package, root),
    )


def _processes(package: str, root: Element) -> tuple[str, ...]:
    """A name that starts with a colon is private to the app. Any other stands as it is."""
    names = [each.get(ANDROID + "process", package) for each in root.iterfind("application")]
    names += [each.get(ANDROID + "process", "") for each in root.iterfind("application/*")]
    whole = (package * name.startswith(":") + name for name in names if name[:1] not in "@")
    return tuple(dict.fromkeys(whole))


def _sdk(root: Element, attribute: str, default: int) -> int:
    element = root.find("uses-sdk")
    value = None if element is None else element.get(ANDROID + attribute)
    if not value or value.startswith("@"):
        return default
    try:
        return int(value, 0)
    except ValueError:
        return _PREVIEW_SDK


def class_name(package: str, component: Element, attribute: str = "name") -> str:
    name = component.get(ANDROID + attribute, "")
    if name.startswith("."):
        return package + name
    return name if "." in name or not name else f"{package}.{name}"


def _launcher(root: Element) -> Element | None:
    candidates = [
        component
        for component in root.iterfind("application/*")
        if component.tag in ("activity", "activity-alias")
        and _enabled(component) != "false"
        and any(map(_is_launcher_filter, component.iterfind("intent-filter")))
    ]
    # One that is enabled outright is safer than one that a resource enables, as debug tools' are.
    return min(candidates, key=lambda component: _enabled(component) != "true", default=None)


def _enabled(component: Element) -> str:
    return component.get(ANDROID + "enabled", "true")


def _is_launcher_filter(intent_filter: Element) -> bool:
    names = {child.get(ANDROID + "name") for child in intent_filter}
    return {"android.intent.action.MAIN", "android.intent.category.LAUNCHER"} <= names
