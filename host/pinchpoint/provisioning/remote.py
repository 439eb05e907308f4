"""A device that another machine's `serve` offers. That machine weaves, translates and boots."""

import hashlib
import logging
import tempfile
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import msgspec

from pinchpoint.apk import App
from pinchpoint.coverage import Woven
from pinchpoint.coverage.probe_map import Stamp, read_probe_map
from pinchpoint.devices import Device, Hooks
from pinchpoint.devices.grpc.connection import Connection, Server
from pinchpoint.devices.grpc.device import RemoteDevice
from pinchpoint.devices.grpc.lease import PREPARE_DEADLINE_S, Lease
from pinchpoint.devices.grpc.messages import (
    MAX_APKS,
    ORDERED_OPTIONS,
    Acquire,
    Chunk,
    Files,
    FirstChunk,
    Order,
    Position,
    Prepare,
    Prepared,
    Terms,
)
from pinchpoint.devices.grpc.wire import (
    CHUNK_BYTES,
    MAX_UPLOAD_BYTES,
    UPLOAD_DEADLINE_S,
    more_options,
)
from pinchpoint.devices.redacting import Redacting
from pinchpoint.errors import InputError
from pinchpoint.options import Options
from pinchpoint.options.declaration import flag_name
from pinchpoint.provisioning.interrupts import run_async
from pinchpoint.provisioning.protocol import Booted, ProbeFiles
from pinchpoint.provisioning.remote_data import check_data, pack_data
from pinchpoint.provisioning.remote_probes import ProbeMirror
from pinchpoint.toolchain.cache import cached, drop, find, sha256_of

log = logging.getLogger(__name__)

_CALL_DEADLINE_S = 60
_MAX_MAP_BYTES = 256 << 20


class RemoteProvider:
    def __init__(self, app: App, options: Options, secrets: Collection[str]) -> None:
        self._server = Server.at(options.device)
        _check(app, options)
        self._app = app
        self._secrets = secrets
        self._data = options.desktop.data
        self._choices = {
            key: value for key, value in options.to_flat().items() if key in ORDERED_OPTIONS
        }
        self.hooks = Hooks.FRIDA if options.hooks == "auto" else Hooks(options.hooks)
        self.clean_start = "on the server's device, without hooks"

    def prepare(self) -> None:
        run_async(self._prepare)

    async def _prepare(self) -> None:
        with closing(Connection(self._server)) as connection:
            request = Prepare(await self._upload(connection))
            log.info("Preparing the app on %s", connection.address)
            prepared = await connection.call("Prepare", request, Prepared, PREPARE_DEADLINE_S)
        self._accept(prepared.terms)

    @asynccontextmanager
    async def with_hooks(self) -> AsyncIterator[Booted]:
        async with self._lease(without_hooks=False) as lease:
            self._accept(lease.granted.terms)
            # Later leases must not choose another engine.
            self._choices["hooks"] = self.hooks.value
            with tempfile.TemporaryDirectory(prefix="pinchpoint-") as name:
                probes = mirror = None
                if (digest := lease.granted.probe_map) is not None:
                    probe_map, stamp = await _fetch_probe_map(lease, digest)
                    probes = ProbeFiles(Woven((), probe_map), Path(name))
                    mirror = ProbeMirror(probes.folder, stamp)
                device = self._redacted(await RemoteDevice.on(lease, mirror))
                yield Booted(device, probes, frozenset(lease.granted.traced))

    @asynccontextmanager
    async def without_hooks(self) -> AsyncIterator[Device]:
        async with self._lease(without_hooks=True) as lease:
            self.clean_start = lease.granted.terms.clean_start
            yield self._redacted(await RemoteDevice.on(lease, None))

    def _accept(self, terms: Terms) -> None:
        if (more := more_options(self._choices)) and not terms.reads_more_options:
            flag = flag_name(min(more))
            raise InputError(f"the server is too old for {flag}; upgrade it, or leave that out")
        self.hooks, self.clean_start = terms.hooks, terms.clean_start

    def _redacted(self, device: Device) -> Device:
        """Masked here, so that the server is told of a secret only as it is typed."""
        return Redacting(device, self._secrets, self._app) if self._secrets else device

    @asynccontextmanager
    async def _lease(self, *, without_hooks: bool) -> AsyncIterator[Lease]:
        async def ask() -> Acquire:
            return Acquire(await self._upload(connection), without_hooks)

        with closing(Connection(self._server)) as connection:
            lease = Lease(connection, ask)
            try:
                await lease.acquire()
                yield lease
            finally:
                await lease.release()

    async def _upload(self, connection: Connection) -> Order:
        """Sends the files that the server lacks, and returns the order that names them."""
        with tempfile.TemporaryDirectory(prefix="pinchpoint-") as scratch:
            files = {sha256_of(apk): apk for apk in self._app.apks}
            order = {
                "device": self._server.address.device,
                "apks": list(files),
                "options": self._choices,
            }
            if self._data is not None:
                pack_data(Path(self._data), packed := Path(scratch, "data.zip"))
                order["data"] = digest = sha256_of(packed)
                files[digest] = packed
            asked = Files(tuple(files))
            missing = await connection.call("FindMissing", asked, Files, _CALL_DEADLINE_S)
            for digest in files.keys() & set(missing.files):
                log.info("Uploading %s", files[digest].name)
                await connection.stream("Upload", _chunks(digest, files[digest]), UPLOAD_DEADLINE_S)
        return msgspec.convert(order, Order)


def _check(app: App, options: Options) -> None:
    if not options.confinement.sandbox:
        raise InputError("a server always uses its sandbox; leave out --no-sandbox")
    if options.tracing.script:
        raise InputError("a server runs no script of a client's; leave out --script")
    if options.phone.frida_server or options.phone.gadget:
        raise InputError("the server chooses its own Frida files; give them to `pinchpoint serve`")
    if len(app.apks) > MAX_APKS or any(apk.stat().st_size > MAX_UPLOAD_BYTES for apk in app.apks):
        raise InputError(
            f"a server takes up to {MAX_APKS} APKs of {MAX_UPLOAD_BYTES >> 20} MiB each; "
            "give a smaller build"
        )
    if options.desktop.data is not None:
        check_data(Path(options.desktop.data))


def _chunks(digest: str, path: Path) -> Iterator[Chunk]:
    with path.open("rb") as file:
        yield FirstChunk(file.read(CHUNK_BYTES), digest)
        while chunk := file.read(CHUNK_BYTES):
            yield Chunk(chunk)


async def _fetch_probe_map(lease: Lease, digest: str) -> tuple[Path, Stamp]:
    """Into the cache, since a run reads the map again after its device has gone."""
    entry, content = f"probe-maps/{digest}.probemap", bytearray()
    malformed = lease.connection.malformed("the probe map is damaged or too large")
    while find(entry, sha256=digest) is None:
        part = await lease.call("ReadProbeMap", Position(len(content)), Chunk, _CALL_DEADLINE_S)
        content += part.chunk
        if len(part.chunk) < CHUNK_BYTES or len(content) > _MAX_MAP_BYTES:
            if hashlib.sha256(content).hexdigest() != digest:
                raise malformed
            break
    path = cached(entry, lambda draft: draft.write_bytes(content), sha256=digest)
    try:
        return path, read_probe_map(path).stamp
    except InputError as error:
        drop(path)
        raise malformed from error
