"""The `study` command as a function."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pinchpoint.commands.validate import check_options
from pinchpoint.errors import InputError, PinchpointError
from pinchpoint.provisioning.interrupts import blocking, uninterrupted
from pinchpoint.scripting.plugins import load_plugin
from pinchpoint.study.extra import require_extra
from pinchpoint.study.folder import StudyFolder
from pinchpoint.study.phones import refuse_owners_apps, with_reset_app
from pinchpoint.study.plan import Adjustments, PlannedRun, load_plan
from pinchpoint.study.records import Record

log = logging.getLogger(__name__)

_CORES_PER_RUN = 2


def study(
    plan: str | Path,
    out: str | Path,
    *,
    apps: Sequence[str | Path] = (),
    scheduler: str | None = None,
    workers: int | None = None,
    retry_failed: bool = False,
    reset_app: bool = False,
    **adjustments: Any,
) -> dict[str, Any]:
    """Runs what `out` still lacks of a plan, and writes its tables, plots and page.

    `plan` is a file, `paper` or `thesis`; `apps` take the place of its own. `adjustments` are the
    flags `only`, `seeds`, `scale`, `time`, `max_steps`, `triage_time` and `device`.
    `reset_app` sets that option for every run that is not on the desktop.

    Returns `rows`, which are those of `results.csv`; `planned`, the number of runs in the plan;
    `overview`, a table for a terminal; and `error`, which says why the study ended early, if it
    did. Raises `InputError` for a bad plan, and `SetupError` without the `study` extra, before
    anything runs.
    """
    require_extra()
    loaded = load_plan(Path(plan), Adjustments([str(app) for app in apps], **adjustments))
    for each in loaded.configurations:
        load_plugin(each.config.plugin).check_strategy(each.config.strategy)
        if each.validates:
            check_options(each.config)
    if reset_app:
        loaded = with_reset_app(loaded)
    if scheduler is None:
        for each in loaded.configurations:
            each.config.directions.secrets()
    elif workers is not None:
        raise InputError("--workers sizes the local cluster; leave it out with --scheduler")
    folder = StudyFolder(Path(out))
    runs = loaded.runs()
    missing = _missing(runs, folder, retry_failed=retry_failed)
    if scheduler is None:
        refuse_owners_apps(missing)
    log.info("Runs to do: %d of %d", len(missing), len(runs))
    error = None
    try:
        if missing:
            blocking(lambda: _dispatch(missing, len(runs), folder, scheduler, workers))
    except KeyboardInterrupt:
        error = "the study was interrupted; run the same command again to resume"
    except InputError:
        raise
    except PinchpointError as failure:
        error = str(failure)

    from pinchpoint.study.output import write_results

    return uninterrupted(lambda: write_results(loaded, folder)) | {"error": error}


def _missing(
    runs: list[PlannedRun], folder: StudyFolder, *, retry_failed: bool
) -> list[PlannedRun]:
    missing, failed = [], []
    for run in runs:
        record, fingerprint = folder.record_of(run), folder.fingerprint(run)
        if record is not None and retry_failed and record.status != "ok":
            failed.append(run)
        elif record is not None:
            if record.fingerprint != fingerprint:
                raise InputError(
                    f"{folder.path} holds {run} from another app or other options; "
                    "use the plan and flags that made it, or give a new folder to --out"
                )
            continue
        missing.append(run)
    for run in failed:
        folder.forget(run)
    return missing


def _dispatch(
    runs: list[PlannedRun],
    total: int,
    folder: StudyFolder,
    scheduler: str | None,
    workers: int | None,
) -> None:
    from pinchpoint.study.cluster import Dispatch, connect

    done = total - len(runs)

    def saved(run: PlannedRun, record: Record) -> None:
        nonlocal done
        done += 1
        reason = f" ({record.reason})" if record.reason else ""
        log.info("[%d/%d] %s: %s%s", done, total, run, record.status, reason)

    desktops = workers or max((os.cpu_count() or 1) // _CORES_PER_RUN, 1)
    with connect(scheduler, {run.config.device for run in runs}, desktops) as client:
        Dispatch(client, folder).run(runs, saved)
