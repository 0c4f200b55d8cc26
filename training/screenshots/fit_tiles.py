"""Fit the network that names cells: python -m training.screenshots.fit_tiles

With --again it starts from the stored network, as the one that is shipped did several times.
Install many fonts first, such as Debian's fonts-liberation, fonts-roboto, fonts-inter, fonts-hack,
fonts-terminus and fonts-noto-color-emoji.
"""

import sys
from collections.abc import Iterator
from itertools import count, islice
from random import Random

import numpy as np

from mssolve.formats.pictures.network import weights_of
from mssolve.formats.pictures.tiles import (
    FEATURES,
    LAYERS,
    MARGIN,
    SIDE,
    features,
    sheet_of,
)

from .examples import pictured

BATCH, PATCH = 32, 4
POOL = 12_000  # examples, of which each step replaces one or two
Example = tuple[np.ndarray, np.ndarray]


def example(seed: int) -> Example:
    """A sheet of 7x7 cells, the outer ring off the board, and the look of each."""
    rng = Random(seed)
    image, lattice, labels = pictured(rng.choice([3, 3, 3, 10, 60]), rng)
    return features(sheet_of(image, lattice.grown(1))), labels


def fit_to(network, examples: list[Example], seeds: Iterator[int], steps: int, rate: float) -> None:
    import torch

    from .fitting import fit

    rng, span = Random(0), PATCH * SIDE + 2 * MARGIN

    def loss_of_batch() -> torch.Tensor:
        examples.extend(map(example, islice(seeds, rng.randint(1, 2))))
        del examples[:-POOL]
        patches, looks = [], []
        for sheet, labels in rng.sample(examples, BATCH):
            row, col = (rng.choice([0, 1, 1, 2, 2, 3]) for _ in range(2))
            patch = sheet[row * SIDE :, col * SIDE :][:span, :span]
            if rng.random() < 0.15:
                order = rng.sample(range(3), 3)
                patch = patch[..., [*order, *(3 + channel for channel in order), 6]]
            patches.append(patch)
            looks.append(labels[row : row + PATCH, col : col + PATCH])
        batch = torch.from_numpy(np.stack(patches)).permute(0, 3, 1, 2).float().mul_(1 / 64)
        return torch.nn.functional.cross_entropy(network(batch), torch.from_numpy(np.stack(looks)))

    fit(network, loss_of_batch, steps, rate)


if __name__ == "__main__":
    from .fitting import build, load, store

    network, is_again = build(LAYERS, FEATURES), "--again" in sys.argv
    seeds = count(Random().randrange(10**6, 10**9))  # none that a test or a benchmark uses
    examples = [*map(example, islice(seeds, POOL // 6))]
    if is_again:
        sheets = np.stack([sheet for sheet, _ in examples[:200]]) / 64
        load(network, weights_of("tiles", LAYERS, FEATURES), sheets)
    fit_to(network, examples, seeds, *((20_000, 2e-3) if is_again else (40_000, 4e-3)))
    store(network, "tiles")
