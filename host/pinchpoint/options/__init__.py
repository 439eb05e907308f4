"""The options of a run."""

from pinchpoint.options.run import Options, Strategy, seconds_in

__all__ = ["Options", "Strategy", "seconds_in"]
