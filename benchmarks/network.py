"""The value network of `mssolve/kernel/model.hpp`, and its training, in NumPy."""

import numpy as np

HIDDEN = (64, 32)
BATCH = 512
RATE = 0.004
DECAY = 0.01
RIDGE = 0.5


def bend(values):
    root = np.sqrt(values * values + 1)
    return (values + root - 1) / 2, (1 + values / root) / 2


class Network:
    def __init__(self, features: np.ndarray, seed: int = 0) -> None:
        self.rng = np.random.default_rng(seed)
        self.lowest, self.highest = np.quantile(features[:200_000], [1e-4, 1 - 1e-4], axis=0)
        # The features are much alike. Whitened, they are learned far faster.
        sample = features[:: len(features) // 200_000 + 1].astype(float)
        self.mean, scale = sample.mean(axis=0), sample.std(axis=0) + 0.02
        variances, axes = np.linalg.eigh(np.cov((sample / scale).T))
        self.whiten = axes / scale[:, None] / np.sqrt(variances + RIDGE)
        inputs = features.shape[1]
        shapes = [(inputs, HIDDEN[0]), HIDDEN, (HIDDEN[1], 1), (inputs, 1)]
        self.weights = []
        for rows, cols in shapes:
            spread = 0.01 if cols == 1 else rows**-0.5
            self.weights.append(self.rng.normal(0, spread, (rows, cols)).astype(np.float32))
            self.weights.append(np.zeros(cols, np.float32))

    def standardise(self, features: np.ndarray) -> np.ndarray:
        clipped = np.clip(features, self.lowest, self.highest, dtype=np.float32)
        return (clipped - self.mean.astype(np.float32)) @ self.whiten.astype(np.float32)

    def run(self, inputs, safety, worth=None):
        """The chances to win; with `worth`, the gradients of the loss instead."""
        first, first_bias, second, second_bias, last, last_bias, direct, direct_bias = self.weights
        hidden, slope = bend(inputs @ first + first_bias)
        deeper, deeper_slope = bend(hidden @ second + second_bias)
        logit = (deeper @ last + last_bias + inputs @ direct + direct_bias)[:, 0]
        share = (1 + np.tanh(logit / 2)) / 2
        chance = safety * share
        if worth is None:
            return chance
        # Near 0 and 1 the pull fades, or targets beyond them would drive the weights without end.
        pull = share * (1 - share)
        error = ((chance - worth) * pull / (pull + 0.05))[:, None] / len(worth)
        deeper_error = error * last.T * deeper_slope
        hidden_error = deeper_error @ second.T * slope
        pairs = [(inputs, hidden_error), (hidden, deeper_error), (deeper, error), (inputs, error)]
        return [part for source, sink in pairs for part in (source.T @ sink, sink.sum(axis=0))]

    def fit(self, features, safety, worth, epochs: int) -> None:
        """AdamW, with a rate that falls to nothing."""
        inputs = self.standardise(features)
        moments = [(np.zeros_like(part), np.zeros_like(part)) for part in self.weights]
        batches = len(worth) // BATCH
        steps = epochs * batches
        for step in range(steps):
            if step % batches == 0:
                order = self.rng.permutation(len(worth))[: batches * BATCH].reshape(-1, BATCH)
            batch = order[step % batches]
            rate = RATE * min(step / 500, 1 - step / steps)
            gradients = self.run(inputs[batch], safety[batch], worth[batch])
            for part, (mean, square), gradient in zip(
                self.weights, moments, gradients, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient - square)
                part -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * part)

    def flatten(self) -> list[float]:
        """The weights in the kernel's order, for features that are not standardised."""
        parts = list(self.weights)
        for at in (0, 6):
            parts[at] = self.whiten @ parts[at]
            parts[at + 1] = parts[at + 1] - self.mean @ parts[at]
        flat = np.concatenate([part.ravel() for part in (self.lowest, self.highest, *parts)])
        return [float(f"{weight:.5g}") for weight in flat]
