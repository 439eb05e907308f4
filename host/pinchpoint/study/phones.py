"""What a study may do to the apps that a phone already has."""

from collections.abc import Iterable
from dataclasses import replace

from pinchpoint.apk import open_app
from pinchpoint.errors import PinchpointError
from pinchpoint.options import DeviceAddress, Options
from pinchpoint.provisioning import OwnersApp, provider_for
from pinchpoint.study.plan import Plan, PlannedRun
from pinchpoint.study.worker import device_here


def with_reset_app(plan: Plan) -> Plan:
    configurations = (
        each
        if each.config.address.is_local_desktop
        else replace(each, config=each.config.overridden({"reset_app": True}))
        for each in plan.configurations
    )
    return replace(plan, configurations=tuple(configurations))


def refuse_owners_apps(runs: Iterable[PlannedRun]) -> None:
    """For this machine's phones, before any run starts. Other faults cost only their own rows."""
    wanted = ((run.path, device_here(run.config)) for run in runs if not run.config.phone.reset_app)
    for path, device in dict.fromkeys(wanted):
        if DeviceAddress.parse(device).is_local_phone:
            try:
                provider_for(open_app(path), Options(device=device), ())
            except OwnersApp:
                raise
            except PinchpointError:
                continue
