"""Lists of numbers in SQL, as one parameter however long."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ARRAY, BigInteger, ColumnElement, SQLColumnExpression, any_, literal


def array(numbers: Iterable[int]) -> ColumnElement[Any]:
    return literal(list(numbers), ARRAY(BigInteger))


def among(column: SQLColumnExpression[Any], numbers: Iterable[int]) -> ColumnElement[bool]:
    return column == any_(array(numbers))
