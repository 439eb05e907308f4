import re
import struct
import zipfile
from pathlib import Path

import pytest

from devtools.compiling import compile_jar
from devtools.dextools import class_faults, dex_faults, java, with_code
from devtools.fixtures import fixture_apk
from pinchpoint.coverage.weaving import ProbeChoice
from pinchpoint.errors import InputError
from pinchpoint.toolchain.jdk import java_home
from pinchpoint.toolchain.maven import jars
from pinchpoint.toolchain.weaver import translate
from tests.weaver.support import (
    UNVERIFIED,
    apk_of,
    cases_in,
    dex_of,
    expected_result,
    run_cases,
    woven_copy,
)

CASES = cases_in("translation")


def case(name, body, registers=4):
    return f"""
.class public Lcases/{name};
.super Ljava/lang/Object;
.method public static run()Ljava/lang/Object;
    .registers {registers}
    {body}
.end method
"""


def table_case(name, element, width, values):
    """Fills an array, and prints it."""
    suffix = {1: "t", 2: "s", 4: "", 8: "L"}[width]
    return case(
        name,
        f"""const v0, {len(values)}
        new-array v0, v0, [{element}
        fill-array-data v0, :data
        invoke-static {{v0}}, Ljava/util/Arrays;->toString([{element})Ljava/lang/String;
        move-result-object v0
        return-object v0
        :data
        .array-data {width}
        {" ".join(f"{value}{suffix}" for value in values)}
        .end array-data""",
    )


def float_bits(value):
    return struct.unpack("<i", struct.pack("<f", value))[0]


TABLES = {
    "Bytes": ("B", 1, [n % 256 - 128 for n in range(70_000)]),
    "Shorts": ("S", 2, list(range(-50, 50))),
    "Ints": ("I", 4, [n * -99_991 for n in range(20_000)]),
    "Longs": ("J", 8, [n << 40 for n in range(-40, 40)]),
}


@pytest.fixture(scope="module")
def jar(tmp_path_factory):
    sources = [
        *CASES.values(),
        *(table_case(name, *table) for name, table in TABLES.items()),
        table_case("Floats", "F", 4, [float_bits(n / 2) for n in range(40)]),
    ]
    resources = {
        "META-INF/services/cases.Services": b"cases.Services",
        "META-INF/MANIFEST.MF": b"Class-Path: /\n",
        "cases/Smuggled.class": b"not from DEX",
    }
    return translate([apk_of(sources, tmp_path_factory.mktemp("cases"), resources)])


@pytest.fixture(scope="module")
def results(jar):
    return run_cases(jar, [*CASES, *TABLES, "Floats"])


@pytest.mark.parametrize("name", CASES)
def test_case_behaves_as_on_art(name, results):
    assert results[name] == expected_result(CASES[name])


def test_tables_larger_than_a_jvm_method_are_filled(results):
    for name, (_, _, values) in TABLES.items():
        assert results[name] == str(values)
    assert results["Floats"] == str([n / 2 for n in range(40)])


def test_asm_accepts_every_method(jar):
    assert class_faults(jar) == []


def test_only_java_resources_are_carried_over(jar):
    with zipfile.ZipFile(jar) as archive:
        names = archive.namelist()
    assert [name for name in names if not name.endswith(".class")] == [
        "META-INF/services/cases.Services"
    ]
    assert "cases/Smuggled.class" not in names


def test_a_method_that_cannot_be_translated_says_so_and_spares_its_class(tmp_path):
    broken = {
        "Unset": "return-object v0",
        "Mistyped": 'const-string v0, ""\n neg-int v1, v0\n const/4 v0, 0\n return-object v0',
        "Endless": "nop",
        "Stray": "move-result-object v0\n return-object v0",
        "Huge": "invoke-static {}, Ljava/lang/Thread;->yield()V\n" * 22_000
        + "const/4 v0, 0\n return-object v0",
    }
    sound = case("Sound", 'const-string v0, "fine"\n return-object v0')
    sound += ".method static broken()V\n .registers 1\n throw v0\n.end method\n"
    jar = translate([apk_of([sound, *(case(*each) for each in broken.items())], tmp_path)])

    results = run_cases(jar, ["Sound", *broken])

    assert results.pop("Sound") == "fine"
    for name, result in results.items():
        assert result.startswith(
            "java.lang.UnsupportedOperationException: "
            f"pinchpoint: untranslated method cases.{name}.run()Ljava/lang/Object;"
        )
    faults = class_faults(jar)
    assert len(faults) == len(broken) + 1
    assert all(fault.startswith("pinchpoint: untranslated") for fault in faults)


