"""Writes a random program in smali, the same for each seed. `device/Out.java` takes its output.

Smali, because source code cannot ask for all that a compiler may leave: literals without a
type, a register that changes its kind, and more registers than an instruction can name.
"""

import sys
from dataclasses import replace
from random import Random

from tests.art.generated.body import Body
from tests.art.generated.registers import OBJECT, STRING
from tests.art.generated.statements import PRIMITIVES, Field, Method, Scope, invoke

_KINDS = (*PRIMITIVES, "I", "J", STRING, OBJECT, "[I")
_FIRST_VALUES = {"Z": "true", "B": "-5t", "C": "'c'", "S": "-300s", "I": "70000", "J": "-9L"}
_FIRST_VALUES |= {"F": "-0.0f", "D": "2.5", STRING: '"s1"'}


def name_of(seed: int) -> str:
    return f"P{seed}"


def program(seed: int) -> str:
    """The class `cases.P<seed>`, whose `run()` starts it, and four more that it uses."""
    return _Program(Random(seed), f"Lcases/{name_of(seed)}").text()


class _Program:
    def __init__(self, random: Random, prefix: str) -> None:
        self._random = random
        self._main = f"{prefix};"
        self._base, self._child, self._other, self._face = (
            f"{prefix}${name};" for name in ("Base", "Child", "Other", "Face")
        )
        classes = self._base, self._child, self._other
        self._fields = [
            Field(owner, f"f{number}{each}", random.choice(_KINDS), is_static=each < 2)
            for number, owner in enumerate(classes)
            for each in range(3)
        ]
        self._fields.append(Field(self._face, "shared", "I", is_static=True, is_final=True))
        # Reaching a member through a subclass does not initialise that subclass.
        above = self._base, self._face
        inherited = [
            replace(each, owner=self._child) for each in self._fields if each.owner in above
        ]
        self._leaves = Scope(classes, self._face, (*self._fields, *inherited), ())
        self._virtual = self._method(self._base, "step", call="virtual", receiver=self._base)
        self._default = self._method(self._face, "given", call="interface", receiver=self._child)
        self._statics = [self._method(each, "help") for each in (self._other, self._base)]
        self._has_default = random.random() < 0.5

    def text(self) -> str:
        others, bases = self._statics
        lower = (self._virtual, self._default, bases, replace(bases, owner=self._child))
        middle = replace(self._leaves, methods=lower)
        whole = replace(middle, methods=(*lower, others, others))
        of_child = [self._overriding()]
        if self._has_default:
            of_face = self._code(replace(self._default, receiver=OBJECT), self._leaves)
        else:
            of_face = f".method public abstract {self._default.shape}\n.end method"
            of_child.append(self._code(self._default, self._leaves))
        of_base = [self._code(each, self._leaves) for each in (self._virtual, bases)]
        parts = [
            *(f".class public {self._main}", f".super {OBJECT}", self._run(whole)),
            *self._class(self._base, OBJECT, middle, *of_base),
            *self._class(self._child, self._base, middle, f".implements {self._face}", *of_child),
            *self._class(self._other, OBJECT, middle, self._code(others, middle)),
            *(f".class public interface abstract {self._face}", f".super {OBJECT}"),
            *(".field public static final shared:I = 4", self._initialiser(self._face, middle)),
            of_face,
        ]
        return "\n".join(parts) + "\n"

    def _method(self, owner: str, name: str, **how: str) -> Method:
        parameters = self._random.choices(_KINDS, k=self._random.choice((0, 1, 2, 2, 3, 5)))
        return Method(owner, name, tuple(parameters), self._random.choice((*_KINDS, "V")), **how)

    def _class(self, name: str, parent: str, scope: Scope, *members: str) -> list[str]:
        lines = [f".class public {name}", f".super {parent}"]
        for field in (each for each in self._fields if each.owner == name):
            value = field.is_static and self._random.choice((_FIRST_VALUES.get(field.kind), None))
            # The parent's initialiser could see it too early: see `HeirsConstant.smali`.
            value = parent == OBJECT and value
            flags = "public static" if field.is_static else "public"
            lines.append(
                f".field {flags} {field.name}:{field.kind}{f' = {value}' if value else ''}"
            )
        constructor = (
            ".method public constructor <init>()V\n.registers 1\n"
            f"    invoke-direct {{p0}}, {parent}-><init>()V\n    return-void\n.end method"
        )
        return [*lines, constructor, self._initialiser(name, scope), *members]

    def _initialiser(self, owner: str, scope: Scope) -> str:
        if self._random.random() < 0.2:
            return ""
        method = Method(owner, "<clinit>", (), "V")
        body = Body(self._random, method, scope)
        body.code.emit(f'const-string v0, "{owner.partition("$")[2]}"', 0, STRING)
        body.code.emit(f"invoke-static {{v0}}, LOut;->show({OBJECT})V")
        if owner in (self._base, self._face):
            # The runtimes treat the heirs of a failed class differently: see `FailedParent.smali`.
            body.attempt(never_fails=True)
        else:
            body.block(2)
        return _declared("static constructor", method, body)

    def _overriding(self) -> str:
        method = replace(self._virtual, receiver=self._child)
        body = Body(self._random, method, self._leaves)
        invoke(body.code, replace(method, call="super"), body.code.parameters)
        body.block(2)
        return _declared("public", method, body)

    def _code(self, method: Method, scope: Scope) -> str:
        body = Body(self._random, method, scope)
        body.block()
        return _declared("public" if method.receiver else "public static", method, body)

    def _run(self, scope: Scope) -> str:
        method = Method(self._main, "run", (), "V")
        body = Body(self._random, method, scope)
        for _ in range(12):
            if body.code.registers is not None:
                body.attempt(never_fails=True)
        return _declared("public static", method, body)


def _declared(flags: str, method: Method, body: Body) -> str:
    body.finish()
    return f".method {flags} {method.shape}\n{body.code.text()}\n.end method"


if __name__ == "__main__":
    print(program(int(sys.argv[1])), end="")
