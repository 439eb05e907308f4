"""Calls a server from trio, and turns whatever goes wrong into one of our errors."""

import os
import ssl
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeVar

import grpc
import trio

from pinchpoint.devices.grpc import access
from pinchpoint.devices.grpc.local_tokens import exact, local_token
from pinchpoint.devices.grpc.wire import MAX_RESPONSE_BYTES, RPCS, WireError, decode, encode
from pinchpoint.errors import DeviceError, InputError, PinchpointError, SetupError
from pinchpoint.options.address import ServerAddress

T = TypeVar("T")

Metadata = Sequence[tuple[str, str]]

_MAX_DETAIL_CHARS = 500
_OPTIONS = (
    ("grpc.max_receive_message_length", MAX_RESPONSE_BYTES),
    # A cable that is pulled sends no word, so a silent server is asked whether it is there.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 20_000),
    ("grpc.http2.ping_timeout_ms", 20_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.service_config_disable_resolution", 1),
)


class Busy(DeviceError):
    """The server has no device to spare just now."""


class Gone(DeviceError):
    """The server no longer has the lease, or an upload."""


class Refused(SetupError):
    """The token is missing or wrong."""


@dataclass(frozen=True)
class Server:
    address: ServerAddress
    given_token: str | None = field(repr=False)
    authorities: bytes | None

    @classmethod
    def at(cls, url: str) -> Self:
        """With the token and the certificate authorities that the environment gives."""
        address = ServerAddress.parse(url)
        ca_file = os.environ.get(access.CA_VARIABLE) if address.tls else None
        return cls(address, access.read_token(), _authorities(Path(ca_file)) if ca_file else None)

    def credentials(self) -> Metadata:
        token = self.given_token or local_token(self.address.endpoint)
        return [access.authorization(token)] if token else []


class Connection:
    """It connects at the first call, and again by itself after a break."""

    def __init__(self, server: Server) -> None:
        self.address = address = server.address
        self._server = server
        self._credentials = server.credentials()
        is_by_name = address.tls or server.given_token
        target = f"dns:///{address.endpoint if is_by_name else exact(address.endpoint)}"
        options = [*_OPTIONS, ("grpc.enable_http_proxy", not address.endpoint.is_loopback)]
        if address.tls:
            trusted = grpc.ssl_channel_credentials(server.authorities)
            self._channel = grpc.secure_channel(target, trusted, options)
        else:
            self._channel = grpc.insecure_channel(target, options)

    def close(self) -> None:
        self._channel.close()

    async def call(
        self,
        name: str,
        request: object,
        shape: type[T],
        deadline_s: float,
        metadata: Metadata = (),
        *,
        patient: bool = False,
    ) -> T:
        """A `patient` call waits for a broken connection to come back."""
        try:
            body = encode(request, RPCS[name].input_type)
        except WireError as error:
            raise InputError(
                f"a value cannot be sent to the server ({error}); change it"
            ) from error
        method: Any = self._channel.unary_unary(_path(name))

        async def attempt() -> bytes:
            sent = (*self._credentials, *metadata)
            pending = method.future(body, deadline_s, sent, wait_for_ready=patient)
            return await self._finish(name, pending)

        try:
            reply = await attempt()
        except Refused:
            # A local server has a new token after a restart.
            if (latest := self._server.credentials()) == self._credentials:
                raise
            self._credentials = latest
            reply = await attempt()
        try:
            return decode(reply, RPCS[name].output_type, shape)
        except WireError as error:
            raise self.malformed(str(error)) from error

    async def stream(self, name: str, requests: Iterable[object], deadline_s: float) -> None:
        bodies = (encode(request, RPCS[name].input_type) for request in requests)
        method: Any = self._channel.stream_unary(_path(name))
        await self._finish(name, method.future(bodies, deadline_s, self._credentials))

    @contextmanager
    def repeating(self, name: str, every_s: float, metadata: Metadata) -> Iterator[None]:
        """Makes an empty call now and then. It has a thread, so that long work cannot delay it."""
        done = threading.Event()
        method: Any = self._channel.unary_unary(_path(name))

        def repeat() -> None:
            while not done.wait(every_s):
                # The next call that matters reports the fault. A closed channel is a ValueError.
                with suppress(grpc.RpcError, ValueError):
                    method(b"", every_s, (*self._credentials, *metadata), wait_for_ready=True)

        threading.Thread(target=repeat, daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def malformed(self, cause: str) -> DeviceError:
        return DeviceError(f"{self.address} sent a malformed reply ({cause[:_MAX_DETAIL_CHARS]})")

    async def _finish(self, name: str, pending: Any) -> bytes:
        finished, token = trio.Event(), trio.lowlevel.current_trio_token()

        def wake(_: object) -> None:
            with suppress(trio.RunFinishedError):
                token.run_sync_soon(finished.set)

        pending.add_done_callback(wake)
        try:
            await finished.wait()
        finally:
            pending.cancel()
        if pending.code() is not grpc.StatusCode.OK:
            raise self._error(name, pending.code(), (pending.details() or "")[:_MAX_DETAIL_CHARS])
        reply: bytes = pending.result()
        return reply or b""

    def _error(self, name: str, code: grpc.StatusCode, detail: str) -> PinchpointError:
        told = f"{self.address}: {detail}"
        match code:
            case grpc.StatusCode.INVALID_ARGUMENT:
                return InputError(told)
            case grpc.StatusCode.FAILED_PRECONDITION:
                return SetupError(told)
            case grpc.StatusCode.NOT_FOUND:
                return Gone(told)
            case grpc.StatusCode.RESOURCE_EXHAUSTED:
                return Busy(told)
            case grpc.StatusCode.UNAUTHENTICATED:
                cause = "refused the token" if self._credentials else "needs a token"
                remedy = f"put the server's in {access.TOKEN_VARIABLE}"
                if self.address.endpoint.is_loopback:
                    remedy += ", or unset it and run both ends as one user, with one home folder"
                return Refused(f"{self.address} {cause}; {remedy}")
            case grpc.StatusCode.UNIMPLEMENTED:
                return SetupError(
                    f"{self.address} does not know {name}; run this version's `pinchpoint serve`"
                )
            case grpc.StatusCode.DEADLINE_EXCEEDED:
                return DeviceError(f"{self.address} did not answer {name} in time")
            case grpc.StatusCode.UNAVAILABLE:
                cause = detail.rpartition("last error: ")[2].removeprefix("UNKNOWN: ")
                tls = f"TLS that {access.CA_VARIABLE} vouches for" if self.address.tls else "no TLS"
                return DeviceError(
                    f"no connection to {self.address} ({cause}); "
                    f"check that `pinchpoint serve` runs there, with {tls}"
                )
        return DeviceError(told)


def _path(name: str) -> str:
    return f"/{RPCS[name].containing_service.full_name}/{name}"


def _authorities(path: Path) -> bytes:
    text = access.read_credential(path).decode("ascii", errors="ignore")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=text)
    except (ssl.SSLError, ValueError) as error:
        raise InputError(
            f"{path} holds no certificate; name a PEM file in {access.CA_VARIABLE}"
        ) from error
    return text.encode()
