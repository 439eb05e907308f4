"""The options of a run, each declared once. docs/guides/option.md tells how to add one.

The command line is built from this package, so it must stay quick to import.
"""

from pinchpoint.options.address import DESKTOP, DeviceAddress
from pinchpoint.options.declaration import Command, Declared, Flag, Group
from pinchpoint.options.durations import seconds_in
from pinchpoint.options.groups import Budget, Confinement, Counting, Desktop, MonkeyOptions, Phone
from pinchpoint.options.run import Options
from pinchpoint.options.strategies import STRATEGIES, Offered, Strategy, strategy_named

__all__ = [
    "DESKTOP",
    "STRATEGIES",
    "Budget",
    "Command",
    "Confinement",
    "Counting",
    "Declared",
    "Desktop",
    "DeviceAddress",
    "Flag",
    "Group",
    "MonkeyOptions",
    "Offered",
    "Options",
    "Phone",
    "Strategy",
    "seconds_in",
    "strategy_named",
]
