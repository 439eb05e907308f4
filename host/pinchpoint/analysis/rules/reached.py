"""Claims that follow from merely reaching a call: hazards, and gestures such as drag and drop."""

import re

from pinchpoint.analysis.behaviour.touches import Run
from pinchpoint.analysis.behaviour.values import SUPERCLASS_RESULT
from pinchpoint.analysis.claims import Claims
from pinchpoint.analysis.knowledge import knowledge
from pinchpoint.analysis.terms import Category, Hazard, Rules

_LIST_POSITIONS = re.compile(
    r"pointTo(Position|RowId)|getPositionForView|findChildViewUnder|getChild(Adapter|Layout)?Position"
    r"|get(Binding|Absolute)?AdapterPosition|getLayoutPosition"
)
_HAZARD_RULES = {
    Hazard.POINTER_INDEX: "it reads a pointer by its index",
    Hazard.HISTORY: "it reads an event's history",
    Hazard.STORED_POINTER_ID: "it keeps a pointer's id between events",
}


def reached_claims(run: Run, rules: Rules) -> Claims:
    claims = Claims()
    for hazard, site in run.hazards.items():
        claims.add(Category.CUSTOM, hazard, site.frame.method, _HAZARD_RULES[hazard])
    for call in run.calls:
        name, method = call.instruction.operand.name, call.frame.method
        if _LIST_POSITIONS.fullmatch(name):
            claims.add(Category.CUSTOM, Hazard.LIST_POSITION, method, f"it calls {name}")
        if (kind := knowledge().reached.get(name)) and rules is Rules.REFINED:
            claims.add(Category.BUILT_IN, kind, method, f"it calls {name}")
    for site, value in run.returns:
        takes_over = value.constant not in (0, SUPERCLASS_RESULT.constant)
        if takes_over and site.frame.method.ref.name == "onInterceptTouchEvent":
            rule = "it can take a gesture from its children"
            claims.add(Category.CUSTOM, Hazard.INTERCEPTS, site.frame.method, rule)
    return claims
