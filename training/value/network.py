"""The value network of `mssolve/kernel/value/model.hpp`.

It is written in operators that NumPy and PyTorch share, so it can be checked without PyTorch.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from mssolve import _kernel

FEATURES, SPOT_FEATURES = 64, 24
SPOT_SCORES, FIRST, SECOND = 32, 64, 32
SHAPES = {
    "spot": (SPOT_FEATURES, SPOT_SCORES),
    "first": (FEATURES + SPOT_SCORES, FIRST),
    "second": (FIRST, SECOND),
    "last": (SECOND, 1),
    "direct": (FEATURES + SPOT_SCORES, 1),
}
SPOT_STEPS = 255  # a spot's features are kept in a byte each, to save memory


class Batch(NamedTuple):
    whole: Any  # a row for each position
    spots: Any  # a row for each spot of each position in turn
    counts: Any  # of each position's spots
    safety: Any
    worth: Any

    @classmethod
    def of(cls, appraisals: Sequence[_kernel.Appraisal], worth: Iterable[float]) -> "Batch":
        whole = np.frombuffer(bytearray().join(each.whole for each in appraisals), np.float32)
        spots = np.frombuffer(b"".join(each.spots for each in appraisals), np.float32)
        return cls(
            whole.reshape(-1, FEATURES),
            np.rint(spots * SPOT_STEPS).astype(np.uint8).reshape(-1, SPOT_FEATURES),
            np.array([len(each.spots) for each in appraisals]) // (SPOT_FEATURES * spots.itemsize),
            np.array([each.next_safety for each in appraisals], np.float32),
            np.fromiter(worth, np.float32),
        )


class Layer(NamedTuple):
    matrix: Any
    bias: Any

    def __call__(self, inputs):
        return inputs @ self.matrix + self.bias

    def joined(self, whole, roots):
        """As if the two stood side by side."""
        return whole @ self.matrix[:FEATURES] + roots @ self.matrix[FEATURES:] + self.bias


def smooth_ramp(values):
    return (values + (values * values + 1) ** 0.5 - 1) / 2


class Network(NamedTuple):
    lowest: Any
    highest: Any
    spot: Layer
    first: Layer
    second: Layer
    last: Layer
    direct: Layer

    def shares(self, batch: Batch, sum_runs):
        """Each position's chance to win, as a share of its `safety`.

        `sum_runs(rows, lengths)` adds up each run of rows, which the libraries spell differently.
        """
        scores = self.spot(batch.spots / SPOT_STEPS).clip(0)
        roots = (1 + sum_runs(scores, batch.counts)) ** 0.5 - 1
        whole = batch.whole.clip(self.lowest, self.highest)
        hidden = smooth_ramp(self.second(smooth_ramp(self.first.joined(whole, roots))))
        logit = (self.last(hidden) + self.direct.joined(whole, roots))[:, 0]
        return 1 / (1 + math.e ** -logit.clip(-30, 30))

    def flatten(self) -> list[float]:
        """In the kernel's order."""
        lowest, highest, *layers = self
        parts = [lowest, highest, *(part for layer in layers for part in layer)]
        return [float(f"{weight:.5g}") for part in parts for weight in part.ravel().tolist()]


def blank_weights() -> list[float]:
    """A model that knows nothing but the next click's safety."""
    return [0.0] * (2 * FEATURES + sum((rows + 1) * cols for rows, cols in SHAPES.values()))
