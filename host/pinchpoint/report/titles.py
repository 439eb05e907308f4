"""A title for each screen, which tells it from the other screens of its activity."""

from collections import Counter
from collections.abc import Mapping

from pinchpoint.report.text import simple_name
from pinchpoint.runs.records import ScreenRecord

_MAX_TEXTS = 3
_MAX_CHARS = 40
# The descriptions of icons that nearly every screen has.
_COMMONPLACE = {"back", "navigate up", "more options"}


def titles(
    activities: Mapping[str, str], parents: Mapping[str, str], records: Mapping[str, ScreenRecord]
) -> dict[str, str]:
    """By state. An activity's first screen has its name, and the others what is new on them."""
    named: set[str] = set()
    taken = Counter[str]()
    found = {}
    for state, activity in activities.items():
        title = simple_name(activity)
        if activity in named:
            texts, before = _texts(records.get(state)), _texts(records.get(parents.get(state, "")))
            new = [each for each in texts if each not in before]
            title = _joined(new or texts) or title
        named.add(activity)
        taken[title] += 1
        found[state] = title if taken[title] == 1 else f"{title} ({taken[title]})"
    return found


def _joined(texts: list[str]) -> str:
    """As many as fit, or the beginning of the first."""
    for count in range(_MAX_TEXTS, 0, -1):
        if len(title := " · ".join(texts[:count])) <= _MAX_CHARS:
            return title
    return f"{title[: _MAX_CHARS - 1].rstrip()}…"


def _texts(record: ScreenRecord | None) -> list[str]:
    """Those with a letter in them, from the top down."""
    placed = sorted(record.texts, key=lambda each: (each[0][1], each[0][0])) if record else []
    texts = dict.fromkeys(" ".join(text.split()) for _, text in placed)
    return [t for t in texts if any(map(str.isalpha, t)) and t.lower() not in _COMMONPLACE]
