"""What the app's fields hold during one touch. All objects of a class share their fields."""

from collections.abc import Mapping

from pinchpoint.analysis.behaviour.values import UNKNOWN, Tag, Value, join
from pinchpoint.apk.dex import FieldRef


class Heap:
    def __init__(self, stored: Mapping[FieldRef, Value], keeps_constants: bool) -> None:
        """One MOVE stands for many, so a touch that moves must not keep constants."""
        self._fields = dict(stored)
        self._keeps_constants = keeps_constants
        self._written: set[FieldRef] = set()
        self.trackers: set[str] = set()
        """The classes that have stored a position, as an app's own detectors do."""

    def load(self, field: FieldRef) -> Value:
        return self._fields.get(field, UNKNOWN)

    def store(self, field: FieldRef, value: Value, replaces: bool) -> None:
        before = self.load(field)
        is_reset = before.tags & Tag.STILL and before.constant == value.constant
        if replaces and not is_reset and not value.tags & Tag.POINTER_ID:
            self._fields[field] = value
        else:
            # The last touch's value may survive, but code that stores a time then uses the new one.
            fresher = before._replace(tags=before.tags & ~Tag.LAST_TOUCH)
            self._fields[field] = join(fresher, value)
        self._written.add(field)
        if value.tags & Tag.POSITION:
            self.trackers.add(field.owner)

    def end_event(self) -> None:
        for field in self._written:
            value = self._fields[field]
            # An id still says whose it is. A position is now just one that came before.
            forgotten = Tag.POINTERS if value.tags & Tag.POSITION else 0
            self._fields[field] = Value(
                value.tags & ~forgotten | (Tag.EARLIER if value.tags else 0),
                value.conditions & ~Tag.POINTERS,
                value.constant if self._keeps_constants else None,
            )
        self._written.clear()
