"""Hands runs to a Dask cluster, and saves each result as it arrives.

A task's key names its study and its run, and the task is published until its result is saved. So
the scheduler keeps it when the client dies, and the next client collects it without repeating it.
"""

import hashlib
import logging
import tempfile
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import dask
from distributed import Client, Future, KilledWorker, LocalCluster, Reschedule, Worker, get_worker
from distributed import wait as wait_for
from distributed.client import ClosedClientError
from distributed.comm.addressing import get_address_host_port
from distributed.core import Status
from distributed.utils import silence_logging_cmgr

from pinchpoint.errors import InputError, PinchpointError
from pinchpoint.options import DESKTOP
from pinchpoint.study.folder import StudyFolder
from pinchpoint.study.plan import PlannedRun
from pinchpoint.study.records import Record
from pinchpoint.study.worker import Abandoned, Job, do_job, job_for

log = logging.getLogger(__name__)

_Result = tuple[Record, bytes | None]

_PORTS = range(1, 1 << 16)
_CONNECT_S = 15
_LOOK_EVERY_S = 3
_WAIT_FOR_WORKERS_S = 600
_LOOPBACK = "127.0.0.1:0"
_SETTINGS = {
    # An APK goes inside its task, so that it survives the worker that it was first sent to.
    "distributed.admin.large-graph-warning-threshold": "4GB",
    "distributed.comm.timeouts.connect": f"{_CONNECT_S}s",
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
}


@contextmanager
def connect(scheduler: str | None, devices: set[str], desktops: int) -> Iterator[Client]:
    """To `scheduler`, or to a cluster inside this process that has these devices."""
    with ExitStack() as stack:
        stack.enter_context(dask.config.set(_SETTINGS))
        # Dask logs a traceback for each failure that we report in a line.
        stack.enter_context(silence_logging_cmgr(logging.CRITICAL))
        target = scheduler or stack.enter_context(_local_cluster(devices, desktops))
        try:
            # Given a malformed address a client hangs, and too high a port wraps round to another.
            if scheduler and get_address_host_port(scheduler)[1] not in _PORTS:
                raise ValueError("there is no such port")
            client = Client(target, timeout=_CONNECT_S, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"cannot reach a Dask scheduler at {scheduler} ({error}); check --scheduler"
            ) from error
        yield stack.enter_context(client)


@contextmanager
def _local_cluster(devices: set[str], desktops: int) -> Iterator[LocalCluster]:
    """Threads are enough, since each only waits for a run's process."""
    resources = {device: desktops if device == DESKTOP else 1 for device in devices}
    with (
        tempfile.TemporaryDirectory(prefix="pinchpoint-", ignore_cleanup_errors=True) as scratch,
        LocalCluster(
            n_workers=1,
            threads_per_worker=sum(resources.values()),
            resources=resources,
            processes=False,
            host="127.0.0.1",
            # Loopback is open to every user of this machine, and Dask runs whatever it is sent.
            # So each connection must prove a key that is made here, and that only we hold.
            protocol="tls://",
            security=True,
            dashboard_address=_LOOPBACK,
            scheduler_kwargs={"dashboard": False},
            memory_limit=None,
            local_directory=scratch,
            silence_logs=False,
        ) as cluster,
    ):
        yield cluster


