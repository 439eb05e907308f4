"""What a run has done and seen, counted from its steps."""

from collections import Counter, defaultdict

from pinchpoint.analysis import GestureMap
from pinchpoint.devices import Hit
from pinchpoint.explore.actions import BlindTouch, Touch, Type
from pinchpoint.explore.history import Step
from pinchpoint.explore.states import State
from pinchpoint.explore.waiting import takes_touches
from pinchpoint.gestures.kinds import Kind


class Tally:
    def __init__(self, gesture_map: GestureMap) -> None:
        self._registrars = {
            listener: component.name
            for component in gesture_map.components
            for listener in component.listeners
        }
        self._libraries = gesture_map.libraries
        self.steps = 0
        self.new_steps = 0
        self.touches = 0
        """Those of the strategy's own that met a screen which takes touches."""
        self.launches = 0
        self.dropped_hits = 0
        self.dropped_views = 0
        """The most views that were left out of one screen."""
        self.states: set[str] = set()
        self.activities: set[str] = set()
        self.gestures = Counter[Kind]()
        self.methods: set[str] = set()
        """The hooked methods that ran."""
        self.entered: dict[str, set[Kind]] = defaultdict(set)
        """By component, the gestures during which a hook saw its handler run."""
        self.confirmed: dict[str, set[Kind]] = defaultdict(set)
        """By component, the gestures that a listener's or detector's callback proved."""

    def add_launch(self, state: State | None) -> None:
        self.launches += 1
        self._add_state(state)

    def add_step(self, step: Step) -> None:
        self.steps += 1
        self.new_steps += step.purpose == "explore"
        self.dropped_hits += step.outcome.dropped_hits
        self._add_state(step.after)
        action = step.performed.action
        if isinstance(action, Touch | BlindTouch):
            self.gestures[action.gesture.kind] += 1
        if isinstance(action, Touch | BlindTouch | Type) and step.purpose != "setup":
            self.touches += takes_touches(step.before)
        for hit in step.outcome.hits:
            self.methods.add(hit.method)
            if isinstance(action, Touch | BlindTouch):
                self.entered[self.component_of(hit)].add(action.gesture.kind)
                if hit.kind == action.gesture.kind:
                    self.confirmed[self.component_of(hit)].add(action.gesture.kind)

    def component_of(self, hit: Hit) -> str:
        """Named as in the gesture map: the view, or for a stock view whoever set its listener."""
        if hit.view_class and not self._libraries.is_library(hit.view_class):
            return hit.view_class
        return self._registrars.get(hit.handler_class, hit.handler_class)

    def _add_state(self, state: State | None) -> None:
        if state is not None:
            self.dropped_views = max(self.dropped_views, state.screen.dropped_views)
            self.states.add(state.key)
            self.activities.add(state.screen.activity)
