"""Oracles judge what followed a step. Exploring and replaying run the same ones."""

from pinchpoint.oracles.built_in import built_in_glitches
from pinchpoint.oracles.deaths import Crash, Hang, oracle_of, signature_of, stack_text
from pinchpoint.oracles.glitches import Check, Glitch, is_glitch
from pinchpoint.oracles.oracle import Fault, Oracle, Trail
from pinchpoint.oracles.signatures import Signature
from pinchpoint.oracles.wording import Wording, wording_of

__all__ = [
    "Check",
    "Crash",
    "Fault",
    "Glitch",
    "Hang",
    "Oracle",
    "Signature",
    "Trail",
    "Wording",
    "built_in_glitches",
    "is_glitch",
    "oracle_of",
    "signature_of",
    "stack_text",
    "wording_of",
]
