"""Asks the weaver for a copy of an app with probes, hooks or both."""

import hashlib
import logging
from dataclasses import dataclass
from pathlib import Path

import msgspec

from pinchpoint.apk import App
from pinchpoint.coverage.folder import MAP_FILE
from pinchpoint.coverage.own_code import pattern_regex
from pinchpoint.coverage.signing import Key, generated_key
from pinchpoint.toolchain.built import built
from pinchpoint.toolchain.cache import cached_while_used, newest, sha256_of
from pinchpoint.toolchain.maven import jars
from pinchpoint.toolchain.weaver import MODEST_FLAGS, TRANSLATOR, Program

log = logging.getLogger(__name__)

_WEAVER = Program("weave", "Weave", ("dex", "signing", "weaving", "asm"), "instrumented")
_JVM_WEAVER = _WEAVER._replace(
    main_class="WeaveForJvm", libraries=("dex", "weaving", "asm"), flags=MODEST_FLAGS
)
_CLASSES_FILE = "classes.jar"


@dataclass(frozen=True)
class ProbeChoice:
    """Which probes to weave."""

    per_instruction: bool = True
    """Otherwise there is one for each method."""
    include: tuple[str, ...] = ()
    """Class patterns. None stands for every class."""
    exclude: tuple[str, ...] = ()
    for_jvm: bool = False
    """Leaves out the methods that probes would make too large for the desktop device."""


@dataclass(frozen=True)
class Woven:
    apks: tuple[Path, ...]
    """The base APK, then its splits. There are none if only the map is at hand."""
    probe_map: Path | None


def weave_cached(
    app: App, *, probes: bool, hooks: bool, signed: bool = False, traced: str = ""
) -> Woven:
    """The app as a run needs it: unsigned for the desktop, or signed for a phone.

    `traced` is a regular expression for the methods to trace, which needs `hooks`.
    """
    if not probes and not hooks and not signed:
        return Woven(app.apks, None)
    wanted = ProbeChoice(for_jvm=not signed) if probes else None
    key = generated_key() if signed else None
    tools = _WEAVER.version(), sha256_of(built("core.dex")), key and sha256_of(key.store)
    digest = _digest(app.sha256, wanted, hooks, traced, *tools)

    def make(folder: Path) -> None:
        folder.mkdir()
        weave(app, folder, probes=wanted, hooks=hooks, key=key, traced=traced)

    return _woven_in(cached_while_used(f"woven/{digest[:32]}", make), app, wanted)


def translate_with_probes(app: App) -> tuple[Path, Path]:
    """The desktop's jar and its probe map, as from `weave_cached` and `translate`, but sooner.

    DEX files that the app's last build had too are not worked on again.
    """
    (framework,) = jars("android")
    tools = _WEAVER.version(), TRANSLATOR.version(), framework.name
    builds = f"translated/{_digest(app.package, *tools)[:32]}-"

    def make(folder: Path) -> None:
        folder.mkdir()
        request = {
            "apks": app.apks,
            "out": folder,
            "earlier": newest(builds),
            "framework": framework,
            "probes": _probe_request(app, ProbeChoice(for_jvm=True)),
        }
        log.info("Weaving probes into %s and translating it for the desktop", app.package)
        reused = int(_JVM_WEAVER.run(app.path, request=msgspec.json.encode(request, enc_hook=str)))
        if reused:
            log.info("An earlier build had %d of its DEX files", reused)

    folder = cached_while_used(builds + app.sha256[:32], make)
    return folder / _CLASSES_FILE, folder / MAP_FILE


def weave(
    app: App,
    folder: Path,
    *,
    probes: ProbeChoice | None,
    hooks: bool,
    key: Key | None,
    traced: str = "",
) -> Woven:
    """Writes the woven APKs and their probe map into an empty folder."""
    woven = _woven_in(folder, app, probes)
    request = {
        "apks": app.apks,
        "outputs": woven.apks,
        "core": built("core.dex"),
        "framework": jars("android")[0] if hooks else None,
        "probes": probes and _probe_request(app, probes) | {"map": woven.probe_map},
        "traced": traced or None,
        "key": key and _key_request(app, key),
    }
    parts = " and ".join(name for name, on in (("probes", probes), ("hooks", hooks)) if on)
    log.info("%s %s", f"Weaving {parts} into" if parts else "Signing", app.package)
    _WEAVER.run(app.path, request=msgspec.json.encode(request, enc_hook=str))
    return woven


def _probe_request(app: App, probes: ProbeChoice) -> dict[str, object]:
    return {
        "granularity": "instruction" if probes.per_instruction else "method",
        "include": [pattern_regex(pattern) for pattern in probes.include],
        "exclude": [pattern_regex(pattern) for pattern in probes.exclude],
        "forJvm": probes.for_jvm,
        "appPackage": app.package,
        "apkHash": app.sha256,
        "weaverVersion": _WEAVER.version(),
    }


def _key_request(app: App, key: Key) -> dict[str, object]:
    return {
        "store": key.store,
        "storePassword": key.store_password,
        "alias": key.alias,
        "keyPassword": key.key_password or key.store_password,
        "minSdk": app.min_sdk,
    }


def _woven_in(folder: Path, app: App, probes: ProbeChoice | None) -> Woven:
    names = ["base.apk", *(f"split{number}.apk" for number in range(1, len(app.apks)))]
    return Woven(tuple(folder / name for name in names), folder / MAP_FILE if probes else None)


def _digest(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()
