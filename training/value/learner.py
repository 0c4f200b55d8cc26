"""Fitting the value network, with PyTorch."""

import numpy as np
import torch
from network import SHAPES, SPOT_STEPS, Batch, Layer, Network
from torch import nn

RATE = 0.004
WARM_UP_STEPS = 500
RIDGE = 0.5


class Whitening:
    """The features are much alike. Made independent, they are learned far faster."""

    def __init__(self, sample: np.ndarray) -> None:
        sample = sample.astype(float)
        scale = sample.std(axis=0) + 0.02
        variances, axes = np.linalg.eigh(np.cov((sample / scale).T))
        self.mean = torch.tensor(sample.mean(axis=0)).float()
        self.matrix = torch.tensor(axes / scale[:, None] / np.sqrt(variances + RIDGE)).float()

    def fold(self, layer: Layer) -> Layer:
        """The layer that does to raw features what this one does to whitened ones."""
        raw = self.matrix @ layer.matrix[: len(self.mean)]
        return Layer(torch.cat([raw, layer.matrix[len(self.mean) :]]), layer.bias - self.mean @ raw)


def sum_runs(rows: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
    sums = rows.new_zeros(len(lengths), rows.shape[1])
    return sums.index_add(0, torch.repeat_interleave(lengths), rows)


class Learner(nn.Module):
    def __init__(self, sample: list[Batch], seed: int = 0) -> None:
        super().__init__()
        torch.manual_seed(seed)
        whole = np.concatenate([batch.whole for batch in sample])
        self.bounds = torch.tensor(np.quantile(whole, [1e-4, 1 - 1e-4], axis=0)).float()
        of_whole = Whitening(whole)
        of_spots = Whitening(np.concatenate([batch.spots for batch in sample[:30]]) / SPOT_STEPS)
        self.whitenings = {"spot": of_spots, "first": of_whole, "direct": of_whole}
        self.matrices, self.biases = nn.ParameterDict(), nn.ParameterDict()
        for name, (rows, cols) in SHAPES.items():
            self.matrices[name] = torch.randn(rows, cols) * (0.01 if cols == 1 else rows**-0.5 / 2)
            self.biases[name] = torch.zeros(cols)

    def network(self) -> Network:
        layers = {name: Layer(self.matrices[name], self.biases[name]) for name in SHAPES}
        for name, whitening in self.whitenings.items():
            layers[name] = whitening.fold(layers[name])
        return Network(*self.bounds, **layers)

    def forward(self, batch: Batch) -> torch.Tensor:
        return self.network().shares(Batch(*map(torch.from_numpy, batch)), sum_runs)

    def fit(self, batches: list[Batch], epochs: int, decay: float, rate: float = RATE) -> None:
        order = torch.cat([torch.randperm(len(batches)) for _ in range(epochs)]).tolist()
        optimiser = torch.optim.AdamW(
            self.parameters(), rate, betas=(0.9, 0.99), weight_decay=decay, fused=True
        )
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min(step / WARM_UP_STEPS, 1 - step / len(order))
        )
        for batch in map(batches.__getitem__, order):
            share = self(batch)
            safety, worth = torch.from_numpy(batch.safety), torch.from_numpy(batch.worth)
            # Like the log loss, but its pull fades near 0 and 1, as a target can lie beyond them.
            weight = 1 / (safety * (share * (1 - share) + 0.05)).detach()
            optimiser.zero_grad()
            (weight * (safety * share - worth) ** 2).mean().backward()
            optimiser.step()
            schedule.step()

    @torch.no_grad()
    def chances(self, batch: Batch) -> np.ndarray:
        return batch.safety * self(batch).numpy()

    def error(self, batches: list[Batch]) -> float:
        """The mean squared error."""
        return float(np.mean([(self.chances(b) - b.worth) ** 2 for b in batches], dtype=float))
