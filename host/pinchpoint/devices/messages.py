"""The messages of `proto/pinchpoint/v1/device.proto` as plain data, which documents each field.

They arrive from inside an untrusted app, so decoding checks every type and index.
"""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from pinchpoint.apk.intent_keys import KeyType
from pinchpoint.gestures import Rect, TouchProfile
from pinchpoint.gestures.kinds import Kind

Key = Literal["back", "menu", "rotate", "leave", "restore", "dark", "font", "resize"]
ExtraType = KeyType

MAX_CHECKPOINTS = 64
CheckpointNumber = Annotated[int, Meta(ge=0, le=MAX_CHECKPOINTS)]

_MAX_CLASS_DEPTH = 64


class Hooks(StrEnum):
    """How the agent learns which handlers ran."""

    AUTO = "auto"
    FRIDA = "frida"
    WOVEN = "woven"
    OFF = "off"


class Roll(Struct, frozen=True):
    dx: int
    dy: int


class Ability(StrEnum):
    """What only some devices can do."""

    INTENTS = "intents"
    FILES = "files"
    REOPEN = "reopen"
    CHECKPOINTS = "checkpoints"
    RESTORE = "restore"
    DARK = "dark"
    FONT = "font"
    RESIZE = "resize"
    REFUSAL = "refusal"
    CLEAR_DATA = "clear data"
    TURN_WHEN_AWAY = "turn when away"
    BACK_SWIPE = "back swipe"
    BACK_IN_TOUCH = "back in touch"
    LIFECYCLE_IN_TOUCH = "lifecycle in touch"
    TOOLS = "tools"
    DETAILS = "details"
    HELD_FINGERS = "held fingers"
    STARTED_INTENTS = "started intents"


class Extra(Struct, frozen=True):
    key: str
    value: str = ""
    type: ExtraType = "string"


class Intent(Struct, frozen=True, omit_defaults=True):
    action: str = ""
    categories: tuple[str, ...] = ()
    data: str = ""
    type: str = ""
    extras: tuple[Extra, ...] = ()
    file: Literal["", "data", "stream", "streams"] = ""
    clears_task: bool = False


class Input(Struct, frozen=True, omit_defaults=True):
    kind: Literal[
        "key",
        "trackball",
        "activity",
        "grant",
        "revoke",
        "intent",
        "notification",
        "shortcut",
        "reopen",
        "refuse",
        "clear_data",
        "turn_when_away",
        "back_swipe",
        "back_swipe_cancelled",
        "details",
    ]
    key_code: int = 0
    rolls: tuple[Roll, ...] = ()
    click: bool = False
    name: str = ""
    intent: Intent | None = None
    checkpoint: CheckpointNumber = 0


class DeviceInfo(Struct, frozen=True):
    name: str
    hooks: Hooks
    api_level: int
    touch: TouchProfile
    pictures_app_only: bool = False
    leaves_views_blank: bool = False
    abilities: tuple[str, ...] = ()


class Handler(Struct, frozen=True):
    class_name: str
    source: Literal["override", "window", "listener", "detector"]
    kinds: tuple[Kind, ...] = ()
    raw_events: bool = False


class Details(Struct, frozen=True, gc=False):
    test_tag: str = ""
    description: str = ""
    focused: bool = False
    scroll_x: float | None = None
    scroll_y: float | None = None
    more: tuple[Literal["above", "below", "left", "right"], ...] = ()
    scale_x: float = 1
    scale_y: float = 1
    translation_x_px: float = 0
    translation_y_px: float = 0
    rotation: float = 0
    alpha: float = 1
    value: float | None = None
    image: Rect | None = None


class View(Struct, frozen=True, gc=False):
    parent: int
    class_name: str
    bounds: Rect
    resource_id: str = ""
    text: str = ""
    enabled: bool = False
    clickable: bool = False
    long_clickable: bool = False
    scrolls_horizontally: bool = False
    scrolls_vertically: bool = False
    input_type: str = ""
    handlers: tuple[Handler, ...] = ()
    hint: str = ""
    list: bool = False
    opaque: bool = False
    virtual: bool = False
    error: str = ""
    max_length: int = 0
    checkable: bool = False
    checked: bool = False
    selected: bool = False
    pressed: bool = False
    hears_mouse: bool = False
    takes_pointers: bool = False
    lambdas: tuple[str, ...] = ()
    details: Details | None = None


