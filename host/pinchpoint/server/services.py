"""The RPCs. Each runs on one of gRPC's threads, and hands any work with a device to trio."""

import logging
import re
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, TypeVar, get_args, get_type_hints

import grpc
import msgspec
import trio
from google.protobuf.descriptor import MethodDescriptor
from msgspec.structs import asdict

from pinchpoint.devices import Device
from pinchpoint.devices.grpc import messages, wire
from pinchpoint.devices.grpc.connection import Busy, Gone
from pinchpoint.errors import DeviceError, InputError, PinchpointError, SetupError
from pinchpoint.server import uploads
from pinchpoint.server.leases import Lease, Leases

log = logging.getLogger(__name__)

T = TypeVar("T")

_Context = grpc.ServicerContext
_Serve = Callable[[Any, _Context], object]

# A status travels in headers, which are limited to a few KiB.
_MAX_DETAIL_CHARS = 500
_CODES = (
    (Gone, grpc.StatusCode.NOT_FOUND),
    (Busy, grpc.StatusCode.RESOURCE_EXHAUSTED),
    (InputError, grpc.StatusCode.INVALID_ARGUMENT),
    (SetupError, grpc.StatusCode.FAILED_PRECONDITION),
    (PinchpointError, grpc.StatusCode.ABORTED),
)


class Services:
    """Make it inside trio."""

    def __init__(self, leases: Leases) -> None:
        self._leases = leases
        self._token = trio.lowlevel.current_trio_token()

    def handlers(self) -> list[grpc.GenericRpcHandler]:
        served: dict[str, tuple[type, _Serve]] = {
            "FindMissing": (messages.Files, _find_missing),
            "Upload": (messages.FirstChunk, _upload),
            "Prepare": (messages.Prepare, self._prepare),
            "Acquire": (messages.Acquire, self._acquire),
            "Renew": (messages.Empty, self._renew),
            "Release": (messages.Empty, self._release),
            "ReadProbeMap": (messages.Position, self._read_probe_map),
        }
        for rpc in wire.DEVICE.methods:
            served[rpc.name] = _arguments_of(rpc), partial(self._drive, rpc)
        return [
            grpc.method_handlers_generic_handler(
                service.full_name,
                {rpc.name: _handler(rpc, *served[rpc.name]) for rpc in service.methods},
            )
            for service in (wire.DEVICE, wire.LENDER)
        ]

    def _prepare(self, request: messages.Prepare, context: _Context) -> messages.Prepared:
        return messages.Prepared(self._in_trio(context, self._leases.prepare, request.order))

    def _acquire(self, request: messages.Acquire, context: _Context) -> messages.Acquired:
        return self._in_trio(context, self._leases.acquire, request)

    def _renew(self, _: object, context: _Context) -> messages.Empty:
        self._lease_of(context)
        return messages.Empty()

    def _release(self, _: object, context: _Context) -> messages.Empty:
        self._in_trio(context, self._lease_of(context).release)
        return messages.Empty()

    def _read_probe_map(self, request: messages.Position, context: _Context) -> messages.Chunk:
        if (path := self._lease_of(context).probe_map) is None:
            raise InputError("this lease has no probes; order them")
        with path.open("rb") as file:
            file.seek(request.offset_bytes)
            return messages.Chunk(file.read(wire.CHUNK_BYTES))

    def _drive(self, rpc: MethodDescriptor, request: msgspec.Struct, context: _Context) -> object:
        lease, wanted = self._lease_of(context), _metadata(context, wire.PROBES_KEY)
        answer, *others = (field.name for field in rpc.output_type.fields)
        probes = lease.probes if wanted and "probes" in others else None
        if wanted and wanted not in get_args(messages.ProbesWanted):
            raise InputError(f"{wire.PROBES_KEY} has an unknown value; see device.proto")

        async def call(device: Device) -> dict[str, object]:
            if probes:
                probes.begin(wanted)
            result = await getattr(device, _method_name(rpc))(**asdict(request))
            return {answer: result} | ({"probes": probes.pages()} if probes else {})

        return self._in_trio(context, lease.use, call)

    def _lease_of(self, context: _Context) -> Lease:
        return self._leases.renewed(_metadata(context, wire.LEASE_KEY))

    def _in_trio(self, context: _Context, work: Callable[..., Awaitable[T]], *given: object) -> T:
        """Cancels the work if the client cancels, goes away or passes its deadline."""
        scope = trio.CancelScope()

        def cancel() -> None:
            with suppress(trio.RunFinishedError):
                self._token.run_sync_soon(scope.cancel)

        async def run() -> T:
            with scope:
                return await work(*given)
            raise DeviceError("the call was cancelled")

        context.add_callback(cancel)
        if not context.is_active():
            raise DeviceError("the call was cancelled")
        try:
            return trio.from_thread.run(run, trio_token=self._token)
        except (trio.RunFinishedError, trio.Cancelled) as error:
            raise DeviceError("the server is stopping") from error


