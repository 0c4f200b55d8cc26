"""What each cell of a heat map shows, in text and in pictures alike."""

from typing import Literal, NamedTuple, TypeAlias

from mssolve.board import COVERED, FLAG
from mssolve.grid import Cell
from mssolve.render import percent
from mssolve.results import Analysis

Kind: TypeAlias = Literal[
    "number", "chance", "unknown", "safe", "safe?", "mine", "mine?", "flag", "flag?", "unsure"
]

MEANINGS: dict[Kind, str] = {
    "unknown": "undecided",
    "safe": "safe",
    "safe?": "safe if the flags are right",
    "mine": "mine",
    "mine?": "mine if the flags are right",
    "flag": "flag",
    "flag?": "unproved flag",
    "unsure": "may be misread",
}


class Tile(NamedTuple):
    kind: Kind
    value: float = 0  # the number shown, or the chance of a mine

    @property
    def whole_percent(self) -> str:
        """From "<1" to ">99"."""
        return percent(self.value, 0).removesuffix("%")


def tile_at(analysis: Analysis, cell: Cell, unsure: frozenset[Cell] = frozenset()) -> Tile:
    if cell in unsure:
        return Tile("unsure")
    value = analysis.position[cell]
    if value < COVERED:
        return Tile("number", value)
    if value == FLAG:
        return Tile("flag?" if cell in analysis.unproved_flags else "flag")
    if cell in analysis.safe:
        return Tile("safe?" if cell in analysis.safe_if_flags_hold else "safe")
    if cell in analysis.certain_mines:
        return Tile("mine?" if cell in analysis.mines_if_flags_hold else "mine")
    chance = analysis.probabilities[cell[0]][cell[1]]
    return Tile("unknown") if chance is None else Tile("chance", chance)


def is_sea(analysis: Analysis, cell: Cell) -> bool:
    """Whether it touches no number, and has the chance that all such cells share."""
    cells, grid = analysis.position.cells, analysis.position.grid
    return analysis.probabilities[cell[0]][cell[1]] == analysis.sea_probability and all(
        cells[other] >= COVERED for other in grid.neighbours(grid.index(cell))
    )


def chance_meaning(analysis: Analysis) -> str:
    return f"{'estimated ' if analysis.status == 'estimate' else ''}% chance of a mine"


def risk(analysis: Analysis, chance: float) -> str:
    """A chance as a percentage, which says so if it is an estimate."""
    estimated = analysis.status == "estimate" and 0 < chance < 1
    return f"{'about ' if estimated else ''}{percent(chance)}"
