"""What differs between two runs of one app, and whether the new one is worse."""

from pinchpoint.comparison.comparing import compare_runs
from pinchpoint.comparison.records import Comparison
from pinchpoint.comparison.retrials import Retrials
from pinchpoint.comparison.sides import Side

__all__ = ["Comparison", "Retrials", "Side", "compare_runs"]
