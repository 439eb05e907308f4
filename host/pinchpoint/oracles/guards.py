"""Recognises methods such as `checkNotNull` by their code, since R8 takes their names away."""

from pinchpoint.apk.bytecode import Op
from pinchpoint.apk.program import Method, Program
from pinchpoint.devices import StackFrame

_MAX_INSTRUCTIONS = 40
_MAX_DEPTH = 2
_EFFECTS = (Op.PUT, Op.GET, Op.SWITCH, Op.BINARY)


def is_guard(program: Program, frame: StackFrame) -> bool:
    """Whether the frame's method only tests what its caller gave it, and throws."""
    owner = program.classes.get(frame.class_name)
    # A frame does not say which overload ran, and R8 gives unrelated methods one name.
    methods = owner.methods.values() if owner else ()
    return any(each.ref.name == frame.method and _only_checks(program, each) for each in methods)


def _only_checks(program: Program, method: Method, depth: int = 0) -> bool:
    code = method.code
    if not (method.is_static and code.parameters and len(code.instructions) <= _MAX_INSTRUCTIONS):
        return False
    first = next((each for each in code.instructions if each.op is not Op.CONST), None)
    if first is None or any(each.op in _EFFECTS for each in code.instructions):
        return False
    if first.op is not Op.IF:
        return _throws_what_it_is_given(method)
    if len(first.sources) != 1 or first.sources[0] not in code.parameters:
        return False
    # When all is well it returns at once, and otherwise it throws or has another guard throw.
    after = code.instructions.index(first) + 1
    if Op.RETURN not in (code.instructions[at].op for at in (after, *first.targets)):
        return False
    calls = (each.operand for each in code.instructions if each.op is Op.INVOKE)
    callees = filter(None, (program.resolve(each.owner, each.signature) for each in calls))
    return any(each.op is Op.THROW for each in code.instructions) or (
        depth < _MAX_DEPTH and any(_only_checks(program, each, depth + 1) for each in callees)
    )


def _throws_what_it_is_given(method: Method) -> bool:
    """Such as `fail(message)`."""
    code = method.code
    made = (e for e in code.instructions if e.op is Op.INVOKE and e.operand.name == "<init>")
    return not any(each.op in (Op.RETURN, Op.IF) for each in code.instructions) and any(
        each.operand.owner.endswith(("Exception", "Error"))
        and not set(each.sources[1:]).isdisjoint(code.parameters)
        for each in made
    )
