"""The steps of gradient descent."""

import numpy as np
import torch
from learner import Learner
from lessons import Batch

BATCHES_PER_STEP = 8  # small ones stay in the processor's cache
WEIGHTS_OF_ERRORS = torch.tensor([1.0, 8, 150])  # in the order that Learner gives them


class Trainer:
    def __init__(self, sample: list[Batch], start: list[float] | None) -> None:
        torch.set_num_threads(1)  # the other cores play
        torch.manual_seed(0)
        self._learner = Learner(sample, start)
        matrices, vectors = (
            [each for each in self._learner.parameters() if each.ndim == axes] for axes in (2, 1)
        )
        self._optimisers = [
            torch.optim.Muon(matrices, weight_decay=0.01, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(vectors, betas=(0.9, 0.99), weight_decay=0, fused=True),
        ]

    def weights(self) -> list[float]:
        return self._learner.flat()

    def learn(self, batches: list[Batch], rate: float) -> np.ndarray:
        """The mean errors, each taken before its batch was learned from."""
        errors = []
        for count, batch in enumerate(batches, 1):
            found = self._learner(batch)
            (found @ WEIGHTS_OF_ERRORS / BATCHES_PER_STEP).backward()
            errors.append(found.tolist())
            if count % BATCHES_PER_STEP == 0:
                self._step(rate)
        return np.mean(errors, axis=0)

    def _step(self, rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self._learner.parameters(), 0.1)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