def _find_missing(request: messages.Files, _: _Context) -> messages.Files:
    return messages.Files(tuple(each for each in request.files if not uploads.is_kept(each)))


def _upload(requests: Iterator[bytes], context: _Context) -> messages.Empty:
    rpc, overdue = wire.RPCS["Upload"], threading.Timer(wire.UPLOAD_DEADLINE_S, context.cancel)
    overdue.start()
    try:
        first = _request(rpc, next(requests, b""), messages.FirstChunk)
        rest = (_request(rpc, raw, messages.Chunk).chunk for raw in requests)
        uploads.keep(first.file, chain([first.chunk], rest))
    finally:
        overdue.cancel()
    return messages.Empty()


def _handler(
    rpc: MethodDescriptor, shape: type, serve: _Serve
) -> "grpc.RpcMethodHandler[Any, Any]":
    def handle(received: Any, context: _Context) -> bytes:
        try:
            request = received if rpc.client_streaming else _request(rpc, received, shape)
            return wire.encode(serve(request, context), rpc.output_type)
        except wire.WireError as error:
            code, detail = grpc.StatusCode.ABORTED, f"the device's reply is malformed ({error})"
        except PinchpointError as error:
            code, detail = next(c for kind, c in _CODES if isinstance(error, kind)), str(error)
        except grpc.RpcError:
            raise  # The client has left in the middle of its stream.
        except Exception as error:
            # Its words could tell the client about this machine.
            log.warning("%s failed: %r", rpc.name, error)
            log.debug("The stack:", exc_info=True)
            code, detail = grpc.StatusCode.INTERNAL, f"{rpc.name} failed; see the server's log"
        return context.abort(code, detail[:_MAX_DETAIL_CHARS])

    if rpc.client_streaming:
        return grpc.stream_unary_rpc_method_handler(handle)
    return grpc.unary_unary_rpc_method_handler(handle)


def _request(rpc: MethodDescriptor, raw: bytes, shape: type[T]) -> T:
    try:
        return wire.decode(raw, rpc.input_type, shape)
    except wire.WireError as error:
        raise InputError(f"the {rpc.name} request is malformed ({error}); see proto/") from error


def _method_name(rpc: MethodDescriptor) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", rpc.name).lower()


def _arguments_of(rpc: MethodDescriptor) -> type:
    """The Device protocol mirrors the service, so its signatures are the requests' shapes."""
    hints = get_type_hints(getattr(Device, _method_name(rpc)))
    shapes = {field.name: hints[field.name] for field in rpc.input_type.fields}
    # A message that is not set is left out, where a number or a string would have its default.
    fields = [
        (name, hint, None) if type(None) in get_args(hint) else (name, hint)
        for name, hint in shapes.items()
    ]
    return msgspec.defstruct(rpc.name, fields, kw_only=True)


def _metadata(context: _Context, key: str) -> Any:
    return dict(context.invocation_metadata()).get(key, "")
