"""The core against the frameworks of old and new phones."""

import subprocess

from devtools import ROOT
from devtools.compiling import compile_jar
from devtools.fixtures import fixture_apk
from pinchpoint.apk import open_app
from pinchpoint.apk.dex import check_dex
from pinchpoint.coverage import weave_cached
from pinchpoint.toolchain.built import built
from pinchpoint.toolchain.jdk import class_path, jdk_tool
from pinchpoint.toolchain.maven import jars
from tests.weaver.support import dexdump

LEVELS = {
    26: "android-instrumented-26",
    30: "android-instrumented-30",
    33: "android-instrumented-33",
    35: "android",
    36: "android-instrumented-36",
}


def test_the_core_compiles_against_api_26_and_is_dex(tmp_path):
    sources = sorted((ROOT / "agent/core/src").rglob("*.java"))
    # The instrumented classes implement two of Robolectric's interfaces.
    compile_jar(sources, jars(LEVELS[26], "robolectric"), 8, tmp_path / "core.jar")
    check_dex(built("core.dex").read_bytes())


def test_each_hidden_member_exists_and_is_restricted_as_listed(tmp_path):
    libraries = [built("core.jar"), *jars("asm")]
    compile_jar([ROOT / "tests/phone/tools/CheckMembers.java"], libraries, 17, tmp_path / "c.jar")
    command = [jdk_tool("java"), "-cp", class_path([tmp_path / "c.jar", *libraries])]
    command += ["pinchpoint.core.CheckMembers", *jars(*LEVELS.values())]
    listing = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    rows = [line.split() for line in listing.stdout.splitlines()]
    assert {int(row[0]) for row in rows} == set(range(len(LEVELS)))
    for number, member, listed, real in rows:
        level = list(LEVELS)[int(number)]
        assert (real == "MISSING") == (member.endswith("FROM_34") and level < 34), (level, member)
        # API 26 restricts nothing, and API 30 had yet to close what it was the last to allow.
        if listed != "SHELL" and level > 26:
            expected = "ANY_APP" if (level, listed) == (30, "UP_TO_TARGET_30") else listed
            assert real == expected, (level, member)


def test_a_woven_activity_offers_the_agent_as_it_is_made():
    (woven,) = weave_cached(open_app(fixture_apk("lab")), probes=False, hooks=True).apks
    constructor = dexdump(woven).partition("example.lab.Page.<init>:")[2].partition("catches")[0]
    assert "Lpinchpoint/core/Hooks;.appRuns" in constructor
