"""The passes that make a gesture map, and their order."""

import logging
from collections.abc import Sequence
from pathlib import Path

from pinchpoint.analysis.callbacks import HOOKED, implementations_of
from pinchpoint.analysis.gesture_map import GestureMap, Skipped
from pinchpoint.analysis.original_names import with_original_name
from pinchpoint.analysis.passes.blind_spots import warn_of_blind_spots
from pinchpoint.analysis.passes.compose import examine_compose
from pinchpoint.analysis.passes.context import Context
from pinchpoint.analysis.passes.loose_detectors import examine_loose_detectors
from pinchpoint.analysis.passes.overrides import apply_overrides
from pinchpoint.analysis.passes.recycler_views import (
    examine_item_touch_helpers,
    examine_item_touch_listeners,
    examine_renamed_scroll_listeners,
)
from pinchpoint.analysis.passes.registrations import examine_registrations
from pinchpoint.analysis.passes.touch_listeners import examine_touch_listeners
from pinchpoint.analysis.passes.views_and_windows import examine_views_and_windows
from pinchpoint.analysis.terms import Rules
from pinchpoint.apk import App
from pinchpoint.apk.mapping import read_mapping
from pinchpoint.apk.ownership import without_cycle_collection
from pinchpoint.apk.program import Program, Reader
from pinchpoint.config import Override

log = logging.getLogger(__name__)

_PASSES = (
    examine_views_and_windows,
    examine_touch_listeners,
    examine_item_touch_listeners,
    # After the passes above, which note the detectors that they have accounted for.
    examine_loose_detectors,
    examine_item_touch_helpers,
    examine_registrations,
    examine_renamed_scroll_listeners,
    examine_compose,
    apply_overrides,
    warn_of_blind_spots,
)


def analyze_app(
    app: App,
    rules: Rules = Rules.REFINED,
    overrides: Sequence[Override] = (),
    read: Reader = Program,
    mapping: str | Path | None = None,
) -> GestureMap:
    """Which gestures each of the app's components handles. Warnings are logged too."""
    with without_cycle_collection():
        context = Context(app, rules, overrides, read, mapping)
        for each in _PASSES:
            context.current_pass = each.__name__
            each(context)
    program = context.program
    handlers = (method for each in HOOKED for method in implementations_of(program, each))
    skipped = [Skipped(str(ref), "decoding", cause) for ref, cause in program.unreadable.items()]
    skipped += context.skipped
    if skipped:
        context.warnings.append(
            f"analysis skipped {len(skipped)} of this app's methods; --json lists them"
        )
    for warning in context.warnings:
        log.warning("%s", warning)
    components = context.ledger.components(context.known.is_library)
    if mapping is not None:
        names = read_mapping(Path(mapping), program.classes)
        components = tuple(with_original_name(each, names) for each in components)
    return GestureMap(
        package=app.package,
        rules=rules,
        components=components,
        overrides=tuple(overrides),
        warnings=tuple(context.warnings),
        skipped=tuple(skipped),
        examined=frozenset(context.examined),
        examined_listeners=frozenset(context.examined_listeners),
        handler_methods=frozenset(map(str, handlers)),
        libraries=context.libraries,
    )
