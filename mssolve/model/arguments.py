"""Arguments of a near type: what is an integer is taken as one, and the rest is refused."""

import operator
import reprlib
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any, TypeVar, cast

from mssolve.model.errors import InputError

T = TypeVar("T")


def wrong_type(name: str, wanted: str, value: object) -> InputError:
    return InputError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def integer(value: Any, name: str) -> int:
    """A plain `int`, which unlike NumPy's cannot wrap round."""
    try:
        return operator.index(value)
    except TypeError:
        raise wrong_type(name, "an integer", value) from None


def number(value: Any, name: str) -> float:
    if not isinstance(value, (float, int, Real)):  # the quick tests first
        raise wrong_type(name, "a number", value)
    return float(value)


def as_cell(value: Any) -> tuple[int, int]:
    """Text is let through: on a graph it is a cell's name, and any other grid refuses it."""
    if isinstance(value, str):
        return cast(tuple[int, int], value)
    try:
        row, col = value
        if type(value) is tuple and type(row) is type(col) is int:
            return value
        return operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise wrong_type("a cell", "two integers, (row, col)", value) from None


def as_bytes(values: Any, name: str) -> bytes:
    """A byte for each integer. `bytes(values)` would copy an array's memory instead."""
    try:
        return bytes(iter(values))
    except (TypeError, ValueError):
        raise wrong_type(name, "bytes, or a flat sequence of small integers", values) from None


def iterated(values: Iterable[T], name: str) -> Iterator[T]:
    try:
        return iter(values)
    except TypeError:
        raise wrong_type(name, "a sequence", values) from None


def instance(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        raise wrong_type(name, f"{article} {kind.__name__}", value)
    return value
