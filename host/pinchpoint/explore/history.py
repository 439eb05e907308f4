"""What the driver did, as strategies, observers and oracles get to see it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from pinchpoint.devices import LogEntry, Outcome, Screen
from pinchpoint.errors import DeviceError
from pinchpoint.explore.actions import Performed, Start, Wait, is_input, turns_the_phone
from pinchpoint.explore.states import State

Purpose = Literal["explore", "back", "replay", "setup"]


@dataclass(frozen=True)
class Step:
    purpose: Purpose
    performed: Performed
    before: State
    after: State | None
    outcome: Outcome
    error: DeviceError | None = None
    """If the device failed, in which case the outcome is empty."""


class Steps(list[Step]):
    """Those of one move. There are none if its view was not on the screen."""

    gained = 0
    """How many pieces of code they ran that had not run before."""


class Scene(NamedTuple):
    """A step or a launch with what followed, be it in exploring or in a replay."""

    outcome: Outcome
    performed: Performed | None = None
    before: Screen = Screen()
    settled: bool = True


class History(list[Step]):
    """Every step since the last clean start.

    After a start from a checkpoint, it begins with the steps that made the checkpoint's data.
    """

    def __init__(
        self,
        launch: Outcome | None = None,
        *,
        hurried_start: bool = False,
        start: Start | None = None,
    ) -> None:
        self.launch = launch or Outcome()
        self.hurried_start = hurried_start
        self.start = start
        self.kept = 0
        """How many of the steps made the data of the last checkpoint."""
        self.gains: dict[int, int] = {}
        """By the number of a step, how many pieces of code it was the first to run."""

    @property
    def scene(self) -> Scene:
        """The latest."""
        if not self:
            return Scene(self.launch, settled=not self.hurried_start)
        last = self[-1]
        return Scene(last.outcome, last.performed, last.before.screen, not last.performed.hurried)

    @property
    def lacks_permissions(self) -> bool:
        return any(is_input(each.performed.action, "refuse", "clear_data") for each in self)

    @property
    def is_sideways(self) -> bool:
        """Whether the phone has been turned, and not turned back."""
        return sum(turns_the_phone(each.performed.action) for each in self) % 2 == 1

    def last_log(self, most: int = 100) -> tuple[LogEntry, ...]:
        outcomes = [self.launch, *(step.outcome for step in self)]
        return tuple(deque((entry for each in outcomes for entry in each.log), most))

    @property
    def met_pending_work(self) -> bool:
        """Whether the last step began while the work of an earlier one was still to come."""
        is_wait = bool(self) and isinstance(self[-1].performed.action, Wait)
        return len(self) > 1 and bool(self[-2].outcome.pending) and not is_wait


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """An app's data, and the steps that make it. The last of them reopens the app."""

    number: int
    launch: Outcome
    steps: tuple[Step, ...]


class Moment(NamedTuple):
    kind: Literal["launch", "step", "last wait"]
    """The waits after a run's last step are in the history, but are no steps of the run."""
    history: History
    state: State | None
    job: int = 0
    """Which of the run's devices it happened on."""


class Observer(Protocol):
    async def see(self, moment: Moment) -> int:
        """Returns how many pieces of code it has seen run that had not run before."""
        return 0

    def device_failed(self, error: DeviceError) -> None:
        return None


def without_detours(history: Sequence[Step]) -> tuple[Performed, ...]:
    """Leaves out every run of steps that came back to the state where it began."""
    path: dict[object, Performed] = {}
    for number, step in enumerate(history):
        filled = sum(1 for each in step.before.widgets if each.is_field and each.view.text)
        cuts_in = number > 0 and history[number - 1].performed.pause_ms > 0
        place = number if step.purpose == "setup" or cuts_in else (step.before.key, filled)
        while place in path:
            path.popitem()
        path[place] = step.performed
    return tuple(path.values())
