"""Pareto fronts, where less is better on both axes."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Item = TypeVar("Item")


def front(items: Iterable[Item], key: Callable[[Item], tuple[float, float]]) -> list[Item]:
    """The items that no other beats on both axes, by rising x. Of equal ones, the first."""
    best: list[Item] = []
    lowest = None
    for item in sorted(items, key=key):
        y = key(item)[1]
        if lowest is None or y < lowest:
            best.append(item)
            lowest = y
    return best
