"""When two reports may be compared."""

from pqrig.report import Report


def setup(report: Report) -> dict[str, str]:
    """What changes the figures although the source and its options stay the same."""
    facts = {
        "compiler": report.environment.compiler,
        "platform": report.platform,
        "memory map": report.environment.memory_map,
        "origin of cycles": report.cycles_source,
        "support code": "--common" if report.has_own_support else "pqrig's",
    }
    return facts | ({"cycle model": report.environment.model} if report.cycles_source == "modelled" else {})


def incomparable(a: Report, b: Report) -> list[str]:
    """One phrase for each difference of set-up. Whoever compares the two must show them."""
    first, second = setup(a), setup(b)
    return [
        f"the {what} differs: {first[what]} against {second[what]}"
        for what in first
        if what in second and first[what] != second[what]
    ]
