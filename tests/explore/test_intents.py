import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from devtools.fixtures import fixture_apk
from devtools.samples import sample_apk
from pinchpoint.apk import open_app
from pinchpoint.apk.exported import PathRule
from pinchpoint.devices import Extra
from pinchpoint.engine.jobs import providers_for
from pinchpoint.engine.start import start_of
from pinchpoint.errors import InputError
from pinchpoint.explore.intent_words import intent_in_words
from pinchpoint.explore.intents import intents_for
from pinchpoint.options import Options


@pytest.fixture(scope="module")
def journal():
    return open_app(fixture_apk("journal"))


def test_each_open_activity_gets_the_data_that_it_asks_for(journal):
    assert [intent_in_words(*each) for each in intents_for(journal, lambda _: False)] == [
        "open https://journal.example.com/entry/1?mode=Sample+text with Doors$Link",
        "open https://journal.example.com/entry/1 with Doors$Link",
        'share the text "Sample text https://example.com/" with Doors$Share',
        "share a file of type text/plain with Doors$Share",
        "share a file of type image/jpeg with Doors$Share",
        'start Doors$Detail from another app, with title set to "Sample text", id set to "1"',
    ]


def test_an_avoided_activity_gets_none(journal):
    starts = intents_for(journal, lambda name: not name.endswith("Detail"))
    assert [each.activity for each in starts] == ["example.journal.Doors$Detail"]


@pytest.mark.parametrize(
    ("given", "extra"),
    [
        ("id=42", Extra("id", "42", "long")),
        ("known=True", Extra("known", "true", "boolean")),
        ("title=42", Extra("title", "42")),
        ("title=a=b", Extra("title", "a=b")),
        ("unread=7", Extra("unread", "7")),
        ("unread:int=7", Extra("unread", "7", "int")),
        ("a:b=", Extra("a:b", "")),
    ],
)
def test_an_extra_has_the_type_in_which_the_app_reads_it(journal, given, extra):
    assert start_of(journal, Options(extra=(given,))).intent.extras == (extra,)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"extra": ("id",)}, "not of the form KEY=VALUE"),
        ({"extra": ("id=seven",)}, "is no long"),
        ({"extra": ("n:int=3000000000",)}, "is no int"),
        ({"link": "journal.example.com/entry/1"}, "is not a URI"),
        ({"link": "https://[/"}, "is not a URI"),
        ({"link": "https://journal.example.com/x"}, "such as https://journal.example.com/entry/1"),
        ({"link": "https://journal.example.com/entry/1", "activity": "Editor"}, "does not open"),
    ],
)
def test_a_start_that_cannot_be_made_is_refused_with_its_remedy(journal, options, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        start_of(journal, Options(**options))


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"jobs": 2, "strategy": "dfs-rg"}, "works on one device"),
        ({"jobs": 2, "device": "emulator-5554"}, "can take one job"),
        ({"device": "emulator-5554,emulator-5554"}, "can take one job"),
        ({"jobs": 1, "device": "a,b"}, "leaves some of 2 devices idle"),
        ({"device": "a,"}, "an empty name"),
    ],
)
def test_jobs_that_do_not_fit_the_devices_are_refused(journal, options, complaint):
    with pytest.raises(InputError, match=complaint):
        providers_for(journal, Options(**options), ())


@given(st.lists(st.sampled_from([None, "", "a", "/"]), max_size=6), st.text("ab/", max_size=6))
def test_a_path_rule_matches_as_its_pattern_does(parts, path):
    pattern = "".join(".*" if each is None else each or "." for each in parts)
    assert PathRule(tuple(parts)).matches(path) == bool(re.fullmatch(pattern, path))


def test_an_exported_alias_can_be_named_as_the_start():
    start = start_of(open_app(sample_apk("apidemos")), Options(activity=".app.CreateShortcuts"))
    assert start.activity == "io.appium.android.apis.app.CreateShortcuts"
