"""Exploring an app through the Device protocol: states, strategies and backtracking."""

from pinchpoint.explore.actions import (
    TAP,
    Action,
    BlindTouch,
    Performed,
    Press,
    Send,
    Start,
    Touch,
    Type,
    Wait,
    fitted,
    perform_again,
)
from pinchpoint.explore.allowance import Allowance, StepsSpent, TimeSpent
from pinchpoint.explore.dfs import explore_depth_first
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.guided import Campaign
from pinchpoint.explore.history import (
    History,
    Moment,
    Observer,
    Purpose,
    Scene,
    Step,
    without_detours,
)
from pinchpoint.explore.offers import Offers
from pinchpoint.explore.relevance import Relevance
from pinchpoint.explore.seeking import seek
from pinchpoint.explore.states import State, state_of
from pinchpoint.explore.tally import Tally
from pinchpoint.explore.widgets import ViewRef, Widget, find

__all__ = [
    "TAP",
    "Action",
    "Allowance",
    "BlindTouch",
    "Campaign",
    "Driver",
    "History",
    "Moment",
    "Observer",
    "Offers",
    "Performed",
    "Press",
    "Purpose",
    "Relevance",
    "Scene",
    "Send",
    "Start",
    "State",
    "Step",
    "StepsSpent",
    "Tally",
    "TimeSpent",
    "Touch",
    "Type",
    "ViewRef",
    "Wait",
    "Widget",
    "explore_depth_first",
    "find",
    "fitted",
    "perform_again",
    "seek",
    "state_of",
    "without_detours",
]
