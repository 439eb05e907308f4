"""Tests the subjects in the order that leaves the most verdicts if the time runs out."""

import logging
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from pinchpoint.analysis.effects import HandlerEffects
from pinchpoint.apk.made_up_names import short_name
from pinchpoint.errors import DeviceError
from pinchpoint.explore import Relevance
from pinchpoint.gestures.kinds import Kind, in_order
from pinchpoint.validation.callbacks import is_plain_click
from pinchpoint.validation.claims import Site, Verdict
from pinchpoint.validation.examination import Examination
from pinchpoint.validation.stage import Lost, Rig
from pinchpoint.validation.subjects import Subject

log = logging.getLogger(__name__)

Verdicts = dict[tuple[Site, Kind], dict[Subject, Verdict]]

_MAX_VIEWS = 4
_UNFINISHED = Verdict("unknown", "the run ended before it had been tried in every way")


class Laboratory:
    def __init__(
        self,
        rig: Rig,
        claimed: Mapping[Site, set[Kind]],
        stock: Relevance,
        *,
        seed: int,
        on_failure: Callable[[DeviceError], None],
    ) -> None:
        self.verdicts: Verdicts = defaultdict(dict)
        self._rig, self._claimed, self._stock, self._seed = rig, claimed, stock, seed
        self._on_failure = on_failure
        self._effects_of = HandlerEffects(lambda: rig.code.program).of
        self._open: list[Examination] = []
        self._views = Counter[Site]()

    async def test(self) -> None:
        """First each claim in the plain way, then what is not claimed, then the stubborn claims."""
        subjects = self._rig.subjects.all()
        for subject in subjects:
            self._note_all(subject, _UNFINISHED)
            self._hear(subject)
        for number, subject in enumerate(subjects, 1):
            is_needed = self._unproven(subject) or self._unclaimed(subject)
            if is_needed and self._views[subject.site] < _MAX_VIEWS:
                log.info("Testing %s (%d of %d)", subject.site, number, len(subjects))
                await self._attempt(self._try_claims, self._examination(subject))
            else:
                self._note_all(subject, None)
        # A stock widget has only one other state to try, so it does not wait behind the rest.
        for each in [each for each in self._open if each.is_stock]:
            await self._attempt(self._search, each)
        for each in list(self._open):
            await self._attempt(self._try_others, each)
        for each in [each for each in self._open if not each.is_stock]:
            await self._attempt(self._search, each)

    def _examination(self, subject: Subject) -> Examination:
        return Examination(self._rig, subject, self._stock, self._effects_of, self._seed)

    async def _attempt(
        self, step: Callable[[Examination], Awaitable[None]], examination: Examination
    ) -> None:
        try:
            await step(examination)
        except (Lost, DeviceError) as error:
            reason = "its screen could not be reached again"
            if isinstance(error, DeviceError):
                reason = "the device failed"
                self._on_failure(error)
            self._note_all(examination.subject, Verdict("unknown", reason))
            if examination in self._open:
                self._open.remove(examination)
        examination.leave()

    async def _try_claims(self, examination: Examination) -> None:
        subject = examination.subject
        if not await examination.open():
            self._note_all(subject, None)
            return
        self._views[subject.site] += 1
        self._open.append(examination)
        await self._try_plainly(examination, self._unproven(subject))

    async def _try_others(self, examination: Examination) -> None:
        if kinds := self._unclaimed(examination.subject):
            log.info("Trying other gestures on %s", examination.subject.site)
            await self._try_plainly(examination, kinds)

    async def _try_plainly(self, examination: Examination, kinds: list[Kind]) -> None:
        for kind in kinds:
            if verdict := await examination.try_plainly(kind):
                self._note(examination.subject, kind, verdict)

    async def _search(self, examination: Examination) -> None:
        subject = examination.subject
        self._hear(subject)
        if kinds := self._unproven(subject):
            log.info("Trying other places and states for %s", subject.site)
            for kind, verdict in (await examination.search(kinds)).items():
                self._note(subject, kind, verdict)

    def _hear(self, subject: Subject) -> None:
        for kind in self._unproven(subject):
            for gesture, hit in self._rig.callbacks.of(subject, kind):
                if not self._rig.code.is_empty(hit.method):
                    reason = f"{gesture}: callback {short_name(hit.method)}"
                    self._note(subject, kind, Verdict("handled", reason, is_plain_click(hit)))

    def _unproven(self, subject: Subject) -> list[Kind]:
        claimed = in_order(self._claimed.get(subject.site, ()))
        return [each for each in claimed if not self._is_proven(subject.site, each)]

    def _unclaimed(self, subject: Subject) -> list[Kind]:
        kinds = in_order(subject.possible.difference(self._claimed.get(subject.site, ())))
        return [each for each in kinds if not self._is_proven(subject.site, each)]

    def _is_proven(self, site: Site, kind: Kind) -> bool:
        return any(each.result == "handled" for each in self.verdicts[site, kind].values())

    def _note(self, subject: Subject, kind: Kind, verdict: Verdict) -> None:
        placed = replace(verdict, activity=subject.activity, view=str(subject.view))
        self.verdicts[subject.site, kind][subject] = placed

    def _note_all(self, subject: Subject, verdict: Verdict | None) -> None:
        """For its claims that are still open. None takes back what was noted."""
        for kind in self._unproven(subject):
            if verdict is None:
                self.verdicts[subject.site, kind].pop(subject, None)
            else:
                self._note(subject, kind, verdict)
