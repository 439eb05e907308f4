"""Intents from other apps, notifications, shortcuts, and starts that keep the app's data."""

import pytest

from devtools.fixtures import fixture_apk
from pinchpoint.devices import Entrance, Extra, Input, Intent
from pinchpoint.errors import DeviceError
from tests.support.live import live_app, live_jobs

KEEPER = "example.journal.Keeper"
EVERYTHING = "found: file shared secret pair channel contact later new-ids"
KNOWN = Intent(extras=(Extra("known", "true", "boolean"),))


@pytest.fixture(scope="module")
def journal():
    with live_app(fixture_apk("journal")) as app:
        yield app


def launch(app, activity, intent=None, checkpoint=0):
    app.outcome = app.run(app.device.launch, activity, False, intent, checkpoint)


def send(app, kind, **fields):
    app.outcome = app.run(app.device.send, Input(kind, **fields))


def test_reopening_keeps_what_a_phone_keeps_and_a_checkpoint_brings_it_back(journal):
    journal.launch(KEEPER)
    journal.touch("Keep")
    send(journal, "reopen", name=KEEPER, checkpoint=1)
    assert journal.view(EVERYTHING)
    journal.launch(KEEPER)
    assert journal.view("found nothing")
    launch(journal, KEEPER, checkpoint=1)
    assert journal.view(EVERYTHING)


def test_a_checkpoint_outlasts_the_jvm(journal):
    journal.launch(KEEPER)
    journal.touch("Keep")
    send(journal, "reopen", name=KEEPER, checkpoint=2)
    journal.run(journal.device.jvm.control.aclose)
    with pytest.raises(DeviceError):
        journal.press("back")
    launch(journal, KEEPER, checkpoint=2)
    assert journal.view(EVERYTHING)


def test_one_job_starts_from_the_checkpoint_of_another_but_no_other_run_does(journal):
    with live_jobs(fixture_apk("journal"), 2, hooks="off") as (one, other):
        one.launch(KEEPER)
        one.touch("Keep")
        send(one, "reopen", name=KEEPER, checkpoint=7)
        launch(other, KEEPER, checkpoint=7)
        assert other.view(EVERYTHING)
        with pytest.raises(DeviceError, match="no checkpoint 7"):
            launch(journal, KEEPER, checkpoint=7)


def test_a_checkpoint_that_was_never_made_is_refused(journal):
    with pytest.raises(DeviceError, match="no checkpoint 9"):
        launch(journal, KEEPER, checkpoint=9)


def test_a_shared_file_can_be_read_and_one_that_the_phone_lacks_is_not_sent(journal):
    journal.launch()
    share = {"name": "example.journal.Doors$Share"}
    action = "android.intent.action.SEND"
    send(journal, "intent", **share, intent=Intent(action, type="font/woff", file="stream"))
    assert journal.activity == ".Welcome"
    send(journal, "intent", **share, intent=Intent(action, type="image/jpeg", file="stream"))
    assert journal.view("a picture")


def test_a_notification_is_an_entrance_once_it_is_posted(journal):
    launch(journal, journal.app.launcher, KNOWN)
    assert journal.outcome.screen.entrances == (Entrance("shortcut", "Today"),)
    journal.touch("Remind me")
    send(journal, "notification", name="# days without an entry")
    assert journal.activity == ".Doors$Reminder"
