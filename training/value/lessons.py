"""Examples, packed into the batches that the learner takes."""

import random
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from network import Graphs
from self_play import Example, Tutor

from mssolve import _kernel

BATCH = 128
SAMPLED_WEIGHT = 0.4


class Batch(NamedTuple):
    graphs: Graphs
    worth: Any  # of each position
    weights: Any
    rated: Any  # the moves that were compared with their rivals
    log_ratings: Any

    @classmethod
    def of(cls, examples: list[Example]) -> "Batch":
        rated, ratings, first = [], [], 0
        for appraisal, _, _, rivals in examples:
            moves = appraisal.moves
            rated += [first + moves.index(cell) for cell in rivals]
            ratings += rivals.values()
            first += len(moves)
        return cls(
            Graphs.of([each.appraisal for each in examples]),
            np.array([each.worth for each in examples], np.float32),
            np.array([SAMPLED_WEIGHT if each.is_sampled else 1 for each in examples], np.float32),
            np.array(rated, np.int64),
            np.log(ratings).astype(np.float32),
        )


def play(weights: list[float], trust: float, seeds: Iterable[str]) -> list[Batch]:
    tutor = Tutor(_kernel.Model(weights), trust)
    examples = [example for seed in seeds for example in tutor.examples(seed)]
    random.Random(0).shuffle(examples)
    starts = range(0, len(examples) - BATCH + 1, BATCH)
    return [Batch.of(examples[start : start + BATCH]) for start in starts]
