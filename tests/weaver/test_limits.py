"""Methods and DEX files that are too big for their 16-bit offsets and indices once woven."""

import hashlib
import struct
import zipfile
import zlib

import pytest

from devtools.dextools import dex_faults, with_code
from pinchpoint.coverage.weaving import ProbeChoice
from tests.weaver.support import apk_of, dexdump, run_woven, woven_copy

HEADER = ".class public Lcases/{};\n.super Ljava/lang/Object;\n"
RUN = """
.method public static run()Ljava/lang/Object;
    .registers 1
    const-string v0, "{}"
    return-object v0
.end method
"""


def method(name, body):
    return f".method static {name}(I)V\n .registers 2\n{body}\n return-void\n.end method\n"


def dex_files(apk):
    with zipfile.ZipFile(apk) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith(".dex")}


@pytest.fixture(scope="module")
def long_method(tmp_path_factory):
    body = "div-int/2addr p0, p0\n" * 7000
    jumps = f":top\n if-eqz p0, :end\n goto/16 :mid\n {body} :mid\n if-lt p0, p0, :top\n :end"
    source = HEADER.format("Long") + RUN.format("ran") + method("far", jumps)
    return apk_of([source], tmp_path_factory.mktemp("long"))


def test_jumps_that_no_longer_reach_are_widened(long_method, tmp_path):
    (woven,) = woven_copy(long_method, tmp_path / "woven", ProbeChoice()).apks

    assert dex_faults(long_method, woven) == []
    code = dexdump(woven).partition("cases.Long.far:(I)V")[2].partition("catches")[0]
    rows = [line.partition("|")[2].split() for line in code.splitlines() if "|" in line]
    jumps = [row[1] for row in rows if row[1].startswith(("if-", "goto"))]
    assert jumps[:3] == ["if-nez", "goto/32", "goto/32"]
    assert int(rows[-1][0].rstrip(":"), 16) > 0x8000


def test_a_method_too_large_for_the_jvm_is_listed_and_left_alone(long_method, tmp_path):
    woven = woven_copy(long_method, tmp_path / "woven", ProbeChoice(for_jvm=True))
    results, coverage = run_woven(woven, ["Long"], tmp_path)

    assert results == {"Long": "ran"}
    summary = coverage.summary()
    assert [each["method"] for each in summary["unwoven"]] == ["cases.Long.far(I)V"]
    assert summary["method"] == {"covered": 1, "total": 1}


def test_a_malformed_method_is_listed_and_left_alone(tmp_path):
    source = HEADER.format("Odd") + RUN.format("ran")
    source += method("odd", "goto :into\n const v0, 0x5ca1ab1e\n :into")
    apk = apk_of([source], tmp_path)
    dex = dex_files(apk)["classes.dex"]
    # Shortens the goto by one unit, so that it lands inside the const.
    jump = bytes([0x28, 4, 0x14, 0]) + struct.pack("<I", 0x5CA1AB1E)
    broken = with_checksum(dex.replace(jump, bytes([0x28, 3]) + jump[2:]))
    apk = with_code(apk, tmp_path / "broken.apk", broken)

    woven = woven_copy(apk, tmp_path / "woven", ProbeChoice())
    results, coverage = run_woven(woven, ["Odd"], tmp_path)

    assert results == {"Odd": "ran"}
    assert coverage.summary()["unwoven"] == [
        {"method": "cases.Odd.odd(I)V", "reason": "no instruction starts at address 3"}
    ]
    assert bytes([0x28, 3]) + jump[2:] in dex_files(woven.apks[0])["classes.dex"]


def with_checksum(dex):
    signed = dex[:12] + hashlib.sha1(dex[32:]).digest() + dex[32:]
    return signed[:8] + struct.pack("<I", zlib.adler32(signed[12:])) + signed[12:]


def test_a_full_dex_file_spills_into_another(tmp_path):
    # 64 classes of 1,024 methods fill the method table exactly.
    filler = "".join(f".method static native m{number}()V\n.end method\n" for number in range(1023))
    names = [f"Full{number}" for number in range(64)]
    apk = apk_of([HEADER.format(name) + RUN.format(name) + filler for name in names], tmp_path)
    assert struct.unpack_from("<I", dex_files(apk)["classes.dex"], 0x58) == (65_536,)

    woven = woven_copy(apk, tmp_path / "woven", ProbeChoice())
    results, coverage = run_woven(woven, names, tmp_path)

    assert list(dex_files(woven.apks[0])) == [f"classes{n}.dex" for n in ("", 2, 3, 4)]
    assert results == {name: name for name in names}
    assert coverage.summary()["class"] == {"covered": 64, "total": 64}
    assert dexdump(woven.apks[0]).count("Opened ") == 4


def test_a_string_pushed_past_index_65535_is_widened(tmp_path):
    # The text sorts last, and has the last index that a plain const-string can hold.
    fields = [f'.field static f{n}:Ljava/lang/String; = "f{n}"\n' for n in range(65_536 - 22)]
    sources = [HEADER.format(f"S{n}") + "".join(fields[n::16]) for n in range(16)]
    apk = apk_of([*sources, HEADER.format("Last") + RUN.format("zzz")], tmp_path)
    assert struct.unpack_from("<I", dex_files(apk)["classes.dex"], 0x38) == (65_536,)

    woven = woven_copy(apk, tmp_path / "woven", ProbeChoice())
    results, _ = run_woven(woven, ["Last"], tmp_path)

    assert results == {"Last": "zzz"}
    assert 'const-string/jumbo v0, "zzz"' in dexdump(woven.apks[0])
    assert dex_faults(apk, woven.apks[0]) == []
