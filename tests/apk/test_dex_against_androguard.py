"""Our DEX reader must agree with androguard's on every real APK that we have."""

import re
import zipfile
from bisect import bisect_left

import pytest
from androguard.core.dex import DEX

from devtools.samples import SAMPLES, sample_apk
from pinchpoint.apk import open_app
from pinchpoint.apk.bytecode import Op, decode
from pinchpoint.apk.dex import Dex
from pinchpoint.apk.program import Program
from tests.support.breadth import usually

# androguard's disassembler is slow, so a large file's code is compared on a spread of methods.
METHODS_PER_FILE = 500
DROPPED = re.compile(r"nop|move-result.*|.*-payload")
MNEMONICS = {
    Op.MOVE: r"move(?!-exception).*",
    Op.RETURN: r"return.*",
    Op.CONST: r"const(-wide)?(/.*)?",
    Op.STRING: r"const-string.*",
    Op.CAST: r"check-cast",
    Op.NEW: r"new-instance",
    Op.THROW: r"throw",
    Op.GOTO: r"goto.*",
    Op.SWITCH: r".*-switch",
    Op.COMPARE: r"cmp.*",
    Op.IF: r"if-{variant}z?",
    Op.ARRAY_GET: r"aget.*",
    Op.ARRAY_PUT: r"aput.*",
    Op.GET: r"[is]get.*",
    Op.PUT: r"[is]put.*",
    Op.INVOKE: r"invoke-{variant}(/range)?",
    Op.UNARY: r"{variant}-.*|.*-to-.*",
    Op.BINARY: r"{variant}(/.*)?",
    Op.OTHER: r"move-exception|monitor.*|const-class|instance-of|.*array.*",
}


def dotted(descriptor):
    return descriptor[1:-1].replace("/", ".")


@pytest.mark.parametrize("name", usually(SAMPLES, "apidemos", "a2dp", "jamendo"))
def test_reads_what_androguard_reads(name):
    with zipfile.ZipFile(sample_apk(name)) as apk:
        files = [
            apk.read(each) for each in apk.namelist() if re.fullmatch(r"classes\d*\.dex", each)
        ]
    assert files
    for data in files:
        ours, theirs = Dex(data), DEX(data)
        methods = []
        for row, their_class in zip(ours.classes(), theirs.get_classes(), strict=True):
            methods += compare_class(ours, row, their_class)
        for pair in methods[:: max(1, len(methods) // METHODS_PER_FILE)]:
            compare_code(ours, *pair)


def compare_class(dex, row, theirs):
    assert (row.name, row.flags) == (dotted(theirs.get_name()), theirs.get_access_flags())
    assert row.superclass == dotted(theirs.get_superclassname())
    assert list(row.interfaces) == list(map(dotted, theirs.get_interfaces()))
    fields, methods = dex.fields_in(row.data_offset), dex.methods_in(row.data_offset)
    assert [(dex.field(index).name, flags) for index, flags in fields] == [
        (each.get_name(), each.get_access_flags()) for each in theirs.get_fields()
    ]
    with_code = []
    for (index, flags, offset), method in zip(methods, theirs.get_methods(), strict=True):
        ref = dex.method(index)
        assert ref.signature == method.get_name() + method.get_descriptor().replace(" ", "")
        assert (flags, offset) == (method.get_access_flags(), method.get_code_off())
        if offset:
            with_code.append((ref, flags, offset, method))
    return with_code


def compare_code(dex, ref, flags, offset, method):
    ours = decode(dex, offset, ref, static=bool(flags & 8)).instructions
    theirs = [
        each for each in method.get_instructions_idx() if not DROPPED.fullmatch(each[1].get_name())
    ]
    addresses = [address for address, _ in theirs]
    for mine, (address, other) in zip(ours, theirs, strict=True):
        assert re.fullmatch(MNEMONICS[mine.op].format(variant=mine.variant), other.get_name()), ref
        registers = {operand[1] for operand in other.get_operands() if operand[0] == 0}
        if mine.op in (Op.INVOKE, Op.OTHER):
            assert set(mine.sources) <= registers, ref
        else:
            assert {mine.result, *mine.sources} - {-1} == registers, ref
        if mine.op in (Op.IF, Op.GOTO):
            assert mine.targets == (bisect_left(addresses, address + 2 * other.get_ref_off()),), ref
        elif mine.op is Op.CONST or (mine.op is Op.BINARY and mine.operand is not None):
            assert [mine.operand] == other.get_literals(), ref
        elif mine.op is Op.STRING and mine.operand.isascii():
            assert mine.operand == other.get_raw_string(), ref
        elif mine.op in (Op.INVOKE, Op.GET, Op.PUT):
            assert f"->{mine.operand.name}" in other.get_output(), ref


def test_the_reference_index_finds_what_decoding_everything_finds():
    program = Program(open_app(sample_apk("a2dp")))
    calls, stores = {}, {}
    for each in program.classes.values():
        for method in each.methods.values():
            for at, instruction in enumerate(method.code.instructions):
                if instruction.op is Op.INVOKE:
                    calls.setdefault(instruction.operand.name, set()).add((method, at))
                elif instruction.op is Op.PUT and instruction.operand.owner in program.classes:
                    field = program.declaration(instruction.operand)
                    stores.setdefault(field, set()).add((method, at))
    assert not program.unreadable
    assert len(calls) > 1000 and len(stores) > 1000
    for name in list(calls)[::10]:
        assert set(program.calls_named(name)) == calls[name]
    for field in list(stores)[::10]:
        if field.owner in program.classes:
            assert set(program.accesses(field, Op.PUT)) == stores[field]
