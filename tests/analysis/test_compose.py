"""An app whose Compose is optimised and renamed. Its source says what each function takes."""

import re
from collections import defaultdict

import pytest

from devtools.bench.own_code import score
from devtools.compose_fixture import compose_apk, mapping_of
from devtools.fixtures import APPS, fixture_apk
from pinchpoint.apk import open_app
from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.mapping import read_mapping
from pinchpoint.apk.program import Program
from pinchpoint.commands.analyze import analyze
from pinchpoint.coverage import OwnCode
from pinchpoint.errors import InputError

SOURCE = APPS / "compose_gestures/src/example/gestures/Main.kt"
EXPECTED = {
    name: set(gestures.split())
    for gestures, name in re.findall(r"// gestures:(.*)\n(?:@.*\n)+fun (\w+)", SOURCE.read_text())
}


@pytest.fixture(scope="module")
def apk():
    return compose_apk("compose_gestures", "optimised")


@pytest.fixture(scope="module")
def program(apk):
    return Program(open_app(apk))


def own_evidence(gesture_map):
    return [e for each in gesture_map.components if not each.library for e in each.evidence]


def name_shown_by(program, method):
    owner, _, signature = re.fullmatch(r"(.*)(\.)([^.]*\(.*)", method).groups()
    code = program.classes[owner].methods[signature].code.instructions
    return next((i.operand for i in code if i.op is Op.STRING and i.operand in EXPECTED), method)


@pytest.mark.parametrize("with_mapping", [False, True], ids=["inferred", "mapping"])
def test_each_function_has_its_gestures_and_nothing_else_is_listed(apk, program, with_mapping):
    gesture_map = analyze(apk, mapping=mapping_of(apk) if with_mapping else None)
    found = defaultdict(set)
    for each in own_evidence(gesture_map):
        found[name_shown_by(program, each.method)].add(each.gesture)
    assert found == {name: gestures for name, gestures in EXPECTED.items() if gestures}
    assert gesture_map.skipped == ()


def test_a_handler_is_the_apps_own_lambda(apk, program):
    mapping = read_mapping(mapping_of(apk), program.classes)
    handlers = {name_shown_by(program, e.method): e.handler for e in own_evidence(analyze(apk))}
    for name in ("RawPinch", "RawPaint", "Pans"):
        assert mapping.classes[handlers[name]].startswith(f"example.gestures.MainKt${name}$")


@pytest.mark.parametrize("with_mapping", [False, True])
def test_own_code_is_found_wherever_r8_moved_it(apk, with_mapping):
    precision, recall, _ = score(apk, with_mapping=with_mapping)
    assert min(precision, recall) >= 0.9


def test_the_mapping_gives_the_exact_answer_and_the_original_names(apk, program):
    gesture_map = analyze(apk, mapping=mapping_of(apk))
    originals = dict(re.findall(r"^(\S+) -> (\S+):$", mapping_of(apk).read_text(), re.MULTILINE))
    written = {new for old, new in originals.items() if old.startswith("example.")}
    is_own = OwnCode(libraries=gesture_map.libraries)
    assert set(filter(is_own, originals.values())) & program.classes.keys() == (
        written & program.classes.keys()
    )
    assert "by the mapping" in str(gesture_map.libraries.ownership)
    own = {each.original for each in gesture_map.components if not each.library}
    assert own == {"example.gestures.MainKt"}


def test_another_apps_mapping_is_refused(apk):
    with pytest.raises(InputError, match="names classes that this app does not have"):
        analyze(fixture_apk("shapes"), mapping=mapping_of(apk))
