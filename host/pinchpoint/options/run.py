"""The options of a run. Each is a flag of `explore`, a config key and part of the summary."""

import re
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta, Struct

from pinchpoint.errors import InputError
from pinchpoint.options.monkey_mix import DEFAULT_SHARES, Category, shares_from

Strategy = Literal["dfs-rg", "dfs", "dfs-eg", "guided", "monkey", "system-monkey"]
_Percent = Annotated[int, Meta(ge=0, le=100)] | None

_SECONDS_PER_UNIT = {"s": 1, "m": 60, "h": 3600, "": 1}


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    strategy: Strategy = "dfs-rg"
    seed: int = 1
    max_steps: Annotated[int, Meta(ge=1)] | None = None
    time: str | float | None = None
    plateau: str | float | None = None
    activity: str | None = None
    device: str = "desktop"
    hooks: Literal["auto", "frida", "woven", "off"] = "auto"
    rules: Literal["refined", "paper"] = "refined"
    refine: bool = True
    lifecycle: bool = True
    gesture_map: str | None = None
    triage_time: str | float = "5m"
    fail_on: Literal["confirmed", "any"] = "confirmed"
    probes: bool = True
    own: tuple[str, ...] = ()
    library: tuple[str, ...] = ()
    sandbox: bool = True
    allow_network: bool = False
    data: str | None = None
    screen: str | None = None
    locale: str | None = None
    api_level: int | None = None
    gestures: str | None = None
    mapping: str | None = None
    known: str | None = None
    attach: bool = False
    trace: tuple[str, ...] = ()
    frida_server: str | None = None
    gadget: str | None = None
    reset_app: bool = False
    # The rest are Monkey's, and other strategies ignore them.
    count: Annotated[int, Meta(ge=1, lt=2**31)] | None = None
    throttle: Annotated[int, Meta(ge=0, le=60_000)] = 0
    randomize_throttle: bool = False
    ignore_crashes: bool = True
    ignore_timeouts: bool = True
    pct_touch: _Percent = None
    pct_motion: _Percent = None
    pct_pinchzoom: _Percent = None
    pct_trackball: _Percent = None
    pct_rotation: _Percent = None
    pct_permission: _Percent = None
    pct_nav: _Percent = None
    pct_majornav: _Percent = None
    pct_syskeys: _Percent = None
    pct_appswitch: _Percent = None
    pct_flip: _Percent = None
    pct_anyevent: _Percent = None

    def __post_init__(self) -> None:
        if self.time is not None and seconds_in(self.time, "time") == 0:
            raise ValueError("the time to explore must be more than 0")
        if self.plateau is not None and seconds_in(self.plateau, "plateau") == 0:
            raise ValueError("the plateau must be longer than 0")
        seconds_in(self.triage_time, "triage_time")
        shares_from(self.given_shares)

    @property
    def is_monkey(self) -> bool:
        return self.strategy in ("monkey", "system-monkey")

    @property
    def is_script(self) -> bool:
        """No flag can choose this strategy: the Python API puts it in."""
        return str(self.strategy) == "script"

    @property
    def given_shares(self) -> dict[Category, int]:
        shares = {category: getattr(self, f"pct_{category}") for category in DEFAULT_SHARES}
        return {category: share for category, share in shares.items() if share is not None}

    def overridden(self, given: dict[str, Any]) -> Self:
        """These options, with those of `given` that are not None in their place."""
        chosen = {key: value for key, value in given.items() if value is not None}
        try:
            return msgspec.convert(msgspec.to_builtins(self) | chosen, type(self))
        except msgspec.ValidationError as error:
            cause = str(error).replace("`$.", "`")
            raise InputError(f"{cause}; see pinchpoint explore --help") from error

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in Options.__struct_fields__}


def seconds_in(duration: str | float, key: str = "") -> float:
    """`90s`, `5m`, `1h`, or a number of seconds."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?([smh]?)", str(duration).strip().lower())
    if match is None:
        where = f", in `{key}`" if key else ""
        raise ValueError(f"{duration!r} is not a time such as 90s, 5m or 1h{where}")
    return float(match[1]) * _SECONDS_PER_UNIT[match[2]]
