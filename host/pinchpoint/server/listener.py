"""The socket, and who may talk through it."""

import hmac
import ssl
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, Self

import grpc
import trio
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2

from pinchpoint.devices.grpc import access, local_tokens, wire
from pinchpoint.errors import InputError
from pinchpoint.options.address import Endpoint, ServerAddress
from pinchpoint.server.leases import Leases
from pinchpoint.server.policy import Policy
from pinchpoint.server.services import Services
from pinchpoint.server.token_privacy import check_hidden_from_apps, check_token_file

_SPARE_THREADS = 64
_STOP_DEADLINE_S = 10
_OPTIONS = (
    ("grpc.max_receive_message_length", wire.MAX_REQUEST_BYTES),
    # Or a second server would quietly share the port.
    ("grpc.so_reuseport", 0),
    ("grpc.keepalive_time_ms", 60_000),
    # Clients ping during a long call.
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),
    ("grpc.keepalive_permit_without_calls", 1),
)


@dataclass(frozen=True)
class Listener:
    endpoint: Endpoint
    token: str | None = field(repr=False)
    """The user's. Without one, the server makes its own."""
    tls: grpc.ServerCredentials | None

    @classmethod
    def parse(
        cls, listen: str, token_file: Path | None, certificate: Path | None, key: Path | None
    ) -> Self:
        if (endpoint := Endpoint.parse(listen)) is None:
            raise InputError(
                f"{listen!r} is not an address; give HOST:PORT, such as 127.0.0.1:50051"
            )
        if (certificate is None) != (key is None):
            raise InputError("TLS needs a certificate and its key; give --tls-cert and --tls-key")
        token = access.read_token(token_file)
        tls = _credentials(certificate, key) if certificate and key else None
        if not endpoint.is_loopback and (tls is None or token is None):
            raise InputError(
                f"{endpoint.host} is not on loopback, so it needs TLS and a token; "
                f"give --tls-cert, --tls-key, and --token-file or {access.TOKEN_VARIABLE}"
            )
        if file := access.named_token_file(token_file):
            check_token_file(file)
        elif token is None:
            check_hidden_from_apps(local_tokens.token_folder(), "set XDG_STATE_HOME elsewhere")
        return cls(endpoint, token, tls)

    async def serve(
        self, policy: Policy, lease_s: float, on_ready: Callable[[str], object]
    ) -> None:
        """Until it is cancelled, which closes every device."""
        threads = _SPARE_THREADS + 2 * (policy.desktops + len(policy.devices))
        token = self.token or local_tokens.new_token()
        server = grpc.server(
            ThreadPoolExecutor(threads),
            interceptors=[_TokenCheck(token)],
            options=_OPTIONS,
            maximum_concurrent_rpcs=threads,
        )
        address = ServerAddress(
            self.endpoint._replace(port=self._bind(server)), self.tls is not None
        )
        _add_health_and_reflection(server)
        with ExitStack() as stack:
            if self.token is None:
                stack.enter_context(local_tokens.published(address.endpoint, token))
            await self._run(server, policy, lease_s, partial(on_ready, str(address)))

    async def _run(
        self, server: grpc.Server, policy: Policy, lease_s: float, on_ready: Callable[[], object]
    ) -> None:
        async with trio.open_nursery() as nursery:
            server.add_generic_rpc_handlers(Services(Leases(policy, lease_s, nursery)).handlers())
            server.start()
            try:
                on_ready()
                await trio.sleep_forever()
            finally:
                # On a thread, since the calls that are being cancelled still need trio.
                with trio.CancelScope(shield=True):
                    await trio.to_thread.run_sync(lambda: server.stop(0).wait(_STOP_DEADLINE_S))

    def _bind(self, server: grpc.Server) -> int:
        where = str(self.endpoint if self.token else local_tokens.exact(self.endpoint))
        try:
            if self.tls is None:
                return server.add_insecure_port(where)
            return server.add_secure_port(where, self.tls)
        except RuntimeError as error:
            raise InputError(
                f"cannot listen on {self.endpoint}; give a free port on an address of this machine"
            ) from error


class _TokenCheck(grpc.ServerInterceptor):
    """Stands before every service, so that not a message is read without the token."""

    def __init__(self, token: str) -> None:
        self._key, self._value = access.authorization(token)

    def intercept_service(self, continuation: Any, handler_call_details: Any) -> Any:
        shown = dict(handler_call_details.invocation_metadata).get(self._key, "")
        if hmac.compare_digest(shown.encode(errors="replace"), self._value.encode()):
            return continuation(handler_call_details)
        return grpc.stream_stream_rpc_method_handler(_refuse)


def _refuse(_: object, context: grpc.ServicerContext) -> NoReturn:
    context.abort(grpc.StatusCode.UNAUTHENTICATED, "the token is missing or wrong")


def _add_health_and_reflection(server: grpc.Server) -> None:
    ours, checker = [wire.DEVICE.full_name, wire.LENDER.full_name], health.HealthServicer()
    for name in ours:
        checker.set(name, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(checker, server)
    for module in (health_pb2, reflection_pb2):
        wire.POOL.AddSerializedFile(module.DESCRIPTOR.serialized_pb)
    names = [*ours, health.SERVICE_NAME, reflection.SERVICE_NAME]
    reflection.enable_server_reflection(names, server, wire.POOL)


def _credentials(certificate: Path, key: Path) -> grpc.ServerCredentials:
    pair = access.read_credential(key), access.read_credential(certificate)
    try:
        # gRPC would only say that it cannot listen.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError as error:
        raise InputError(
            f"{certificate} and {key} are not a certificate and its key; "
            "give both as PEM, the key without a password"
        ) from error
    return grpc.ssl_server_credentials([pair])
