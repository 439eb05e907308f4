"""ART 11, the runtime of phones, built for this machine from Debian's packages.

`docs/art.md` says what it can run, and `tests/art` has the checks.
"""

from pathlib import Path

HERE = Path(__file__).parent
