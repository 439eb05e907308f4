"""Launches the app while the analysis of it is still going on."""

from pinchpoint.devices import Device, Intent, Outcome
from pinchpoint.devices.relay import Relay
from pinchpoint.errors import DeviceError
from pinchpoint.explore import Start


class HeadStart(Relay):
    """For a device whose clock stands still, and a walk that begins with a plain launch."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._ahead: tuple[Start, Outcome | DeviceError] | None = None

    async def begin(self, start: Start) -> None:
        try:
            self._ahead = start, await super().launch(start.activity, intent=start.intent)
        except DeviceError as error:
            self._ahead = start, error

    async def launch(
        self,
        activity: str,
        hurried: bool = False,
        intent: Intent | None = None,
        checkpoint: int = 0,
    ) -> Outcome:
        ahead, self._ahead = self._ahead, None
        if ahead is None or hurried or checkpoint or ahead[0] != Start(activity, intent):
            return await super().launch(activity, hurried, intent, checkpoint)
        if isinstance(result := ahead[1], DeviceError):
            raise result
        return result

    def _noted(self, outcome: Outcome) -> Outcome:
        return outcome
