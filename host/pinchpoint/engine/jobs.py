"""The devices of a run, which work at once."""

from collections.abc import Awaitable, Callable, Collection, Iterable
from functools import partial
from itertools import cycle, islice

import trio
from msgspec.structs import replace

from pinchpoint.apk import App
from pinchpoint.errors import InputError
from pinchpoint.options import DeviceAddress, Options
from pinchpoint.provisioning import DeviceProvider, provider_for


def providers_for(app: App, options: Options, secrets: Collection[str]) -> list[DeviceProvider]:
    """One for each job. The jobs on desktops, or on one server, share theirs."""
    names, jobs = options.devices, options.jobs or len(options.devices)
    if not all(names):
        raise InputError("--device has an empty name; part the devices by single commas")
    if jobs < len(names):
        raise InputError(f"--jobs {jobs} leaves some of {len(names)} devices idle; leave it out")
    if jobs > 1 and options.traits.walk != "guided":
        raise InputError(f"{options.strategy} works on one device; give one, or use guided")
    assigned = list(islice(cycle(names), jobs))
    for name in names:
        if assigned.count(name) > 1 and not DeviceAddress.parse(name).may_be_desktop:
            raise InputError(
                f"{name} can take one job; name {jobs} different devices, as in --device A,B"
            )
    providers = {name: provider_for(app, replace(options, device=name), secrets) for name in names}
    return [providers[name] for name in assigned]


async def at_once(works: Iterable[Callable[[], Awaitable[None]]]) -> None:
    """The first that fails ends the others, and its error is raised as it is."""
    errors: list[Exception] = []

    async def guarded(work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Exception as error:
            errors.append(error)
            nursery.cancel_scope.cancel()

    try:
        async with trio.open_nursery() as nursery:
            for each in works:
                nursery.start_soon(partial(guarded, each))
    except BaseExceptionGroup as group:
        raise group.exceptions[0] from None  # Ctrl-C, in work that blocks.
    if errors:
        raise errors[0]
