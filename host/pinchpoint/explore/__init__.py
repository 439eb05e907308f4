"""Exploring an app through the Device protocol: states, strategies and backtracking."""

from pinchpoint.explore.actions import Action, Performed, Press, Touch, Wait, perform_again
from pinchpoint.explore.dfs import explore_depth_first
from pinchpoint.explore.driver import Driver, Observer, Purpose, Step, StepsSpent
from pinchpoint.explore.relevance import Relevance
from pinchpoint.explore.states import State
from pinchpoint.explore.tally import Tally
from pinchpoint.explore.widgets import ViewRef

__all__ = [
    "Action",
    "Driver",
    "Observer",
    "Performed",
    "Press",
    "Purpose",
    "Relevance",
    "State",
    "Step",
    "StepsSpent",
    "Tally",
    "Touch",
    "ViewRef",
    "Wait",
    "explore_depth_first",
    "perform_again",
]
