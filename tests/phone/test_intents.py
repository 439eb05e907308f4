"""Intents on a phone, which go through `am start`."""

from devtools.fixtures import fixture_apk
from pinchpoint.devices import Extra, Input, Intent
from tests.phone.adb_server import SERIAL
from tests.phone.simulated import simulated_phone
from tests.support.live import live_device

LINK = Intent(
    "android.intent.action.VIEW",
    data="https://journal.example.com/entry/7;reboot",
    extras=(Extra("from", "it's $(mail)"),),
)


def test_a_link_reaches_the_app_as_it_was_written_and_a_shortcut_opens():
    with simulated_phone(), live_device(fixture_apk("journal"), device=SERIAL) as live:
        live.outcome = live.run(live.device.launch, "example.journal.Doors$Link", False, LINK)
        assert live.view("entry 7;reboot it's $(mail)")
        known = Intent(extras=(Extra("known", "true", "boolean"),), clears_task=True)
        live.run(live.device.send, Input("intent", name=live.app.launcher, intent=known))
        live.outcome = live.run(live.device.send, Input("shortcut", name="Today"))
        assert live.activity == ".Doors$Shortcut"
