"""What each register of a generated method holds, as far as ART's verifier will agree."""

OBJECT = "Ljava/lang/Object;"
STRING = "Ljava/lang/String;"
THROWABLE = "Ljava/lang/Throwable;"
# A literal has no type until it is used: zero, any other 32 bits, and 64 bits.
ZERO, NARROW, WIDE = "zero", "narrow", "wide"

Registers = dict[int, str]
"""A wide value is listed under its lower register."""


def size(kind: str) -> int:
    return 2 if kind in ("J", "D", WIDE) else 1


def is_reference(kind: str) -> bool:
    return kind[0] in "L["


def suffix(kind: str) -> str:
    """Of a move or a return."""
    return "-object" if is_reference(kind) else "-wide" if size(kind) == 2 else ""


def access_suffix(kind: str) -> str:
    """Of a field's or an array's get and put."""
    return {"Z": "-boolean", "B": "-byte", "C": "-char", "S": "-short"}.get(kind, suffix(kind))


def held_as(kind: str) -> str:
    return "I" if kind in ("Z", "B", "C", "S") else kind


def fits(have: str, want: str) -> bool:
    if have == ZERO:
        return size(want) == 1
    if have in (NARROW, WIDE):
        return want in {NARROW: (NARROW, "I", "F"), WIDE: (WIDE, "J", "D")}[have]
    return want in (have, have.replace("$Child", "$Base")) or (
        want == OBJECT and is_reference(have)
    )


def written(registers: Registers, number: int, kind: str | None) -> Registers:
    """None makes the register unusable."""
    end = number + (size(kind) if kind else 1)
    kept = {n: k for n, k in registers.items() if n + size(k) <= number or n >= end}
    return kept | ({number: kind} if kind else {})


def joined(*ways: Registers | None) -> Registers | None:
    """Where several ways meet. None stands for a way that is never taken."""
    if not (taken := [each for each in ways if each is not None]):
        return None
    common = {}
    for number in taken[0]:
        kinds = [each.get(number) for each in taken]
        if None not in kinds:
            wanted = dict.fromkeys([*kinds, OBJECT])
            if fitting := [want for want in wanted if all(fits(have, want) for have in kinds)]:
                common[number] = fitting[0]
    return common
