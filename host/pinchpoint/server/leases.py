"""Who holds which device, and for how long. A lease is a task that keeps its device open."""

import logging
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar

import trio

from pinchpoint.coverage.probe_map import read_probe_map
from pinchpoint.devices import Device, Hooks
from pinchpoint.devices.grpc.connection import Busy, Gone
from pinchpoint.devices.grpc.messages import Acquire, Acquired, Order, Terms
from pinchpoint.provisioning import Booted, DeviceProvider, OwnersApp
from pinchpoint.provisioning.remote_probes import ProbeSource
from pinchpoint.server.policy import Policy
from pinchpoint.toolchain.cache import sha256_of

log = logging.getLogger(__name__)

T = TypeVar("T")


class Lease:
    def __init__(self, booted: Booted, term_s: float) -> None:
        """Reads the probe map, so make it on a worker thread."""
        self.probe_map = booted.probes.woven.probe_map if booted.probes else None
        self.probes: ProbeSource | None = None
        if booted.probes and self.probe_map:
            self.probes = ProbeSource(booted.probes.folder, read_probe_map(self.probe_map).stamp)
        self._device = booted.device
        self._term_s = term_s
        self._turn = trio.Lock()
        self._call = trio.CancelScope()
        self._waiting = trio.CancelScope()
        self._has_ended = False
        self.freed = trio.Event()
        self.renew()

    def renew(self) -> None:
        """Safe on any thread, so that work on trio's cannot make a lease expire."""
        self._expires = time.monotonic() + self._term_s

    async def use(self, work: Callable[[Device], Awaitable[T]]) -> T:
        """A device takes one call at a time."""
        async with self._turn:
            if not self._has_ended:
                with trio.CancelScope() as self._call:
                    return await work(self._device)
        raise _gone()

    async def release(self) -> None:
        self._waiting.cancel()
        await self.freed.wait()

    async def run_out(self) -> bool:
        """Returns whether it was released, once no call is using the device."""
        try:
            with self._waiting:
                while (left_s := self._expires - time.monotonic()) > 0:  # noqa: ASYNC110
                    await trio.sleep(left_s)
            return self._waiting.cancelled_caught
        finally:
            self._has_ended = True
            self._call.cancel()
            with trio.CancelScope(shield=True):
                await self._turn.acquire()
            self._turn.release()


class Leases:
    def __init__(self, policy: Policy, term_s: float, nursery: trio.Nursery) -> None:
        self._policy = policy
        self._term_s = term_s
        self._nursery = nursery
        self._held: dict[str, Lease] = {}
        self._in_use: Counter[str] = Counter()
        self._preparing = trio.CapacityLimiter(policy.desktops)

    def renewed(self, key: str) -> Lease:
        if (lease := self._held.get(key)) is None:
            raise _gone()
        lease.renew()
        return lease

    async def prepare(self, order: Order) -> Terms:
        try:
            async with self._preparing, self._policy.prepared(order) as devices:
                return _terms(devices)
        except OwnersApp:
            options = self._policy.options_for(order)
            if not self._in_use[options.device]:
                raise
            # The phone's holder may be installing that app just now. Acquire looks again.
            hooks = Hooks.FRIDA if options.hooks == "auto" else Hooks(options.hooks)
            return Terms(hooks, "on the phone", reads_more_options=True)

    async def acquire(self, request: Acquire) -> Acquired:
        granted: Acquired = await self._nursery.start(self._hold, request)
        return granted

    async def _hold(self, request: Acquire, *, task_status: trio.TaskStatus[Acquired]) -> None:
        name, key = self._policy.options_for(request.order).device, secrets.token_urlsafe()
        try:
            with self._claim(name):
                async with self._boot(request) as (devices, booted):
                    lease = await trio.to_thread.run_sync(Lease, booted, self._term_s)
                    digest = sha256_of(lease.probe_map) if lease.probe_map else None
                    term_ms, traced = round(self._term_s * 1000), tuple(sorted(booted.traced))
                    granted = Acquired(key, term_ms, _terms(devices), digest, traced)
                    self._held[key] = lease
                    log.info("Lent %s", name)
                    task_status.started(granted)
                    ending = "was released" if await lease.run_out() else "expired"
            log.info("The lease of %s %s", name, ending)
        except Exception as error:
            if key not in self._held:
                raise
            # Nobody waits for this error, and the other leases must go on.
            log.warning("The lease of %s ended badly: %s", name, error)
        finally:
            if ended := self._held.pop(key, None):
                ended.freed.set()

    @contextmanager
    def _claim(self, name: str) -> Iterator[None]:
        if self._in_use[name] >= self._policy.capacity(name):
            raise Busy(f"{name} is in use")
        self._in_use[name] += 1
        try:
            yield
        finally:
            self._in_use[name] -= 1

    @asynccontextmanager
    async def _boot(self, request: Acquire) -> AsyncIterator[tuple[DeviceProvider, Booted]]:
        async with self._policy.prepared(request.order) as devices:
            if request.without_hooks:
                async with devices.without_hooks() as device:
                    yield devices, Booted(device)
            else:
                async with devices.with_hooks() as booted:
                    yield devices, booted


def _terms(devices: DeviceProvider) -> Terms:
    return Terms(devices.hooks, devices.clean_start, reads_more_options=True)


def _gone() -> Gone:
    return Gone("the lease has ended")
