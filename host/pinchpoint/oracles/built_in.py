"""The glitches that a run looks for by itself."""

from pinchpoint.oracles.controlled import Controlled
from pinchpoint.oracles.deafness import Unresponsive
from pinchpoint.oracles.doubles import DoneTwice
from pinchpoint.oracles.jumps import Jump
from pinchpoint.oracles.losses import LostState
from pinchpoint.oracles.stuck import StuckAfterCancel, StuckPressed, StuckRefreshing

TITLES = {
    StuckPressed.name: "A view stays pressed",
    StuckAfterCancel.name: "A cancelled touch is not let go",
    StuckRefreshing.name: "A refresh never ends",
    Jump.name: "Content jumps",
    DoneTwice.name: "Quick taps act twice",
    LostState.name: "State is lost",
    Unresponsive.name: "A screen stops answering",
}
"""By the name of each."""


def built_in_glitches() -> list[Controlled]:
    """New ones for each run. Where two find the same fault, the earlier is reported."""
    return [
        *(StuckPressed(), StuckAfterCancel(), StuckRefreshing()),
        *(Jump(), DoneTwice(), LostState(), Unresponsive()),
    ]
