"""The steps to each fault from a public report: `scripts/bench reported [SCREEN ...]`.

`guided` gets 1,000 steps on each screen, and then on its mended twin.
"""

import argparse

import trio

from devtools.reported_faults import FAULTS, Pursuit, screens_of
from pinchpoint.findings.words import steps_in_words

_STEPS = 1000


def _tell(screen: str, pursuit: Pursuit) -> None:
    found = [each for each in pursuit.findings.all() if not each.dismissed]
    print(f"{screen:24} {pursuit.steps:5} steps", "" if found else "nothing", flush=True)
    for each in found:
        print(f"    {each.status} {each.replay.signature.exception}")
        print(*(f"        {step}" for step in steps_in_words(each.replay)), sep="\n", flush=True)


async def run(wanted: list[str], seed: int, twin_steps: int) -> None:
    for app, faults in FAULTS.items():
        if chosen := [each for each in faults if each in wanted or app in wanted or not wanted]:
            async with screens_of(app) as screens:
                for screen in chosen:
                    _tell(screen, await screens.pursue(screen, faults[screen], _STEPS, seed))
                    if twin_steps:
                        twin = f"{screen}$Mended"
                        _tell(twin, await screens.pursue(twin, "", twin_steps, seed))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screens", nargs="*", help="their names, or views or compose")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--twin-steps", type=int, default=_STEPS, help="0 leaves the twins out")
    given = parser.parse_args()
    trio.run(run, given.screens, given.seed, given.twin_steps)
