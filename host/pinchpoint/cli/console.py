"""Errors on standard error, and the exit codes."""

import sys
from enum import IntEnum


class ExitCode(IntEnum):
    OK = 0
    FINDING = 1
    BAD_INPUT = 2
    INCOMPLETE = 3


EXIT_CODES = {"passed": ExitCode.OK, "failed": ExitCode.FINDING, "incomplete": ExitCode.INCOMPLETE}


def printable(text: str) -> str:
    """One line with no control characters: text from an app must not steer the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def fail(message: str, code: ExitCode) -> ExitCode:
    print(f"error: {printable(message)}", file=sys.stderr)
    return code
