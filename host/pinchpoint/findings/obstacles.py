"""Notices a run that stayed on its first screen for want of something that the device lacks.

An app often survives that: it shows an error, a blank page or a spinner, and nothing dies.
"""

from pinchpoint.devices import Gap
from pinchpoint.explore import State
from pinchpoint.explore.waiting import takes_touches

# A screen, an error dialog over it, and its menu.
_FEW_LAYOUTS = 3
# An app of one screen that ran most of its code was not held up by what it missed.
_LITTLE_COVERAGE = 0.5
_BLANK_VIEWS = {"android.webkit.WebView": "web-content", "android.opengl.GLSurfaceView": "gpu"}
_LARGE_SHARE = 0.5


class Obstacles:
    def __init__(self) -> None:
        self.activity = ""
        """The last that was seen."""
        self._layouts: set[str] = set()
        self._activities: set[str] = set()
        self._refused: dict[str, Gap] = {}
        self._blank: dict[str, Gap] = {}

    def see(self, state: State | None, gaps: tuple[Gap, ...], *, leaves_views_blank: bool) -> None:
        for gap in gaps:
            self._refused.setdefault(gap.rule, gap)
        if state is None or self._got_further():
            return
        self.activity = state.screen.activity
        if takes_touches(state):
            self._layouts.add(state.structure)
            self._activities.add(state.screen.activity)
        if leaves_views_blank:
            self._blank |= {gap.rule: gap for gap in _blank_views(state)}

    def in_the_way(self, coverage: float | None) -> list[Gap]:
        """`coverage` is the share of the app's own instructions that ran."""
        if self._got_further():
            return []
        ran_most = coverage is not None and coverage >= _LITTLE_COVERAGE and bool(self._layouts)
        return list((self._blank | ({} if ran_most else self._refused)).values())

    def _got_further(self) -> bool:
        return len(self._activities) > 1 or len(self._layouts) > _FEW_LAYOUTS


def _blank_views(state: State) -> list[Gap]:
    """Those that fill most of their window, and show nothing on the desktop."""
    return [
        Gap(rule, each.view.class_name)
        for each in state.widgets
        for name, rule in _BLANK_VIEWS.items()
        if name in each.lineage
        and each.window.kind == "activity"
        and each.view.bounds.width * each.view.bounds.height
        >= _LARGE_SHARE * each.window.views[0].bounds.width * each.window.views[0].bounds.height
    ]
