"""The strategies: how each walks, and which gestures it is offered."""

from typing import Literal, NamedTuple

Offered = Literal["taps", "relevant", "all"]
Walk = Literal["depth first", "guided", "monkey", "system monkey", "script"]


class Strategy(NamedTuple):
    walk: Walk
    offered: Offered = "relevant"
    ends_because: str = "nothing was left to try"
    """When it stops within its budget."""

    @property
    def is_blind(self) -> bool:
        """It does not look at the screen, so it never runs out of things to try."""
        return self.walk in ("monkey", "system monkey")

    @property
    def is_ours(self) -> bool:
        """Whether the explorer chooses its steps, and so may add waits to them."""
        return self.walk in ("depth first", "guided")

    @property
    def sends_its_own_steps(self) -> bool:
        """We hear of them only when the screen has moved on."""
        return self.walk == "system monkey"


STRATEGIES = {
    "dfs-rg": Strategy("depth first"),
    "dfs": Strategy("depth first", "taps"),
    "dfs-eg": Strategy("depth first", "all"),
    "guided": Strategy("guided"),
    "monkey": Strategy("monkey", ends_because="the app failed"),
    "system-monkey": Strategy("system monkey", ends_because="the app failed"),
}
SCRIPT = Strategy("script", ends_because="the script ended")
"""Any other name is that of a user's function."""


def strategy_named(name: str) -> Strategy:
    return STRATEGIES.get(name, SCRIPT)
