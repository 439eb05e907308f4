"""The registers that hook calls use. Which methods get hooks is tested on the desktop device."""

import re

import pytest

from devtools.dextools import dex_faults
from tests.weaver.support import apk_of, dexdump, woven_copy

LISTENER = """
.class public Lcases/Listener;
.super Ljava/lang/Object;
.implements Landroid/view/View$OnLongClickListener;
.method public onLongClick(Landroid/view/View;)Z
    .registers {registers}
    const/4 v0, 1
    return v0
.end method
"""


@pytest.mark.parametrize(
    ("registers", "entry"),
    [
        # Every register is a parameter, so the added one holds the method's name.
        (2, ["invoke-static/range {v0, v1, v2}"]),
        (255, ["invoke-static/range {v253, v254, v255}"]),
        (
            300,
            [
                "move-object/from16 v1, v298",
                "move-object/from16 v2, v299",
                "invoke-static/range {v0, v1, v2}",
            ],
        ),
    ],
)
def test_hooks_get_the_receiver_and_spare_the_result(registers, entry, tmp_path):
    apk = apk_of([LISTENER.format(registers=registers)], tmp_path)
    (woven,) = woven_copy(apk, tmp_path / "woven", None, hooks=True).apks

    code = dexdump(woven).partition("cases.Listener.onLongClick:")[2].partition("catches")[0]
    name, *lines = re.findall(r"\|\w{4}: (.*?)(?:, L.*| //.*)?$", code, re.MULTILINE)
    assert name.endswith('"cases.Listener.onLongClick(Landroid/view/View;)Z"')
    assert lines[: len(entry)] == entry
    assert lines[-2:] == ["invoke-static/range {v1}", "return v0"]
    assert dex_faults(apk, woven) == []
