"""The abstract touches that handlers are run on, and the record of each run."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from pinchpoint.analysis.behaviour.values import Constant, Tag, Value
from pinchpoint.analysis.terms import Hazard
from pinchpoint.analysis.tracing import Site
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.dex import FieldRef, MethodRef
from pinchpoint.apk.program import Method


class Action(IntEnum):
    DOWN = 0
    UP = 1
    MOVE = 2
    POINTER_DOWN = 5
    POINTER_UP = 6


class Event(NamedTuple):
    """None stands for any value, so that every branch on it is taken."""

    action: Action | None = None
    pointers: int | None = None

    @property
    def pointer_index(self) -> int | None:
        if self.action is None or self.pointers is None:
            return None
        return self.pointers - 1 if self.action >= Action.POINTER_DOWN else 0


class Touch(NamedTuple):
    events: tuple[Event, ...]
    still: bool = False
    held: bool | None = None
    """Whether it lasts longer than any threshold. None leaves that open."""
    soon_after_a_tap: bool = False
    may_be_detected: bool = False
    """Whether a `GestureDetector` may answer true. What follows from that is its gesture's."""


_DOWN, _MOVE, _UP = (Event(action, 1) for action in (Action.DOWN, Action.MOVE, Action.UP))


def _with_fingers(count: int) -> Touch:
    landing = (Event(Action.POINTER_DOWN, n) for n in range(2, count + 1))
    return Touch((_DOWN, *landing, Event(Action.MOVE, count), Event(Action.POINTER_UP, count)))


ANYTHING = Touch((Event(),), may_be_detected=True)
UNDETECTED = Touch((Event(),))
SWIPE = Touch((_DOWN, _MOVE, _UP))
QUICK_SWIPE = SWIPE._replace(held=False)
TAP = Touch((_DOWN, _UP), still=True, held=False)
SECOND_TAP = TAP._replace(soon_after_a_tap=True)
HOLD = Touch(SWIPE.events, still=True, held=True)
BRIEF_HOLD = HOLD._replace(held=False)
TWO_FINGERS = _with_fingers(2)
THREE_FINGERS = _with_fingers(3)


class Does(Enum):
    """What an effect amounts to."""

    ACT = auto()
    STORE = auto()
    """It counts if code outside the handler reads the field."""
    COLLECT = auto()
    """A store that adds to a list or a path."""
    REDRAW = auto()
    """Refreshing, settling or feedback, which goes with a gesture but does not show one."""
    LOG = auto()
    SCHEDULE = auto()
    CANCEL = auto()
    MOVE_VIEW = auto()
    ESCAPE = auto()
    """The event goes where we cannot follow."""


class Effect(NamedTuple):
    does: Does
    site: Site
    event: Event
    tags: int
    conditions: int
    field: FieldRef | None = None
    constants: tuple[Constant | None, ...] = ()

    @property
    def sources(self) -> int:
        return self.tags | self.conditions

    @property
    def called(self) -> MethodRef | None:
        operand = self.site.instruction.operand
        return operand if isinstance(operand, MethodRef) else None

    @property
    def identity(self) -> object:
        """Equal for the same effect in two runs. R8 merges calls that differ in a literal."""
        flow, at = self.site.frame.flow, self.site.at
        literals = [
            constant
            for source, constant in enumerate(self.constants if self.does is Does.ACT else ())
            if not isinstance(constant, int)
            or all(d >= 0 and flow.instructions[d].op is Op.CONST for d in flow.roots(at, source))
        ]
        return self.site, tuple(filter(None, literals))


@dataclass
class Run:
    """What happened when a component's handlers were given one touch."""

    effects: list[Effect] = field(default_factory=list)
    calls: dict[Site, None] = field(default_factory=dict)
    """Every call that was reached, in order."""
    unread: set[Site] = field(default_factory=set)
    """The calls into the app that stand for whatever their code does."""
    fed_detectors: dict[Site, None] = field(default_factory=dict)
    feedings: set[tuple[Site, Event]] = field(default_factory=set)
    """Which events each of those calls was given."""
    fed_helpers: dict[Site, None] = field(default_factory=dict)
    hazards: dict[Hazard, Site] = field(default_factory=dict)
    methods: set[Method] = field(default_factory=set)
    stores: list[tuple[Event, FieldRef, Value]] = field(default_factory=list)
    loads: set[tuple[Event, FieldRef]] = field(default_factory=set)
    returns: list[tuple[Site, Value]] = field(default_factory=list)
    seen: int = 0
    """The tags of everything that was read from an event, a clock or a velocity tracker."""
    deferred: set[str] = field(default_factory=set)
    """The handlers of a framework or library superclass that were given the event."""
    counts_further: bool = False
    """Whether one more pointer could have changed a branch."""
    tested: int = 0
    """The tags of everything that was branched on."""

    @property
    def reads_coordinates(self) -> bool:
        return bool(self.seen & Tag.POSITION)
