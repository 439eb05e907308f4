"""Fuzzes one parser with atheris: `scripts/fuzz TARGET [libFuzzer's flags]`."""

import logging
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pinchpoint"]):
    from tests.fuzz.targets import TARGETS

name, *flags = sys.argv[1:] or [""]
if name not in TARGETS:
    sys.exit(f"error: no such target; choose from {', '.join(TARGETS)}")
logging.disable()
finds = Path(__file__).with_name("finds")
finds.mkdir(exist_ok=True)
tokens = f"-dict={finds.with_name('tokens.txt')}"
with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(TARGETS[name].seeds()):
        Path(corpus, str(number)).write_bytes(seed)
    limits = ["-seed=1", "-max_total_time=60", "-timeout=10", "-rss_limit_mb=2048"]
    arguments = [name, f"-artifact_prefix={finds}/{name}.", tokens, *limits, *flags, corpus]
    atheris.Setup(arguments, TARGETS[name].feed_or_refuse)
    atheris.Fuzz()
