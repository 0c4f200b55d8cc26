"""The value network of `mssolve/kernel/value/model.hpp`, and its training, in NumPy."""

from typing import NamedTuple

import numpy as np

FEATURES, SPOT_FEATURES = 64, 24
SPOT_SCORES, FIRST, SECOND = 32, 64, 32
SHAPES = [
    (SPOT_FEATURES, SPOT_SCORES),
    (FEATURES + SPOT_SCORES, FIRST),
    (FIRST, SECOND),
    (SECOND, 1),
    (FEATURES + SPOT_SCORES, 1),
]
RATE = 0.004
RIDGE = 0.5


class Batch(NamedTuple):
    whole: np.ndarray  # a row for each position
    spots: np.ndarray  # a row for each spot of each position in turn, in 255ths to save memory
    counts: np.ndarray  # of each position's spots: at least one
    safety: np.ndarray
    worth: np.ndarray


class Whitening:
    """The features are much alike. Made independent, they are learned far faster."""

    def __init__(self, sample: np.ndarray) -> None:
        sample = sample.astype(float)
        scale = sample.std(axis=0) + 0.02
        variances, axes = np.linalg.eigh(np.cov((sample / scale).T))
        self.mean = sample.mean(axis=0).astype(np.float32)
        self.matrix = (axes / scale[:, None] / np.sqrt(variances + RIDGE)).astype(np.float32)

    def fold(self, matrix, bias):
        """The layer that does to raw features what this one does to whitened ones."""
        raw = np.vstack([self.matrix @ matrix[: len(self.mean)], matrix[len(self.mean) :]])
        return raw, bias - self.mean @ raw[: len(self.mean)]


def smooth_ramp(values):
    root = np.sqrt(values * values + 1)
    return (values + root - 1) / 2, (1 + values / root) / 2


class Network:
    def __init__(self, sample: list[Batch], seed: int = 0) -> None:
        self.rng = np.random.default_rng(seed)
        whole = np.concatenate([batch.whole for batch in sample])
        self.lowest, self.highest = np.quantile(whole, [1e-4, 1 - 1e-4], axis=0).astype(np.float32)
        self.whole = Whitening(whole)
        self.spots = Whitening(np.concatenate([batch.spots for batch in sample[:30]]) / 255)
        self.weights = []
        for rows, cols in SHAPES:
            spread = 0.01 if cols == 1 else rows**-0.5 / 2
            self.weights.append(self.rng.normal(0, spread, (rows, cols)).astype(np.float32))
            self.weights.append(np.zeros(cols, np.float32))

    def run(self, batch: Batch, learn: bool = False):
        """The chances to win or, to `learn`, the gradients of the loss."""
        scorer, scorer_bias, first, first_bias, second, second_bias, *ends = self.weights
        last, last_bias, direct, direct_bias = ends
        spots = batch.spots * np.float32(1 / 255)
        matrix, bias = self.spots.fold(scorer, scorer_bias)
        scores = np.maximum(spots @ matrix + bias, 0)
        starts = np.cumsum(batch.counts) - batch.counts
        roots = np.sqrt(1 + np.add.reduceat(scores, starts))
        whole = np.clip(batch.whole, self.lowest, self.highest)
        inputs = np.hstack([(whole - self.whole.mean) @ self.whole.matrix, roots - 1])
        hidden, slope = smooth_ramp(inputs @ first + first_bias)
        deeper, deeper_slope = smooth_ramp(hidden @ second + second_bias)
        logit = (deeper @ last + last_bias + inputs @ direct + direct_bias)[:, 0]
        share = (1 + np.tanh(logit / 2)) / 2
        chance = batch.safety * share
        if not learn:
            return chance

        # Near 0 and 1 the pull fades, or targets beyond them would drive the weights without end.
        pull = share * (1 - share)
        error = ((chance - batch.worth) * pull / (pull + 0.05))[:, None] / len(chance)
        deeper_error = error * last.T * deeper_slope
        hidden_error = deeper_error @ second.T * slope
        sum_error = (hidden_error @ first[FEATURES:].T + error * direct[FEATURES:].T) / (2 * roots)
        score_error = np.repeat(sum_error, batch.counts, axis=0)
        score_error *= scores > 0
        total = np.ones(len(spots), np.float32) @ score_error
        centred = spots.T @ score_error - np.outer(self.spots.mean, total)
        gradients = [self.spots.matrix.T @ centred, total]
        pairs = [(inputs, hidden_error), (hidden, deeper_error), (deeper, error), (inputs, error)]
        for source, sink in pairs:
            gradients += [source.T @ sink, sink.sum(axis=0)]
        return gradients

    def fit(self, batches: list[Batch], epochs: int, decay: float) -> None:
        """AdamW, with a rate that falls to nothing."""
        moments = [(np.zeros_like(part), np.zeros_like(part)) for part in self.weights]
        order = np.concatenate([self.rng.permutation(len(batches)) for _ in range(epochs)])
        for step, index in enumerate(order):
            rate = RATE * min(step / 500, 1 - step / len(order))
            gradients = self.run(batches[index], learn=True)
            for part, (mean, square), gradient in zip(
                self.weights, moments, gradients, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient - square)
                part -= rate * (mean / (np.sqrt(square) + 1e-8) + decay * part)

    def error(self, batches: list[Batch]) -> float:
        """The mean squared error."""
        return float(np.mean([(self.run(b) - b.worth) ** 2 for b in batches], dtype=float))

    def flatten(self) -> list[float]:
        """The weights in the kernel's order, for raw features."""
        parts = list(self.weights)
        for at, whitening in ((0, self.spots), (2, self.whole), (8, self.whole)):
            parts[at : at + 2] = whitening.fold(*parts[at : at + 2])
        flat = np.concatenate([part.ravel() for part in (self.lowest, self.highest, *parts)])
        return [float(f"{weight:.5g}") for weight in flat]


def blank_weights() -> list[float]:
    """A model that knows nothing but the next click's safety."""
    return [0.0] * (2 * FEATURES + sum((rows + 1) * cols for rows, cols in SHAPES))