class Dispatch:
    def __init__(self, client: Client, folder: StudyFolder) -> None:
        self._client = client
        self._folder = folder
        self._waiting: dict[str, deque[PlannedRun]] = defaultdict(deque)
        self._under_way: dict[Future[_Result], PlannedRun] = {}

    def run(self, runs: Sequence[PlannedRun], saved: Callable[[PlannedRun, Record], None]) -> None:
        try:
            self._adopt(runs)
            while self._under_way or any(self._waiting.values()):
                self._fill_devices()
                for future in self._finished():
                    run = self._under_way.pop(future)
                    saved(run, self._folder.save(run, *_result_of(future)))
                    with suppress(KeyError):
                        self._client.unpublish_dataset(future.key)
                    future.release()
        except (OSError, CancelledError, ClosedClientError) as error:
            raise _scheduler_lost() from error

    def _adopt(self, runs: Sequence[PlannedRun]) -> None:
        """Takes over what an earlier client left on the scheduler."""
        left = {name for name in self._client.list_datasets() if self._folder.id in str(name)}
        for run in runs:
            if (key := self._key(run)) in left:
                left.remove(key)
                with self._client.as_current():
                    self._under_way[self._client.get_dataset(key)] = run
            else:
                self._waiting[run.config.device].append(run)
        for key in left:
            self._client.unpublish_dataset(key)

    def _fill_devices(self) -> None:
        """Sends no more than can run now, so the cluster never holds many APKs."""
        free = self._devices()
        free.subtract(run.config.device for run in self._under_way.values())
        for device, runs in self._waiting.items():
            for _ in range(min(free[device], len(runs))):
                run = runs.popleft()
                key = self._key(run)
                future = self._client.submit(_task, job_for(run), key=key, resources={device: 1})
                self._client.publish_dataset(future, name=key, override=True)
                self._under_way[future] = run

    def _devices(self) -> Counter[str]:
        """Waits until the cluster has a device for which there is work."""
        wanted = {device for device, runs in self._waiting.items() if runs}
        wanted |= {run.config.device for run in self._under_way.values()}
        names = " or ".join(sorted(wanted))
        for attempt in range(_WAIT_FOR_WORKERS_S // _LOOK_EVERY_S):
            devices = self._count_devices()
            if wanted & set(+devices) or any(future.done() for future in self._under_way):
                return devices
            if attempt == 0:
                log.info("Waiting for a worker with the resource %s", names)
            time.sleep(_LOOK_EVERY_S)
        raise PinchpointError(f"no worker has the resource {names}; start one and run this again")

    def _count_devices(self) -> Counter[str]:
        if self._client.status != "running":
            raise _scheduler_lost()
        workers = self._client.scheduler_info(n_workers=-1)["workers"]
        if bare := [address for address, each in workers.items() if not each["resources"]]:
            self._client.run(_offer_a_desktop, workers=bare, on_error="ignore")
        devices = Counter[str]()
        for each in workers.values():
            for name, amount in (each["resources"] or {DESKTOP: 1}).items():
                devices[name] += min(int(amount), each["nthreads"])
        return devices

    def _finished(self) -> list[Future[_Result]]:
        with self._client.as_current(), suppress(TimeoutError):
            wait_for(list(self._under_way), _LOOK_EVERY_S, "FIRST_COMPLETED")
        return [future for future in self._under_way if future.done()]

    def _key(self, run: PlannedRun) -> str:
        facts = self._folder.place_of(run) + self._folder.fingerprint(run)
        return f"pinchpoint-{self._folder.id}{hashlib.sha256(facts.encode()).hexdigest()[:24]}"


def _result_of(future: Future[_Result]) -> _Result:
    if future.cancelled():
        raise _scheduler_lost()
    if (error := future.exception()) is None:
        return future.result()
    if isinstance(error, KilledWorker):
        return Record(status="lost", reason="several workers died while they had this run"), None
    return Record(status="error", reason=f"the worker failed: {error!r}"), None


def _scheduler_lost() -> PinchpointError:
    return PinchpointError("the scheduler has gone; run the same command again to resume")


def _task(job: Job) -> _Result:
    worker = get_worker()

    def is_closing() -> bool:
        return worker.status not in (Status.running, Status.paused, Status.closing_gracefully)

    try:
        return do_job(job, Path(worker.local_directory), is_closing)
    except Abandoned:
        raise Reschedule from None


async def _offer_a_desktop(dask_worker: Worker) -> None:
    await dask_worker.set_resources(**{DESKTOP: 1})
