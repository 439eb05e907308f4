"""The client's hold on one of a server's devices."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from typing import TypeVar

import trio

from pinchpoint.devices.grpc.connection import Busy, Connection, Gone, Metadata
from pinchpoint.devices.grpc.messages import Acquire, Acquired, Empty
from pinchpoint.devices.grpc.wire import LEASE_KEY
from pinchpoint.errors import DeviceError, PinchpointError, SetupError

log = logging.getLogger(__name__)

T = TypeVar("T")

# Above the server's own limits for weaving and translating an app.
PREPARE_DEADLINE_S = 2000
_BUSY_DEADLINE_S = 600
_BUSY_PAUSE_S = 1
_RECONNECT_DEADLINE_S = 10
_RELEASE_DEADLINE_S = 30
_RENEWALS_A_TERM = 4


class Lease:
    def __init__(self, connection: Connection, ask: Callable[[], Awaitable[Acquire]]) -> None:
        """`ask` uploads whatever the server lacks, and says what to acquire."""
        self.connection = connection
        self.granted: Acquired
        self._ask = ask
        self._metadata: Metadata = ()
        self._renewing = ExitStack()

    async def acquire(self) -> None:
        self.granted = await self._wait_for_device(await self._ask())
        self._metadata = [(LEASE_KEY, self.granted.lease)]
        every_s = self.granted.term_ms / 1000 / _RENEWALS_A_TERM
        self._renewing.close()
        self._renewing.enter_context(self.connection.repeating("Renew", every_s, self._metadata))

    async def call(
        self, name: str, request: object, shape: type[T], deadline_s: float, metadata: Metadata = ()
    ) -> T:
        sent = [*self._metadata, *metadata]
        return await self.connection.call(name, request, shape, deadline_s, sent)

    async def recover(self) -> None:
        """Waits for the connection, and takes a new lease if the server has dropped this one."""
        try:
            await self.connection.call(
                "Renew", {}, Empty, _RECONNECT_DEADLINE_S, self._metadata, patient=True
            )
        except Gone:
            before = self.granted
            await self.acquire()
            if self.granted.probe_map != before.probe_map:
                raise SetupError(
                    f"{self.connection.address} now weaves the app in another way; run again"
                ) from None
        except DeviceError as error:
            raise DeviceError(
                f"the connection to {self.connection.address} was lost; "
                "check the network, and that `pinchpoint serve` still runs there"
            ) from error

    async def release(self) -> None:
        """If the server cannot be told, the lease expires by itself."""
        self._renewing.close()
        if self._metadata:
            with trio.CancelScope(shield=True), suppress(PinchpointError):
                await self.call("Release", {}, Empty, _RELEASE_DEADLINE_S)

    async def _wait_for_device(self, request: Acquire) -> Acquired:
        give_up, has_said = trio.current_time() + _BUSY_DEADLINE_S, False
        while True:
            try:
                return await self.connection.call("Acquire", request, Acquired, PREPARE_DEADLINE_S)
            except Busy as error:
                if trio.current_time() > give_up:
                    raise DeviceError(f"{error}; try again later") from error
                if not has_said:
                    log.info("%s; waiting up to %d minutes", error, _BUSY_DEADLINE_S // 60)
                has_said = True
            await trio.sleep(_BUSY_PAUSE_S)
