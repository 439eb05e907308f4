from pathlib import Path
from typing import NamedTuple

import pytest

from pinchpoint.commands.instrument import instrument
from pinchpoint.coverage import Woven
from pinchpoint.toolchain.weaver import translate
from tests.weaver.support import apk_of, cases_in, run_cases

# A source name that would be markup, a path or a terminal command if it were not kept as text.
HOSTILE = r"""
.class public Lcases/Hostile;
.super Ljava/lang/Object;
.source "../<b>&\u0001\u001b[31m.java"
.method public static run()Ljava/lang/Object;
    .registers 1
    .line 1
    const-string v0, "<script>alert(1)</script>"
    return-object v0
.end method
"""
UNUSED = """
.class public L{};
.super Ljava/lang/Object;
.method static unused()V
    .registers 0
    return-void
.end method
"""


class Sample(NamedTuple):
    original: Path
    woven: Woven
    lines_run: Path
    """A probe folder after `LineNumbers` ran."""
    hostile_run: Path


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    others = map(UNUSED.format, ["androidx/core/Library", "cases/R$id", "cases/R", "Unpackaged"])
    apk = apk_of([cases_in("probes")["LineNumbers"], HOSTILE, *others], folder)
    woven = instrument(apk, folder / "woven.apk")
    for case in ("LineNumbers", "Hostile"):
        run_cases(translate(woven.apks), [case], f"-Dpinchpoint.probes={folder / case}")
    return Sample(apk, woven, folder / "LineNumbers", folder / "Hostile")
