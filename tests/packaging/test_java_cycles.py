import subprocess
import sys

from devtools import ROOT
from devtools.compiling import compile_jar


def check(jar):
    command = [sys.executable, "-m", "devtools.java_cycles", jar]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)


def jar_of(folder, uses):
    """Each letter is a package with one class, which has a field of the class that it uses."""
    for name, used in uses.items():
        field = f"pinchpoint.{used}.{used.upper()} field;" if used else ""
        source = f"package pinchpoint.{name}; public class {name.upper()} {{ {field} }}"
        (folder / f"{name.upper()}.java").write_text(source)
    compile_jar(sorted(folder.glob("*.java")), [folder], 17, folder / "ours.jar")
    return folder / "ours.jar"


def test_a_chain_passes(tmp_path):
    done = check(jar_of(tmp_path, {"a": "b", "b": "c", "c": None}))
    assert (done.returncode, done.stdout) == (0, "No cycle among 3 Java packages.\n")


def test_a_cycle_fails_and_names_its_classes(tmp_path):
    done = check(jar_of(tmp_path, {"a": "b", "b": "c", "c": "a", "d": "a"}))
    assert done.returncode == 1
    assert sorted(line.strip() for line in done.stderr.splitlines()[1:]) == [
        "pinchpoint.a.A -> pinchpoint.b.B",
        "pinchpoint.b.B -> pinchpoint.c.C",
        "pinchpoint.c.C -> pinchpoint.a.A",
    ]


def test_a_missing_jar_fails(tmp_path):
    done = check(tmp_path / "unbuilt.jar")
    assert done.returncode == 1
    assert "scripts/setup" in done.stderr
