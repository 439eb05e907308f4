"""What gRPC costs on loopback: `scripts/bench remote [STEPS [ROUNDS]]`."""

import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from devtools.bench.runs import Measured, measure
from devtools.samples import sample_apk

_GOAL = 0.8


def run(steps: str = "1000", rounds: str = "3") -> None:
    apk = sample_apk("apidemos")
    flags = ("--strategy", "dfs-rg", "--triage-time", 0, "--max-steps")
    print(f"ApiDemos, dfs-rg, probes on, {steps} steps")
    shares, alike = [], True
    with _server() as url:
        measure(apk, *flags, 1, "--device", url)  # Fills the cache, which both devices share.
        for _ in range(int(rounds)):
            local, remote = (measure(apk, *flags, steps, "--device", d) for d in ("desktop", url))
            shares.append(remote.rate / local.rate)
            alike &= _path(local) == _path(remote)
            print(f"  steps a second: {local.rate:.1f} locally, {remote.rate:.1f} through gRPC")
    print(f"  share of the local rate: {statistics.median(shares):.0%} (median; goal {_GOAL:.0%})")
    print(f"  the same steps: {'yes' if alike else 'no'}")


def _path(measured: Measured) -> list[dict[str, object]]:
    return [step | {"seconds": 0, "coverage": None} for step in measured.steps]


@contextmanager
def _server() -> Iterator[str]:
    command = [sys.executable, "-m", "pinchpoint", "serve", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        assert server.stdout is not None
        try:
            yield server.stdout.readline().strip() or sys.exit("error: the server did not start")
        finally:
            server.terminate()


if __name__ == "__main__":
    run(*sys.argv[1:])
