"""The groups of options. Code that needs one of a group is given the whole."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from pinchpoint.options.declaration import Command, Flag, Group
from pinchpoint.options.durations import seconds_in
from pinchpoint.options.monkey_mix import DEFAULT_SHARES, Category, shares_from

ON_A_DEVICE: tuple[Command, ...] = ("explore", "monkey", "validate", "replay", "inspect")

_Percent = Annotated[int, Meta(ge=0, le=100)] | None

_budget = partial(Flag, metavar="90s|5m|1h", panel="Budget")
_counting = partial(Flag, commands=("explore",), panel="Coverage", ordered=True)
_desktop = partial(Flag, commands=ON_A_DEVICE, panel="Desktop device", ordered=True)
_phone = partial(Flag, commands=(*ON_A_DEVICE, "watch"), panel="Phone", ordered=True)
_frida_file = partial(
    Flag,
    metavar="FILE",
    commands=("explore", "monkey", "validate", "watch", "inspect", "doctor", "serve"),
    panel="Phone",
    is_path=True,
)
_tracing = partial(
    Flag, commands=("explore", "monkey", "validate", "watch", "inspect"), panel="Tracing"
)
_monkey = partial(Flag, commands=("monkey",))
_share = partial(_monkey, metavar="PERCENT", panel="Event mix")


class Budget(Group, frozen=True, kw_only=True):
    max_steps: Annotated[
        Annotated[int, Meta(ge=1)] | None,
        _budget("Stop after this many steps.", metavar="N", commands=("explore", "validate")),
    ] = None
    time: Annotated[
        str | float | None,
        _budget(
            "Stop exploring after this long.",
            commands=("explore", "monkey", "validate", "watch", "inspect"),
        ),
    ] = None
    plateau: Annotated[
        str | float | None,
        _budget("Stop once coverage has not grown for this long.", commands=("explore", "monkey")),
    ] = None
    triage_time: Annotated[
        str | float,
        _budget(
            "Time for confirming findings.",
            commands=("explore", "monkey", "validate", "study", "compare"),
        ),
    ] = "5m"

    def __post_init__(self) -> None:
        if self.time is not None and seconds_in(self.time, "time") == 0:
            raise ValueError("the time to explore must be more than 0")
        if self.plateau is not None and seconds_in(self.plateau, "plateau") == 0:
            raise ValueError("the plateau must be longer than 0")
        seconds_in(self.triage_time, "triage_time")


class Counting(Group, frozen=True, kw_only=True):
    """How coverage is measured."""

    probes: Annotated[
        bool,
        _counting(
            "Weave in probes that measure coverage.",
            off="--no-probes",
            commands=("explore", "monkey"),
        ),
    ] = True
    own: Annotated[
        tuple[str, ...], _counting("Count these classes as the app's own.", "PATTERN")
    ] = ()
    library: Annotated[
        tuple[str, ...], _counting("Count these classes as libraries.", "PATTERN")
    ] = ()


class Desktop(Group, frozen=True, kw_only=True):
    """What the desktop device is like. A replay file stores these, so none may grant any trust."""

    screen: Annotated[
        str | None, _desktop("The desktop's screen, in pixels.", "WxH@DPI", shown="824x1784@320")
    ] = None
    locale: Annotated[str | None, _desktop("The desktop's language.", "TAG", shown="en-US")] = None
    font_scale: Annotated[
        float | None, _desktop("The device's text size, as a factor.", "0.5..3", shown="1")
    ] = None
    dark: Annotated[bool, _desktop("Start the device in dark mode.", off="--light")] = False
    api_level: Annotated[
        int | None,
        _desktop(
            "The desktop's Android version.",
            "26..36",
            shown="35, or 36 for an app that targets it",
            commands=(*ON_A_DEVICE, "doctor"),
        ),
    ] = None
    data: Annotated[
        str | None,
        _desktop("Files, preferences and media for every clean start.", "DIR", is_path=True),
    ] = None


class Confinement(Group, frozen=True, kw_only=True):
    """How far the desktop device trusts the app."""

    sandbox: Annotated[
        bool,
        _desktop(
            "Confine the app. Turn off only for one that you trust.",
            off="--no-sandbox",
            commands=(*ON_A_DEVICE, "doctor", "compare"),
            ordered=False,
        ),
    ] = True
    allow_network: Annotated[
        bool,
        _desktop(
            "Let the app reach the network.", off="--no-network", commands=(*ON_A_DEVICE, "compare")
        ),
    ] = False


class Tracing(Group, frozen=True, kw_only=True):
    trace: Annotated[
        tuple[str, ...],
        _tracing(
            "Record each call of these packages, classes or methods.", "PATTERN", ordered=True
        ),
    ] = ()
    script: Annotated[
        str | None,
        _tracing("A Frida script of your own, for every launch.", "FILE.js", is_path=True),
    ] = None


class Phone(Group, frozen=True, kw_only=True):
    attach: Annotated[bool, _phone("Join the running app with its data, and never restart it.")] = (
        False
    )
    frida_server: Annotated[
        str | None, _frida_file("A frida-server to start on a rooted phone.")
    ] = None
    gadget: Annotated[
        str | None, _frida_file("Frida's gadget, for a debuggable app on any phone.")
    ] = None
    reset_app: Annotated[
        bool,
        _phone(
            "Erase the data of an app that the phone has, and test it.",
            commands=(*ON_A_DEVICE, "watch", "study"),
        ),
    ] = False


class MonkeyOptions(Group, frozen=True, kw_only=True):
    """Other strategies ignore them."""

    # The `monkey` command takes this one as an argument.
    count: Annotated[
        Annotated[int, Meta(ge=1, lt=2**31)] | None,
        Flag("Low-level events: a tap takes two.", "COUNT", commands=()),
    ] = None
    throttle: Annotated[
        int, Meta(ge=0, le=60_000), _monkey("Pause after each tap, stroke, click or key.", "MS")
    ] = 0
    randomize_throttle: Annotated[bool, _monkey("Pause for a random part of that.")] = False
    ignore_crashes: Annotated[bool, _monkey("Go on after a crash. It is still reported.")] = True
    ignore_timeouts: Annotated[bool, _monkey("Go on after an ANR. It is still reported.")] = True
    pct_touch: Annotated[_Percent, _share("Taps.")] = None
    pct_motion: Annotated[_Percent, _share("Drags.")] = None
    pct_pinchzoom: Annotated[_Percent, _share("Two-finger strokes.")] = None
    pct_trackball: Annotated[_Percent, _share("Trackball moves.")] = None
    pct_rotation: Annotated[_Percent, _share("Turns of the screen.")] = None
    pct_permission: Annotated[_Percent, _share("Grants and revocations.")] = None
    pct_nav: Annotated[_Percent, _share("D-pad arrows.")] = None
    pct_majornav: Annotated[_Percent, _share("Menu and D-pad centre.")] = None
    pct_syskeys: Annotated[_Percent, _share("Home, Back, Call and volume.")] = None
    pct_appswitch: Annotated[_Percent, _share("Launches of a launcher activity.")] = None
    pct_flip: Annotated[_Percent, _share("Keyboard flips.")] = None
    pct_anyevent: Annotated[_Percent, _share("Any other key.")] = None

    def __post_init__(self) -> None:
        shares_from(self.given_shares)

    @property
    def given_shares(self) -> dict[Category, int]:
        shares = {category: getattr(self, f"pct_{category}") for category in DEFAULT_SHARES}
        return {category: share for category, share in shares.items() if share is not None}
