"""Fit the network that takes a second look: python -m training.screenshots.fit_digits

Install many fonts first, as for fit_tiles.
"""

from itertools import count
from random import Random

import numpy as np

from mssolve.formats.pictures.closeups import DIGITS, FEATURES, LAYERS, close_ups, usual_box
from mssolve.formats.pictures.likeness import cells_of
from mssolve.formats.pictures.tiles import HIDDEN, sheet_of
from mssolve.formats.screenshot import PixelBox

from .examples import UNKNOWN, pictured

STEPS, BATCH, POOL = 30_000, 128, 400_000


def examples(seed: int) -> list[tuple[np.ndarray, int]]:
    """The close-ups of one board, placed as the reader places them, or a little off."""
    rng = Random(seed)
    image, lattice, ringed = pictured(1, rng)
    labels = ringed[1:-1, 1:-1]
    if not (is_digit := np.isin(labels, DIGITS)).any():
        return []
    box = usual_box(cells_of(sheet_of(image, lattice))[is_digit])
    box = PixelBox(*(side + rng.gauss(0, 0.06) * box.height for side in box))
    rows, cols = np.nonzero(~np.isin(labels, (HIDDEN, UNKNOWN)))
    pictures = (close_ups(image, lattice, box, rows, cols) * 64).astype(np.int8)
    classes = [DIGITS.index(look) if look in DIGITS else len(DIGITS) for look in labels[rows, cols]]
    return list(zip(pictures, classes, strict=True))


def main() -> None:
    import torch

    from .fitting import build, fit, store

    network, rng, seeds = build(LAYERS, FEATURES), Random(0), count(10**6)
    pool = [each for _ in range(1000) for each in examples(next(seeds))]

    def loss_of_batch() -> torch.Tensor:
        pool.extend(examples(next(seeds)))
        del pool[: 1000 * (len(pool) > POOL)]
        pictures, classes = zip(*rng.sample(pool, BATCH), strict=True)
        order = [*rng.sample(range(3), 3), 3] if rng.random() < 0.3 else [*range(FEATURES)]
        batch = torch.from_numpy(np.stack(pictures)[..., order]).permute(0, 3, 1, 2) / 64
        return torch.nn.functional.cross_entropy(network(batch)[..., 0, 0], torch.tensor(classes))

    fit(network, loss_of_batch, STEPS, 5e-3)
    store(network, "digits")


if __name__ == "__main__":
    main()
