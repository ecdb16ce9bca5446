"""Holding one report to its limits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pqrig.gate.budget import Limits
from pqrig.report import OPERATIONS, OperationName, Report

Figure = Literal["stack", "ram", "cycles", "code"]
_OF_OPERATIONS: tuple[Figure, ...] = ("stack", "ram", "cycles")
_CULPRITS_SHOWN = 8


@dataclass(frozen=True)
class Comparison:
    figure: Figure
    operation: OperationName | None
    measured: int
    limit: int
    against: Literal["budget", "baseline"]

    @property
    def title(self) -> str:
        return f"{self.operation} {self.figure}" if self.operation else self.figure

    @property
    def breached(self) -> bool:
        return self.measured > self.limit


@dataclass(frozen=True)
class Verdict:
    report: Report
    baseline: Report | None
    comparisons: list[Comparison]

    @property
    def passed(self) -> bool:
        return self.report.status == "passed" and not any(found.breached for found in self.comparisons)

    def sentence(self, found: Comparison) -> str:
        unit = f"{self.report.cycles_source} cycles" if found.figure == "cycles" else "bytes"
        excess = found.measured - found.limit
        return (
            f"{found.title} is {found.measured:,} {unit}, "
            f"{excess:,} over the {found.limit:,} that the {found.against} allows"
        )

    def culprits(self, found: Comparison) -> list[str]:
        """The frames, functions or symbols that grew since the baseline; without one, the largest."""
        now = _parts(self.report, found)
        before = _parts(self.baseline, found) if self.baseline else Counter()
        if grown := before and (now - before).most_common(_CULPRITS_SHOWN):
            return [f"{name}: {before[name]:,} -> {now[name]:,} (+{growth:,})" for name, growth in grown]
        return [f"{name}: {size:,}" for name, size in now.most_common(_CULPRITS_SHOWN) if size]


def judge(report: Report, limits: Sequence[Limits], baseline: Report | None, tolerance: float) -> Verdict:
    comparisons = []
    for figure, operation in _figures() if report.operations else ():
        measured = _measured(report, figure, operation)
        tables = [*limits, *(getattr(table, operation) for table in limits if operation)]
        if allowed := [limit for table in tables if (limit := getattr(table, figure)) is not None]:
            comparisons.append(Comparison(figure, operation, measured, min(allowed), "budget"))
        if baseline:
            before = _measured(baseline, figure, operation)
            comparisons.append(
                Comparison(figure, operation, measured, before + int(before * tolerance + 1e-9), "baseline")
            )
    return Verdict(report, baseline, comparisons)


def _figures() -> Iterator[tuple[Figure, OperationName | None]]:
    yield from ((figure, operation) for figure in _OF_OPERATIONS for operation in OPERATIONS)
    yield "code", None


def _measured(report: Report, figure: Figure, operation: OperationName | None) -> int:
    if operation is None:
        return report.code.text if report.code else 0
    part = report.operations[operation]
    return {"stack": part.stack_needed, "ram": part.ram, "cycles": part.cycles.mean}[figure]


def _parts(report: Report, found: Comparison) -> Counter[str]:
    parts: Counter[str] = Counter()
    if report.profile is None:
        return parts
    own = [symbol for symbol in report.profile.symbols if symbol.origin == "implementation"]
    if found.operation is None:
        return Counter({symbol.name: symbol.bytes for symbol in own if symbol.section == "text"})
    profile = report.profile.operations[found.operation]
    if found.figure == "cycles":
        return Counter({function.name: function.own for function in profile.functions})
    for frame in profile.deepest_chain:
        is_remark = frame.function.startswith("(")
        parts[frame.function if is_remark else f"frame of {frame.function}"] += frame.bytes
    if found.figure == "ram":
        parts.update({f"static {symbol.name}": symbol.bytes for symbol in own if symbol.section != "text"})
        parts["heap"] = report.operations[found.operation].heap
    return parts
