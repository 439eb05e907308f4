"""Turns hits into counters, for a method, a class or any group of classes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pinchpoint.coverage.probe_map import Class, Method


class Count(NamedTuple):
    covered: int = 0
    total: int = 0

    @property
    def missed(self) -> int:
        return self.total - self.covered

    def plus(self, other: "Count") -> "Count":
        return Count(self.covered + other.covered, self.total + other.total)


class Counts(NamedTuple):
    """In the order of JaCoCo's reports."""

    instruction: Count = Count()
    branch: Count = Count()
    line: Count = Count()
    complexity: Count = Count()
    method: Count = Count()
    classes: Count = Count()


def total(parts: Iterable[Counts]) -> Counts:
    columns = zip(Counts(), *parts, strict=True)
    return Counts(*(Count(*map(sum, zip(*column, strict=True))) for column in columns))


@dataclass
class Line:
    instruction: Count = field(default=Count())
    branch: Count = field(default=Count())


class MethodResult:
    def __init__(self, method: Method, hits: bytes) -> None:
        self.method = method
        own = hits[method.first : method.first + method.probes]
        self.entered = any(own)
        self.ran = [own[probe] != 0 for probe in method.instructions]
        """Whether each instruction started."""
        ways = Counter(position for position, _ in method.branches)
        taken = Counter(position for position, probe in method.branches if own[probe])
        self.branches = {position: Count(taken[position], ways[position]) for position in ways}
        self.counts = self._count()

    def _count(self) -> Counts:
        forks = self.branches.values()
        branch = Count(sum(fork.covered for fork in forks), sum(fork.total for fork in forks))
        # Each way out of a fork after the first adds a path through the method.
        paths = sum(max(0, fork.covered - 1) for fork in forks)
        lines = self.method.lines
        reached = {line for line, ran in zip(lines, self.ran, strict=False) if ran}
        return Counts(
            instruction=Count(sum(self.ran), len(self.ran)),
            branch=branch,
            line=Count(len(reached - {0}), len(set(lines) - {0})),
            complexity=Count(paths + self.entered, branch.total - len(forks) + 1),
            method=Count(int(self.entered), 1),
        )


class ClassResult:
    def __init__(self, source: Class, hits: bytes) -> None:
        self.name = source.name
        self.package = source.name.rpartition(".")[0]
        # Shrinkers give all classes one made-up source name, such as "SourceFile".
        self.source = source.source if "." in (source.source or "") else None
        self.methods = [MethodResult(method, hits) for method in source.methods]
        counts = total(method.counts for method in self.methods)
        self.counts = counts._replace(
            line=_count_lines(lines_of([self])), classes=Count(int(counts.method.covered > 0), 1)
        )


class SourceResult:
    """The classes that were compiled from one file. They can share lines."""

    def __init__(self, name: str, classes: list[ClassResult]) -> None:
        self.name = name
        self.lines = lines_of(classes)
        self.counts = total(each.counts for each in classes)._replace(line=_count_lines(self.lines))


class PackageResult:
    def __init__(self, name: str, classes: list[ClassResult]) -> None:
        self.name = name
        self.classes = classes
        by_source = defaultdict(list)
        for each in classes:
            if each.source is not None:
                by_source[each.source].append(each)
        self.sources = [SourceResult(*item) for item in sorted(by_source.items())]
        loose = [each.counts for each in classes if each.source is None]
        self.counts = total([*loose, *(source.counts for source in self.sources)])


def count_packages(classes: Iterable[Class], hits: bytes) -> list[PackageResult]:
    by_package = defaultdict(list)
    for each in sorted(classes, key=lambda each: each.name):
        result = ClassResult(each, hits)
        by_package[result.package].append(result)
    return [PackageResult(*item) for item in sorted(by_package.items())]


def lines_of(classes: Iterable[ClassResult]) -> dict[int, Line]:
    lines: dict[int, Line] = defaultdict(Line)
    for method in (method for each in classes for method in each.methods):
        numbers = method.method.lines
        for (number, ran), count in Counter(zip(numbers, method.ran, strict=False)).items():
            lines[number].instruction = lines[number].instruction.plus(Count(count * ran, count))
        for position, fork in method.branches.items() if numbers else ():
            lines[numbers[position]].branch = lines[numbers[position]].branch.plus(fork)
    return {number: lines[number] for number in sorted(lines) if number}


def _count_lines(lines: dict[int, Line]) -> Count:
    return Count(sum(line.instruction.covered > 0 for line in lines.values()), len(lines))
