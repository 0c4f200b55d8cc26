"""The network in PyTorch, and its errors."""

from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from lessons import Batch, Forks
from network import MINE, SHAPES, Route, Sums, flatten, log_chances, unflatten
from torch import nn
from torch.nn.functional import embedding_bag, huber_loss

RIDGE = 0.3
LEAST_STAKE = 0.03


def as_tensors(packed: Any) -> Any:
    if isinstance(packed, np.ndarray):
        return torch.from_numpy(packed)
    return type(packed)(*map(as_tensors, packed))


def add_up(sums: Sums, rows: torch.Tensor) -> torch.Tensor:
    return embedding_bag(
        sums.picks, rows.detach().contiguous(), sums.starts, mode="sum", include_last_offset=True
    )


class Send(torch.autograd.Function):
    """Several times faster than the gradient that PyTorch would derive, which has to sort."""

    @staticmethod
    def forward(context, route: Route, rows: torch.Tensor) -> torch.Tensor:
        context.back = route.back
        return add_up(route.forth, rows)

    @staticmethod
    def backward(context, gradient: torch.Tensor) -> tuple[None, torch.Tensor]:
        return None, add_up(context.back, gradient)


TORCH = SimpleNamespace(send=Send.apply, ramp=torch.relu, affine=torch.addmm)


class Whitening:
    """The features are much alike. Made independent, they are learned far faster."""

    def __init__(self, sample: np.ndarray) -> None:
        sample = sample.astype(float)
        scale = sample.std(axis=0) + 0.02
        variances, axes = np.linalg.eigh(np.cov((sample / scale).T))
        self.mean = torch.tensor(sample.mean(axis=0)).float()
        self.matrix = torch.tensor(axes / scale[:, None] / np.sqrt(variances + RIDGE)).float()

    def fold(self, matrix: torch.Tensor, bias: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The layer that does to raw features what this one does to whitened ones."""
        raw = self.matrix @ matrix[: len(self.mean)]
        return torch.cat([raw, matrix[len(self.mean) :]]), bias - self.mean @ raw

    def unfold(self, matrix: torch.Tensor, bias: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        raw = matrix[: len(self.mean)]
        white = torch.linalg.solve(self.matrix, raw)
        return torch.cat([white, matrix[len(self.mean) :]]), bias + self.mean @ raw


# What a parameter of 1 stands for. A spot hears many messages, and a position has many spots.
UNITS = {name: 0.3 for name in SHAPES if name.startswith("round")}
UNITS |= {"debt": 0.005, "merit": 0.1, "outlook": 0.2}


class Learner(nn.Module):
    def __init__(self, sample: list[Batch], start: list[float] | None = None) -> None:
        super().__init__()
        whole = np.concatenate([batch.graphs.whole for batch in sample])
        spots = np.concatenate([batch.graphs.spots for batch in sample[:30]])
        self.whitenings = {"spot": Whitening(spots), "first": Whitening(whole)}
        if start is None:
            values = {name: _drawn(name) for name in SHAPES}
            values["lowest"], values["highest"] = map(torch.tensor, (whole.min(0), whole.max(0)))
        else:
            values = self._unfolded(start)
        self.bounds = {name: values.pop(name) for name in ("lowest", "highest")}
        self.values = nn.ParameterDict(values)

    def _unfolded(self, start: list[float]) -> dict[str, torch.Tensor]:
        values = {k: torch.tensor(part) / UNITS.get(k, 1) for k, part in unflatten(start).items()}
        for name, whitening in self.whitenings.items():
            pair = (name, f"{name}_bias")
            values.update(zip(pair, whitening.unfold(*map(values.get, pair)), strict=True))
        return values

    def weights(self) -> dict[str, torch.Tensor]:
        weights = dict(self.values.items()) | self.bounds
        weights |= {name: unit * weights[name] for name, unit in UNITS.items()}
        weights["debt"] = weights["debt"].abs()
        for name, whitening in self.whitenings.items():
            pair = (name, f"{name}_bias")
            weights.update(zip(pair, whitening.fold(*map(weights.get, pair)), strict=True))
        return weights

    def flat(self) -> list[float]:
        return flatten(self.weights())

    def forward(self, batch: Batch) -> torch.Tensor:
        """The squared errors of the positions' worth, and of the gaps between rival guesses.

        The gaps are judged twice: as the model sees them at a glance, and one click ahead.
        """
        graphs, worth, weights, rated, log_ratings, forks = as_tensors(batch)
        safety = (1 - graphs.spots[graphs.moves.forth.picks, MINE]).clamp(min=1e-6)
        logs = log_chances(self.weights(), graphs, TORCH) + safety.log()
        owners, nothing = graphs.owners.forth.picks.long(), torch.zeros_like(worth)
        best = nothing.scatter_reduce(0, owners, logs, "amax", include_self=False)
        chances = best.clamp(max=0).exp() + best.clamp(min=0)  # past 1, it still has a slope
        # Errors count by their share of the chance, so that hard boards are not neglected.
        stakes = chances.detach() + LEAST_STAKE
        of_worth = weights * (chances - worth) ** 2 / stakes
        whose = owners[rated]
        at_a_glance = stakes[whose] * _gap_errors(logs[rated] - log_ratings, whose, 0.05)

        examples = len(worth) - len(forks.chances)
        seen, searched = (_by_click(forks, each[examples:]) for each in (chances, worth))
        ahead = (searched + LEAST_STAKE) * _gap_errors((seen / searched).log(), forks.owners, 0.02)
        return torch.stack([of_worth.sum(), at_a_glance.sum(), ahead.sum()]) / examples


def _by_click(forks: Forks, of_branches: torch.Tensor) -> torch.Tensor:
    """What each click is worth, kept above zero for the sake of its log."""
    least = torch.full(forks.owners.shape, 1e-6)
    return least.index_add(0, forks.clicks, forks.chances * of_branches)


def _gap_errors(misses: torch.Tensor, groups: torch.Tensor, outlier: float) -> torch.Tensor:
    """A miss that all the rivals of a group share changes no click, so it does not count."""
    groups = groups.unique_consecutive(return_inverse=True)[1]
    shared = torch.zeros_like(misses).scatter_reduce(0, groups, misses, "mean", include_self=False)
    return 2 * huber_loss(misses - shared[groups], torch.zeros_like(misses), "none", outlier)


def _drawn(name: str) -> torch.Tensor:
    shape = SHAPES[name]
    if name.endswith("_bias"):
        return torch.zeros(shape)
    return torch.randn(shape) * (shape[0] ** -0.5 if len(shape) == 2 else 0.05)
