"""A replay: the steps from a clean start to a failure."""

from dataclasses import dataclass

from msgspec import Struct

from pinchpoint.devices import Device, Failure
from pinchpoint.explore import Performed, Type, perform_again
from pinchpoint.findings.stacks import Signature, signature_of


class Replay(Struct, frozen=True, kw_only=True):
    format: int = 1
    package: str
    app: str
    """The path of the app, as it was explored."""
    app_sha256: str
    activity: str
    """Where the app is started."""
    screen: str | None = None
    locale: str | None = None
    data: str | None = None
    signature: Signature
    steps: tuple[Performed, ...]

    def secrets(self) -> set[str]:
        """Raises `InputError` if one of them is missing from the environment."""
        typed = (step.action.value for step in self.steps if isinstance(step.action, Type))
        return {value.read() for value in typed if value.env is not None}


@dataclass(frozen=True)
class ReplayResult:
    steps_done: int
    failure: Failure | None
    recurred: bool


async def run_replay(replay: Replay, device: Device) -> ReplayResult:
    """Stops at the first failure, or at a step whose view is not on the screen."""
    outcome = await device.launch(replay.activity)
    done = 0
    for step in replay.steps:
        following = None if outcome.failure else await perform_again(step, device, outcome.screen)
        if following is None:
            break
        outcome = following
        done += 1
    failure = outcome.failure
    recurred = failure is not None and signature_of(failure) == replay.signature
    return ReplayResult(done, failure, recurred)
