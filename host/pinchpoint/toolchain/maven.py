"""Third-party jars: pinned by checksum in `jars.toml`, fetched once and kept in the cache."""

import logging
import os
import tomllib
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

from pinchpoint.errors import SetupError
from pinchpoint.toolchain.cache import cached, find, sha256_of

log = logging.getLogger(__name__)

# Asked only for what the default repository lacks: androidx and Android's build tools.
_GOOGLE_REPOSITORY = "https://maven.google.com"
_REPOSITORIES_VARIABLE = "PINCHPOINT_MAVEN_REPOSITORIES"
_READ_TIMEOUT_S = 120
_REPORT_EVERY_BYTES = 50 << 20


def jars(*groups: str) -> list[Path]:
    """The jars of these groups of `jars.toml`, in class path order. An AAR gives its classes."""
    return [classes_of(library) for library in artifacts(*groups)]


def pinned(*groups: str) -> dict[str, str]:
    """The SHA-256 of each of their files, by its coordinates."""
    return {name: digest for group in groups for name, digest in _pins()[group].items()}


def artifacts(*groups: str) -> list[Path]:
    pins = pinned(*groups)
    found = {each: find(_entry(each), sha256=digest) for each, digest in pins.items()}
    if missing := [_split(each)[1] for each, path in found.items() if path is None]:
        more = f" and {len(missing) - 1} more" if missing[1:] else ""
        log.info("Downloading %s%s, once", missing[0], more)
    return [found[each] or artifact(each, digest) for each, digest in pins.items()]


def artifact(coordinates: str, sha256: str) -> Path:
    """The file for `group:artifact:version[:packaging[:classifier]]`."""

    def fetch(target: Path) -> None:
        download(coordinates, target)
        if sha256_of(target) != sha256:
            raise SetupError(f"{coordinates} arrived with the wrong checksum; try again")

    return cached(_entry(coordinates), fetch, sha256=sha256)


def _entry(coordinates: str) -> Path:
    group, name, version, packaging, classifier = _split(coordinates)
    file_name = "-".join(filter(None, (name, version, classifier))) + f".{packaging}"
    return Path("maven", group, file_name)


def classes_of(library: Path) -> Path:
    if library.suffix != ".aar":
        return library

    def extract(target: Path) -> None:
        with zipfile.ZipFile(library) as archive:
            target.write_bytes(archive.read("classes.jar"))

    return cached(library.with_suffix(".jar"), extract)


def download(coordinates: str, target: Path) -> None:
    """Downloads without checking. `target`'s folder serves as scratch space."""
    # jgo is slow to import, and a warm cache never needs it.
    from jgo.maven import MavenContext, PythonResolver

    group, name, version, packaging, classifier = _split(coordinates)
    faults: list[Exception] = []
    # One at a time, since jgo goes on to the next only after an answer.
    for repository in _repositories():
        context = MavenContext(
            resolver=PythonResolver(progress_callback=partial(_report_progress, name)),
            repo_cache=target.parent / f"repository{len(faults)}",
            remote_repos={"only": repository},
            timeout=_READ_TIMEOUT_S,
        )
        component = context.project(group, name).at_version(version)
        try:
            component.artifact(classifier=classifier, packaging=packaging).resolve().rename(target)
        except (OSError, RuntimeError) as error:
            faults.append(error)
        else:
            return
    # jgo's word for a repository that has answered without the file.
    causes = ("not served" if type(e) is RuntimeError else type(e).__name__ for e in faults)
    raise SetupError(
        f"could not download {coordinates} ({', '.join(dict.fromkeys(causes))}); check the "
        f"network and the free disk space, or name a mirror in {_REPOSITORIES_VARIABLE}"
    ) from faults[-1]


def _repositories() -> list[str]:
    from jgo.constants import MAVEN_CENTRAL_URL

    named = os.environ.get(_REPOSITORIES_VARIABLE, "").replace(",", " ").split()
    if not all(each.startswith(("https://", "http://")) for each in named):
        raise SetupError(
            f"{_REPOSITORIES_VARIABLE} holds something that is no web address; "
            "give addresses that start with https://, with commas between them"
        )
    return [each.rstrip("/") for each in named] or [MAVEN_CENTRAL_URL, _GOOGLE_REPOSITORY]


@contextmanager
def _report_progress(name: str, _file: str, size: int) -> Iterator[Callable[[int], None]]:
    received = 0

    def advance(count: int) -> None:
        nonlocal received
        received += count
        if received % _REPORT_EVERY_BYTES < count:
            log.info("Downloading %s: %d of %d MiB", name, received >> 20, size >> 20)

    yield advance


def _split(coordinates: str) -> tuple[str, str, str, str, str]:
    group, name, version, packaging, classifier = [*coordinates.split(":"), "", ""][:5]
    return group, name, version, packaging or "jar", classifier


@cache
def _pins() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("jars.toml").read_text(encoding="utf-8"))
