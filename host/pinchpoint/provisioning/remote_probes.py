"""Both ends of keeping a client's probe file up to date with those on a server."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pinchpoint.coverage.hits import SUFFIX, clear_hits, hit_files, read_hits, union, write_hits
from pinchpoint.coverage.probe_map import Stamp
from pinchpoint.devices.grpc.messages import ProbePage, ProbesWanted
from pinchpoint.errors import InputError

_PAGE = 1024
_MAX_PROCESSES = 64


class ProbeSource:
    """The server's end. The app can write anything to the folder, so bad files are passed over."""

    def __init__(self, folder: Path, stamp: Stamp) -> None:
        self._folder = folder
        self._stamp = stamp
        self._nothing = bytes(stamp.probes)
        self._sent: dict[Path, bytes] = {}

    def begin(self, wanted: ProbesWanted) -> None:
        if wanted == "cleared":
            clear_hits([path for path, _ in self._read()])
        if wanted != "changed":
            self._sent = {}

    def pages(self) -> list[ProbePage]:
        latest = dict(self._read())
        pages: dict[int, bytes] = {}
        for path, hits in latest.items():
            if hits != (sent := self._sent.get(path, self._nothing)):
                for first in range(0, len(hits), _PAGE):
                    if (page := hits[first : first + _PAGE]) != sent[first : first + _PAGE]:
                        pages[first] = union([pages.get(first, b""), page], len(page))
        self._sent = latest
        return [ProbePage(first, page) for first, page in pages.items()]

    def _read(self) -> Iterator[tuple[Path, bytes]]:
        with suppress(InputError):
            # Files that were sound before come first, so that a flood of others cannot hide them.
            paths = sorted(hit_files(self._folder), key=lambda path: path not in self._sent)
            for path in paths[:_MAX_PROCESSES]:
                with suppress(InputError):
                    yield path, read_hits(path, self._stamp)


class ProbeMirror:
    """The client's end: one file for all the app's processes. Clearing it clears theirs too."""

    def __init__(self, folder: Path, stamp: Stamp) -> None:
        self._file = folder / f"remote{SUFFIX}"
        self._stamp = stamp
        self._hits = bytearray(stamp.probes)
        self._wanted: ProbesWanted = "changed"
        write_hits(self._file, stamp, bytes(self._hits))

    def ask(self) -> ProbesWanted:
        if (found := read_hits(self._file, self._stamp)) != self._hits:
            self._hits, self._wanted = bytearray(found), "cleared"
        wanted = self._wanted
        if wanted == "changed":
            self._wanted = "all"  # In case the reply is lost.
        return wanted

    def take(self, pages: Sequence[ProbePage]) -> None:
        if any(page.first + len(page.hits) > len(self._hits) for page in pages):
            raise ValueError("it has probes that are not in the map")
        for page in pages:
            place = slice(page.first, page.first + len(page.hits))
            self._hits[place] = union([bytes(self._hits[place]), page.hits], len(page.hits))
        if pages:
            write_hits(self._file, self._stamp, bytes(self._hits))
        self._wanted = "changed"
