"""The kernel's network computes what the training code fits."""

import numpy as np
from oracle import scattered
from value.network import SHAPES, Batch, Layer, Network

from mssolve import _kernel
from mssolve.solver.settings import model


def sum_runs(rows, lengths):
    return np.array([run.sum(axis=0) for run in np.split(rows, np.cumsum(lengths)[:-1])])


def test_the_kernel_s_network_agrees_with_the_training_code():
    positions = [scattered(9, 12, 22, 0.05 + seed / 400, seed) for seed in range(120)]
    batch = Batch.of([_kernel.appraise(position, model()) for position in positions], ())
    noise = np.random.default_rng(2)
    layers = {
        name: Layer(noise.normal(0, 0.07, shape), noise.normal(0, 0.1, shape[1]))
        for name, shape in SHAPES.items()
    }
    network = Network(*np.quantile(batch.whole, [0.1, 0.9], axis=0), **layers)
    shares = network.shares(batch, sum_runs)
    assert np.std(shares) > 0.05  # fifty times the tolerance
    copy = _kernel.Model(network.flatten())
    computed = [_kernel.appraise(position, copy).win for position in positions]
    np.testing.assert_allclose(computed, batch.safety * shares, atol=1e-3)
