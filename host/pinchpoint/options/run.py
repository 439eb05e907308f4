"""All the options of a run. Each is a flag, a config key and part of the summary."""

from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Meta

from pinchpoint.options.address import DESKTOP, DeviceAddress
from pinchpoint.options.declaration import Flag, Group
from pinchpoint.options.groups import (
    ON_A_DEVICE,
    Budget,
    Confinement,
    Counting,
    Desktop,
    MonkeyOptions,
    Phone,
    Tracing,
)
from pinchpoint.options.strategies import STRATEGIES, Strategy, strategy_named

_MAX_JOBS = 64

_exploring = partial(Flag, commands=("explore",))
_starting = partial(Flag, commands=("explore", "monkey", "validate", "inspect"))
_analysis = partial(Flag, commands=("explore", "validate"))
_findings = partial(Flag, commands=("explore", "monkey"), panel="Findings")


class Options(Group, frozen=True, kw_only=True):
    strategy: Annotated[
        str,
        _exploring(
            f"{', '.join(each for each in STRATEGIES if each != 'system-monkey')}, or a plugin's.",
            "NAME",
        ),
    ] = "guided"
    plugin: Annotated[
        str | None,
        Flag(
            "A Python file with oracles, rules and strategies of your own.",
            "FILE.py",
            ("explore", "monkey", "replay", "compare"),
            is_path=True,
        ),
    ] = None
    seed: Annotated[int, Flag("Seeds every random choice.", "N")] = 1
    activity: Annotated[
        str | None,
        Flag(
            "Start here instead of at the launcher.",
            "NAME",
            ("explore", "monkey", "validate", "inspect"),
        ),
    ] = None
    link: Annotated[str | None, _starting("Start by opening this deep link.", "URI")] = None
    extra: Annotated[
        tuple[str, ...], _starting("Put this into the intent that starts the app.", "KEY=VALUE")
    ] = ()
    jobs: Annotated[
        Annotated[int, Meta(ge=1, le=_MAX_JOBS)] | None,
        _exploring("Explore on this many devices at once.", "N", shown="one for each --device"),
    ] = None
    device: Annotated[
        str,
        Flag(
            "Where the app runs. `explore` takes several, parted by commas.",
            "desktop|SERIAL|grpc://…",
            (*ON_A_DEVICE, "doctor", "watch", "study"),
        ),
    ] = DESKTOP
    hooks: Annotated[
        Literal["auto", "frida", "woven", "off"],
        Flag(
            "How to see which handlers run.",
            commands=("explore", "monkey", "validate", "doctor", "watch", "inspect"),
            ordered=True,
        ),
    ] = "auto"
    rules: Annotated[
        Literal["refined", "paper"],
        _analysis("Read what the code does, or follow the paper exactly."),
    ] = "refined"
    refine: Annotated[
        bool, _exploring("Add the gestures that the hooks discover.", off="--no-refine")
    ] = True
    lifecycle: Annotated[
        bool, _exploring("Rotate, leave and return to each activity once.", off="--no-lifecycle")
    ] = True
    gesture_map: Annotated[
        str | None, _analysis("Use this map instead of analysing the app.", "FILE", is_path=True)
    ] = None
    gestures: Annotated[
        str | None, _analysis("Recorded gestures to add to the library.", "DIR", is_path=True)
    ] = None
    fail_on: Annotated[
        Literal["confirmed", "any", "glitch"],
        _findings(
            "Which findings give exit code 1. `glitch` adds confirmed glitches.",
            commands=("explore", "monkey", "compare"),
        ),
    ] = "confirmed"
    mapping: Annotated[
        str | None,
        _findings(
            "R8's mapping.txt, to retrace stacks and tell the app's own code exactly.",
            "FILE",
            commands=("explore", "monkey", "validate", "replay"),
            is_path=True,
        ),
    ] = None
    known: Annotated[
        str | None, _findings("Findings that are not to give exit code 1.", "DIR", is_path=True)
    ] = None
    budget: Budget = Budget()
    counting: Counting = Counting()
    desktop: Desktop = Desktop()
    confinement: Confinement = Confinement()
    tracing: Tracing = Tracing()
    phone: Phone = Phone()
    monkey: MonkeyOptions = MonkeyOptions()

    @property
    def address(self) -> DeviceAddress:
        """Of the first device."""
        return DeviceAddress.parse(self.devices[0])

    @property
    def devices(self) -> list[str]:
        return [each.strip() for each in self.device.split(",")]

    @property
    def traits(self) -> Strategy:
        return strategy_named(self.strategy)

    def to_json(self) -> dict[str, Any]:
        """The options alone, without the sections that a config adds."""
        flat = self.to_flat()
        return {key: flat[key] for key in self.declared()}