class Window(Struct, frozen=True):
    kind: Literal["activity", "dialog", "popup"]
    views: tuple[View, ...]
    owner: str = ""
    has_menu: bool = False
    id: int = 0
    twins: int = 0

    def __post_init__(self) -> None:
        parents = [view.parent for view in self.views]
        if parents[:1] != [-1] or any(not 0 <= p <= i for i, p in enumerate(parents[1:])):
            raise ValueError("the views do not form a tree")


class Entrance(Struct, frozen=True):
    kind: Literal["notification", "shortcut"]
    name: str = ""


class Screen(Struct, frozen=True):
    activity: str = ""
    windows: tuple[Window, ...] = ()
    superclasses: dict[str, str] = {}
    dropped_views: int = 0
    width_px: int = 0
    other_text: tuple[str, ...] = ()
    has_unread_text: bool = False
    entrances: tuple[Entrance, ...] = ()

    def lineage(self, class_name: str) -> tuple[str, ...]:
        """The class, then its superclasses."""
        chain = [class_name]
        while chain[-1] in self.superclasses and len(chain) < _MAX_CLASS_DEPTH:
            chain.append(self.superclasses[chain[-1]])
        return tuple(chain)


class Hit(Struct, frozen=True):
    method: str
    handler_class: str
    view_class: str = ""
    resource_id: str = ""
    kind: Kind | None = None
    calls: int = 1


class FedDetector(Struct, frozen=True):
    view_class: str
    listener: Handler
    resource_id: str = ""


class StackFrame(Struct, frozen=True):
    class_name: str
    method: str
    file: str = ""
    line: int = 0


class Thrown(Struct, frozen=True):
    exception: str
    message: str = ""
    frames: tuple[StackFrame, ...] = ()


class Gap(Struct, frozen=True):
    rule: str
    detail: str = ""


class FailureKind(StrEnum):
    CRASH = "crash"
    ANR = "anr"
    NATIVE = "native"


class Failure(Struct, frozen=True):
    kind: FailureKind
    thread: str
    causes: tuple[Thrown, ...]
    activity: str = ""
    gap: Gap | None = None

    def __post_init__(self) -> None:
        if not self.causes:
            raise ValueError("a failure needs a cause")


class Exit(Struct, frozen=True):
    status: int | None = None
    orderly: bool = False
    frames: tuple[StackFrame, ...] = ()


class Pending(Struct, frozen=True):
    source: str
    due_ms: int = 0


class Delay(Struct, frozen=True):
    source: str
    from_ms: int = 0
    due_ms: int = 0


class LogEntry(Struct, frozen=True):
    time_s: Annotated[float, Meta(ge=0, le=1e10)] = 0
    process: int = 0
    thread: int = 0
    level: Literal["V", "D", "I", "W", "E", "F"] = "I"
    tag: str = ""
    message: str = ""


class Call(Struct, frozen=True):
    method: str
    receiver_class: str = ""
    arguments: tuple[str, ...] = ()
    result: str = ""
    thrown: str = ""
    unfinished: bool = False
    thread: str = ""
    caller: str = ""


class StartedIntent(Struct, frozen=True):
    intent: Intent
    target: str = ""


class Outcome(Struct, frozen=True):
    screen: Screen = Screen()
    hits: tuple[Hit, ...] = ()
    detectors: tuple[FedDetector, ...] = ()
    failure: Failure | None = None
    dropped_hits: int = 0
    exit: Exit | None = None
    pending: tuple[Pending, ...] = ()
    gaps: tuple[Gap, ...] = ()
    log: tuple[LogEntry, ...] = ()
    toasts: tuple[str, ...] = ()
    glimpses: tuple[bytes, ...] = ()
    delays: tuple[Delay, ...] = ()
    permissions: tuple[str, ...] = ()
    follows_back_swipe: bool = False
    asked_other_app: bool = False
    calls: tuple[Call, ...] = ()
    dropped_calls: int = 0
    started: tuple[StartedIntent, ...] = ()
