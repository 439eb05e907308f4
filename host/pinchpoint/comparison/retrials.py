"""Plays one run's faults on the other's build, which settles what two folders leave open."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

import trio
from msgspec.structs import replace

from pinchpoint.apk import App, open_app
from pinchpoint.comparison.records import Which
from pinchpoint.comparison.sides import Side
from pinchpoint.devices import Device
from pinchpoint.errors import DeviceError, InputError, PinchpointError
from pinchpoint.findings import Replay, run_replay
from pinchpoint.findings.aiming import views_of
from pinchpoint.findings.glitch_triage import is_borne_out
from pinchpoint.findings.lasting import lasting_class
from pinchpoint.options import DESKTOP, Counting, Desktop, Options, seconds_in
from pinchpoint.oracles import Crash, Hang, Oracle, is_glitch
from pinchpoint.provisioning import provider_for
from pinchpoint.provisioning.interrupts import blocking, run_async
from pinchpoint.runs.records import FindingRecord

log = logging.getLogger(__name__)

Retrial = Literal["recurred", "survived", "failed otherwise", "blocked"]
"""A step is blocked if its view is not on the screen."""


class Retrials:
    def __init__(
        self,
        options: Options,
        apps: Mapping[Which, str | Path | None],
        checks: Mapping[str, Oracle],
    ) -> None:
        """`apps` are those that the user has named, and `checks` the oracles of glitches."""
        self._options = replace(options, hooks="off", counting=Counting(probes=False))
        self._named = apps
        self._checks = checks
        self._apps: dict[Which, App | None] = {}
        self.notes: list[str] = []

    def check_named(self, side: Side) -> None:
        if (named := self._named[side.which]) is not None:
            app = self._apps[side.which] = open_app(Path(named))
            if app.sha256 != side.summary.app_sha256:
                raise InputError(
                    f"{named} is not the build that {side.run.path} explored; "
                    f"give that one to --{side.which}-app"
                )

    def play(self, faults: Sequence[FindingRecord], of: Side, on: Side) -> dict[str, Retrial]:
        """By id. A fault is left out if it could not be played to an end that tells anything."""
        seconds = seconds_in(self._options.budget.triage_time)
        stored = {each.id: of.run.replay_in(each.folder) for each in faults if seconds}
        replays = {key: each for key, each in stored.items() if each and self._can_play(each, of)}
        if not replays or (app := self._app_of(on)) is None:
            return {}
        found: dict[str, Retrial] = {}
        try:
            desktop = Desktop.taken_from(next(iter(replays.values())))
            options = replace(self._options, desktop=replace(desktop, **on.conditions))
            secrets = {secret for each in replays.values() for secret in each.secrets()}
            devices = provider_for(app, options, secrets)
            blocking(devices.prepare)

            async def play_all() -> None:
                async with devices.without_hooks() as device:
                    with trio.move_on_after(seconds) as scope:
                        for key, replay in replays.items():
                            log.info("Replaying %s on the %s build", key, on.which)
                            with suppress(DeviceError):
                                if retrial := await self._retry(replay, device):
                                    found[key] = retrial
                    if scope.cancelled_caught:
                        self._note("Not every fault was replayed; give a longer --triage-time.")

            run_async(play_all)
        except PinchpointError as error:
            log.warning("%s", error)
            self._note(f"Replays on the {on.which} build failed; standard error says why.")
        return found

    async def _retry(self, replay: Replay, device: Device) -> Retrial | None:
        signature = replay.signature
        oracles = [self._checks[signature.exception]] if is_glitch(signature) else [Crash(), Hang()]
        result = await run_replay(replay, device, oracles, seeking=True)
        if result.recurred:
            return "recurred" if await is_borne_out(replay, result, device) else "survived"
        is_whole = result.steps_done == len(replay.steps)
        if (failure := result.failure) is not None:
            if failure.gap or not is_whole:
                return None
            # This build may have other names for the code, so the exception has to do.
            is_alike = lasting_class(failure.causes[-1].exception) == lasting_class(
                signature.exception
            )
            return "recurred" if is_alike else "failed otherwise"
        if result.exit is not None:
            return None
        if is_whole:
            return "survived" if result.applied else "blocked"
        views = (view for view, _ in views_of(replay.steps[result.steps_done]))
        may_be_renamed = any(lasting_class(each.class_name) != each.class_name for each in views)
        return None if may_be_renamed else "blocked"

    def _can_play(self, replay: Replay, of: Side) -> bool:
        if replay.device != DESKTOP:
            self._note("Faults that a phone showed were not replayed.")
        elif is_glitch(replay.signature) and replay.signature.exception not in self._checks:
            self._note("A plugin's faults were not replayed; give its file to --plugin.")
        elif (
            of.summary.options.get("allow_network") and not self._options.confinement.allow_network
        ):
            self._note("Faults that were met with the network on need --allow-network to replay.")
        else:
            return True
        return False

    def _app_of(self, side: Side) -> App | None:
        """A later build has often taken its place, so the digest decides."""
        if side.which not in self._apps:
            replays = (side.run.replay_in(each.folder) for each in side.summary.findings[:1])
            paths = filter(None, [side.summary.app, *(each.app for each in replays if each)])
            apps = map(partial(_opened, sha256=side.summary.app_sha256), paths)
            self._apps[side.which] = next(filter(None, apps), None)
        if (app := self._apps[side.which]) is None:
            self._note(
                f"The {side.which} build is no longer where it was explored, so nothing was "
                f"replayed on it; give it to --{side.which}-app."
            )
        return app

    def _note(self, note: str) -> None:
        self.notes += [note] * (note not in self.notes)


def _opened(path: str, sha256: str) -> App | None:
    with suppress(InputError):
        app = open_app(Path(path))
        return app if app.sha256 == sha256 else None
    return None
