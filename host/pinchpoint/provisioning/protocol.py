"""What a run needs from any kind of device."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, runtime_checkable

from pinchpoint.coverage import Woven
from pinchpoint.devices import Device, Hooks
from pinchpoint.devices.hooking import UserScript
from pinchpoint.errors import InputError


class OwnersApp(InputError):
    """The phone had the app already, and no flag allows sending it input."""


@dataclass(frozen=True)
class ProbeFiles:
    woven: Woven
    folder: Path
    """A local folder whose probe files are up to date whenever the device has answered."""


@dataclass(frozen=True)
class Booted:
    device: Device
    probes: ProbeFiles | None = None
    traced: frozenset[str] = frozenset()
    """Without probes: the methods that are hooked for coverage, and so come back as hits."""
    script: UserScript | None = None
    peers: Path | None = None
    """Devices that have the same one can start from each other's checkpoints."""


class DeviceProvider(Protocol):
    """Opens the devices of one run. Making it checks the options and touches nothing."""

    hooks: Hooks
    """The engine that will be tried, and after `with_hooks` the one at work."""

    @property
    def clean_start(self) -> str:
        """How `without_hooks` confirms a finding, in words that follow "replayed"."""

    def prepare(self) -> None:
        """The slow work that needs no running device, such as weaving."""

    def with_hooks(self) -> AbstractAsyncContextManager[Booted]: ...

    def without_hooks(self) -> AbstractAsyncContextManager[Device]: ...


@runtime_checkable
class PreparesAhead(Protocol):
    """A provider that can prepare the app while other work goes on, its own boot included."""

    def begin_preparing(self) -> None:
        """After this, `prepare` leaves it to `with_hooks` to wait for the app, or to fail."""

    def stop_preparing(self) -> None:
        """Ends what `begin_preparing` has started, unless that is over."""
