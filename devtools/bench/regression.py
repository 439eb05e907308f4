"""Each corpus fault's test, on it and on its twin: `scripts/bench regression [BUG ...]`."""

import re
import sys
import tempfile
from pathlib import Path

import trio

from devtools.corpus import BUGS, GLITCH_PACKAGE, GLITCHES, PACKAGE, corpus_apk
from devtools.corpus_runs import MAX_STEPS, hunting_ground
from devtools.corpus_tests import run_tests, write_tests
from devtools.library_bugs import LIBRARY_BUGS, library_bug_apk
from pinchpoint.findings import Finding, triage

_RIGHTLY = re.compile(r"failure: (AssertionError|[\w.]*AppCrashed)")


async def _find(apk: Path, names: list[str]) -> dict[str, Finding | None]:
    found: dict[str, Finding | None] = {}
    async with hunting_ground(apk) as ground:
        for name in names:
            if check := GLITCHES.get(name):
                every = await ground.glitches(
                    f"{GLITCH_PACKAGE}.{name}",
                    MAX_STEPS,
                    until=check,
                    lifecycle=check == "lost-state",
                )
                faults = [each for each in every.all() if each.replay.signature.exception == check]
            else:
                start = f"{PACKAGE}.{name}" if name in BUGS else ground.app.launcher or ""
                faults = list((await ground.hunt(start)).findings.of_app.values())
                await triage(faults, ground.device)
            found[name] = next(iter(faults), None)
    return found


def _measure(faulty: Path, fixed: Path, names: list[str]) -> int:
    """Returns how many tests told the two builds apart."""
    found = trio.run(_find, faulty, names)
    findings = list(filter(None, found.values()))
    with tempfile.TemporaryDirectory(prefix="pinchpoint-") as scratch:
        if findings:
            write_tests(findings, Path(scratch))
        on_bug, on_twin = (run_tests(Path(scratch), a) if findings else {} for a in (faulty, fixed))
    for name, each in found.items():
        results = (run[each.id] or "passes" if each else "not found" for run in (on_bug, on_twin))
        print(f"{name:18}", *(f"{' '.join(text.split())[:60]:60}" for text in results), flush=True)
    return sum(bool(_RIGHTLY.match(on_bug[f.id])) and not on_twin[f.id] for f in findings)


def main(*wanted: str) -> None:
    chosen = wanted or (*BUGS, *GLITCHES, *LIBRARY_BUGS)
    print(f"{'':18} {'On the fault':60} On its twin")
    right = 0
    for app, known in (("corpus", BUGS), ("glitches", GLITCHES)):
        if names := [each for each in chosen if each in known]:
            faulty, fixed = (corpus_apk(fixed=each, app=app) for each in (False, True))
            right += _measure(faulty, fixed, names)
    for name in (each for each in chosen if each in LIBRARY_BUGS):
        right += _measure(library_bug_apk(name, False), library_bug_apk(name, True), [name])
    print(f"{right} of {len(chosen)} fail on the fault and pass on its twin")


if __name__ == "__main__":
    main(*sys.argv[1:])
