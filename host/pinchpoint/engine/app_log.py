"""The observer that writes the app's log to the run folder."""

from pinchpoint.explore import Moment, Observer, Tally
from pinchpoint.runs import RunFolder
from pinchpoint.runs.logcat import divider, log_text

_MAX_CHARS = 50_000_000


class AppLog(Observer):
    def __init__(self, folder: RunFolder, tally: Tally) -> None:
        """An observer before this one counts the steps in `tally`."""
        self._folder = folder
        self._tally = tally
        self._room = _MAX_CHARS

    async def see(self, moment: Moment) -> bool:
        outcome, performed = moment.history.scene[:2]
        if self._room <= 0 or not (outcome.log or outcome.failure or moment.kind == "launch"):
            return False
        number = f"step {self._tally.steps}" if moment.kind == "step" else "after the last step"
        text = divider(f"{number}: {performed.action}" if performed else "the app starts")
        text += log_text(outcome.log)
        if outcome.failure:
            text += divider(f"the app died: {outcome.failure.causes[-1].exception}")
        self._room -= len(text)
        if self._room <= 0:
            text += divider("the log is full, and the rest is left out")
        self._folder.append_log(text)
        return False
