"""Stands in for a run's process, so that a test decides when each run ends.

As a worker's preload, it puts itself in that process's place.
"""

import json
import os
import select
import sys
from pathlib import Path


def dask_setup(worker):
    from pinchpoint.study import worker as jobs

    jobs._CHILD = [sys.executable, __file__]


def note(event):
    with (GATES / "events").open("a") as events:
        events.write(f"{event} {seed} {os.getppid()}\n")


if __name__ == "__main__":
    GATES, app, folder = Path(os.environ["GATES"]), Path(sys.argv[1]), Path(sys.argv[2])
    seed = json.loads((folder / "config.json").read_text())["seed"]
    note("began")
    while not (GATES / str(seed)).exists():
        if select.select([sys.stdin], [], [], 0.05)[0]:
            sys.exit()
    if (GATES / str(seed)).read_text() == "die":
        sys.exit("out of luck")
    (folder / "run").mkdir()
    (folder / "run/run.json").write_text(json.dumps({"status": "error", "reason": app.read_text()}))
    note("ended")
