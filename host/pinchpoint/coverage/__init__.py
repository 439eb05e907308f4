"""Black-box coverage: weaves probes into an app, reads what they record and counts it."""

from pinchpoint.coverage.folder import Coverage, load_coverage
from pinchpoint.coverage.meter import Meter
from pinchpoint.coverage.own_code import OwnCode
from pinchpoint.coverage.weaving import Woven, weave_cached

__all__ = ["Coverage", "Meter", "OwnCode", "Woven", "load_coverage", "weave_cached"]
