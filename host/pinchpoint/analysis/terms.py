"""The words that the gesture map and the knowledge file share."""

from enum import IntEnum, StrEnum


class Rules(StrEnum):
    PAPER = "paper"
    REFINED = "refined"


class Category(IntEnum):
    """The paper's four ways to recognise a gesture."""

    DETECTOR = 1
    CUSTOM = 2
    BUILT_IN = 3
    OVERLAY = 4


class Hazard(StrEnum):
    """Code that unusual input tends to crash, whether or not it recognises a gesture."""

    POINTER_INDEX = "pointer_index"
    HISTORY = "history"
    STORED_POINTER_ID = "stored_pointer_id"
    INTERCEPTS = "intercepts"
    LIST_POSITION = "list_position"