def test_the_first_definition_of_a_class_wins_across_dex_files_and_splits(tmp_path):
    def dex(text, *names):
        body = f'const-string v0, "{text}"\n return-object v0'
        return dex_of([case(name, body) for name in names], tmp_path / text)

    shell = fixture_apk("pinch_crash")
    base = with_code(shell, tmp_path / "base.apk", dex("first", "A"), dex("second", "A", "B"))
    split = with_code(shell, tmp_path / "split.apk", dex("split", "B", "C"))

    results = run_cases(translate([base, split]), "ABC")

    assert results == {"A": "first", "B": "second", "C": "split"}


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 and no more", None])
def test_damaged_input_gets_one_line(tmp_path, content):
    apk = tmp_path / "bad.apk"
    if content is None:
        with_code(fixture_apk("pinch_crash"), apk, b"dex\n035\0" + bytes(range(200)))
    else:
        apk.write_bytes(content)
    with pytest.raises(InputError, match=r"\A[^\n]*bad\.apk could not be translated: [^\n]+\Z"):
        translate([apk])


INNER_CLASS = """
package cases;
import java.lang.annotation.*;
public class Outer {
  @Retention(RetentionPolicy.RUNTIME) @interface Mark {}
  class Inner { Inner(@Mark int marked) {} }
  public static Object run() {
    Object[][] found = Inner.class.getDeclaredConstructors()[0].getParameterAnnotations();
    return found[0].length + " " + found[1].length;
  }
}
"""


def test_annotations_stay_on_their_parameters_after_the_hidden_outer_one(tmp_path):
    source, classes = tmp_path / "Outer.java", tmp_path / "outer.jar"
    source.write_text(INNER_CLASS)
    compile_jar([source], [tmp_path], 8, classes)
    d8 = ("com.android.tools.r8.D8", "--no-desugaring", "--output", tmp_path, classes)
    java(*d8, libraries=jars("r8"))
    dex = (tmp_path / "classes.dex").read_bytes()
    apk = with_code(fixture_apk("pinch_crash"), tmp_path / "app.apk", dex)
    assert run_cases(translate([apk]), ["Outer"]) == {"Outer": "0 1"}


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Our own programs, with Gson as a large piece of ordinary code, and what they print."""
    jar = tmp_path_factory.mktemp("programs") / "programs.jar"
    gson = next(each for each in jars("weaving") if each.name.startswith("gson"))
    sources = sorted(Path(__file__).with_name("programs").rglob("*.java"))
    compile_jar(sources, [gson], 8, jar)
    names = [f"cases.{source.stem}" for source in sources]
    return [jar, gson], names, java("RunCases", jar, *names, libraries=[gson])


COMPILERS = {
    "desugared": ("D8", "--min-api", "21"),
    "invoke-custom": ("D8", "--release", "--min-api", "28", "--no-desugaring"),
    "optimised": ("R8", "--min-api", "26", "--pg-conf", Path(__file__).parent / "programs/r8.pro"),
}


@pytest.mark.parametrize("compiler", COMPILERS)
def test_programs_print_the_same_after_dexing_weaving_and_translation(compiler, programs, tmp_path):
    inputs, names, expected = programs
    tool, *options = COMPILERS[compiler]
    java(
        *(f"com.android.tools.r8.{tool}", *options, "--lib", java_home(), "--output", tmp_path),
        *inputs,
        libraries=jars("r8"),
    )
    dex = (tmp_path / "classes.dex").read_bytes()
    apk = with_code(fixture_apk("pinch_crash"), tmp_path / "app.apk", dex)
    (woven,) = woven_copy(apk, tmp_path / "woven", ProbeChoice()).apks

    def printed(each):
        # The JIT compilers read the bytecode afresh, so they must take part.
        jit = ("-XX:TieredStopAtLevel=4", "-XX:-BackgroundCompilation")
        flags = (*UNVERIFIED, *jit, f"-Dpinchpoint.probes={tmp_path}")
        return java(*flags, "RunCases", translate([each]), *names)

    plain = printed(apk)
    assert printed(woven) == plain
    assert dex_faults(apk, woven) == []
    if tool == "R8":
        # R8 renames source files and renumbers lines.
        plain, expected = (
            [re.sub(r"[\w.]+, \d+]$", "", line) for line in each] for each in (plain, expected)
        )
    assert plain == expected
