"""The JSON of a question, read with an error that names the key at fault, and of an answer."""

import json
from collections.abc import Collection
from typing import Any, Self, TypeAlias, TypeVar

from mssolve.model import Cell
from mssolve.model.arguments import as_cell
from mssolve.model.errors import InputError
from mssolve.model.geometry import SHAPES, Tiling
from mssolve.model.grid import Grid

Document: TypeAlias = dict[str, Any]

T = TypeVar("T")
Name = TypeVar("Name", bound=str)

_KINDS = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def as_json(document: Document) -> str:
    return json.dumps(document, default=as_plain, separators=(",", ":"))


def as_plain(value: Any) -> Any:
    """A named tuple or a NumPy number, as JSON takes it."""
    return [*value] if isinstance(value, tuple) else float(value)


class Fields:
    """A key that is `null` counts as absent."""

    def __init__(self, values: Document) -> None:
        self._values = values

    @classmethod
    def parse(cls, body: bytes | str) -> Self:
        try:
            values = json.loads(body)
        except (ValueError, RecursionError) as error:
            raise InputError(f"the request is not valid JSON: {error}") from error
        if not isinstance(values, dict):
            raise InputError('the request must be a JSON object, such as {"board": "1.\\n.."}')
        return cls(values)

    def allow_only(self, *keys: str) -> None:
        for key in self._values:
            if key not in keys:
                raise InputError(f"unknown key {key[:40]!r}: the keys are {', '.join(keys)}")

    def optional(self, key: str, kind: type[T]) -> T | None:
        value: T | None = self._values.get(key)
        accepted = (int, float) if kind is float else (kind,)
        if value is not None and type(value) not in accepted:
            raise InputError(f'"{key}" must be {_KINDS[kind]}')
        return value

    def required(self, key: str, kind: type[T]) -> T:
        value = self.optional(key, kind)
        if value is None:
            raise InputError(f'"{key}" is missing: it must be {_KINDS[kind]}')
        return value

    def choice(self, key: str, names: Collection[Name]) -> Name | None:
        value = self.optional(key, str)
        if value is not None and value not in names:
            raise InputError(f'"{key}" must be one of {", ".join(names)}')
        return next((name for name in names if name == value), None)

    def inner(self, key: str) -> "Fields":
        return Fields(self.required(key, dict))

    def cells(self, key: str) -> frozenset[Cell]:
        return frozenset(map(as_cell, self.optional(key, list) or ()))

    def cell(self, grid: Grid) -> Cell:
        return at(grid, (self.required("row", int), self.required("col", int)))

    def tiling(self) -> Tiling:
        return Tiling(self.choice("shape", SHAPES) or "square", bool(self.optional("wrap", bool)))


def at(grid: Grid, place: Cell) -> Cell:
    """The page knows a cell by its row and column, even where it has a name."""
    return grid.cell(Grid.index(grid, place))
