"""The activities that any other app may start, and the intents that they ask for."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import Element

from pinchpoint.apk.app import App, manifests_of
from pinchpoint.apk.binary_xml import ANDROID
from pinchpoint.apk.manifest import class_name
from pinchpoint.apk.resources import entries_of

_WILDCARDS = {"path": "{}", "pathPrefix": "{}*", "pathSuffix": "*{}"}
_PATTERN_PART = re.compile(r"(\\.|.)(\*?)", re.DOTALL)
_FILLER = "1"


@dataclass(frozen=True)
class PathRule:
    parts: tuple[str | None, ...]
    """Its characters. None is any run of them, and "" is any one."""

    def example(self) -> str:
        text = "".join(part or _FILLER for part in self.parts)
        return text if text.startswith("/") else f"/{text}"

    def matches(self, path: str) -> bool:
        """By the places that it can have reached, since an app's pattern may be made to stall."""
        places = {0}
        for part in self.parts:
            if part is None:
                places = set(range(min(places), len(path) + 1))
            else:
                places = {at + 1 for at in places if at < len(path) and part in ("", path[at])}
            if not places:
                return False
        return len(path) in places


@dataclass(frozen=True)
class Filter:
    actions: tuple[str, ...]
    categories: tuple[str, ...]
    schemes: tuple[str, ...]
    hosts: tuple[str, ...]
    """Each with its port, if it names one."""
    paths: tuple[PathRule, ...]
    types: tuple[str, ...]

    def links(self) -> Iterator[str]:
        """One for each host and path. Its schemes lead to the same code."""
        paths = [each.example() for each in self.paths] or [f"/{_FILLER}", ""]
        hosts = [each.replace("*.", "www.").replace("*", "example.com") for each in self.hosts]
        for scheme in sorted(self.schemes, key=lambda each: each != "https")[:1]:
            for path, host in product(paths, hosts):
                yield f"{scheme}://{host}{path}"
            if not hosts:
                yield f"{scheme}://example.com/{_FILLER}"

    def takes(self, link: str) -> bool:
        parts = urlsplit(link)
        if parts.scheme not in map(str.lower, self.schemes):
            return False
        names = {parts.hostname or "", parts.netloc.lower()}
        if self.hosts and not any(_is_host(n, each.lower()) for n in names for each in self.hosts):
            return False
        # Android ignores the paths of a filter that has no host.
        paths = self.paths if self.hosts else ()
        return not paths or any(each.matches(unquote(parts.path)) for each in paths)


@dataclass(frozen=True)
class Exported:
    name: str
    """An activity or an alias."""
    activity: str
    filters: tuple[Filter, ...]


def exported_activities(app: App) -> list[Exported]:
    """Not those that ask the sender for a permission. A resource may yet disable one."""
    strings = cache(lambda: _strings_of(app))

    def text(element: Element, attribute: str) -> str:
        value = element.get(ANDROID + attribute, "")
        return strings().get(value, "") if value.startswith("@") else value

    found = []
    for root in manifests_of(app):
        for application in root.iterfind("application"):
            for each in application:
                if each.tag in ("activity", "activity-alias") and _is_open(each, application):
                    name = class_name(app.package, each)
                    filters = tuple(_filter(f, text) for f in each.iterfind("intent-filter"))
                    target = class_name(app.package, each, "targetActivity")
                    found.append(Exported(name, target or name, filters))
    return found


def _is_open(activity: Element, application: Element) -> bool:
    by_default = "false" if activity.find("intent-filter") is None else "true"
    permission = activity.get(ANDROID + "permission", application.get(ANDROID + "permission"))
    return (
        activity.get(ANDROID + "exported", by_default) == "true"
        and activity.get(ANDROID + "enabled") != "false"
        and not permission
    )


def _filter(element: Element, text: Callable[[Element, str], str]) -> Filter:
    def values(tag: str, attribute: str) -> tuple[str, ...]:
        texts = (text(each, attribute) for each in element.iterfind(tag))
        return tuple(dict.fromkeys(filter(None, texts)))

    authorities = [(text(each, "host"), text(each, "port")) for each in element.iterfind("data")]
    return Filter(
        actions=values("action", "name"),
        categories=values("category", "name"),
        schemes=values("data", "scheme"),
        hosts=tuple(f"{host}:{port}" if port else host for host, port in authorities if host),
        paths=tuple(
            _path_rule(kind, value)
            for kind in (*_WILDCARDS, "pathPattern")
            for value in values("data", kind)
        ),
        types=values("data", "mimeType"),
    )


def _path_rule(kind: str, value: str) -> PathRule:
    if kind in _WILDCARDS:
        before, after = _WILDCARDS[kind].split("{}")
        return PathRule((*[None] * len(before), *value, *[None] * len(after)))
    parts = _PATTERN_PART.findall(value)
    return PathRule(tuple(None if many else "" if one == "." else one[-1] for one, many in parts))


def _is_host(name: str, wanted: str) -> bool:
    return name.endswith(wanted[1:]) if wanted.startswith("*") else name == wanted


def _strings_of(app: App) -> dict[str, str]:
    """By the way that `parse_xml` writes a reference. The default language comes first."""
    entries = entries_of(app, ("string",))
    return {f"@{each.number:08X}": each.text for each in reversed(entries)}
