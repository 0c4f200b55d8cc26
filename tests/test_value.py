"""The kernel's network computes what the training code fitted."""

import numpy as np
from oracle import scattered
from value.network import FEATURES, SPOT_FEATURES, Batch, Network

from mssolve import _kernel
from mssolve.solver.settings import model


def batch_of(appraisals):
    spots = [
        np.frombuffer(each.spots, np.float32).reshape(-1, SPOT_FEATURES) for each in appraisals
    ]
    return Batch(
        np.frombuffer(b"".join(each.whole for each in appraisals), np.float32).reshape(
            -1, FEATURES
        ),
        np.concatenate(spots) * 255,
        np.array([len(each) for each in spots]),
        np.array([each.next_safety for each in appraisals], np.float32),
        np.zeros(len(appraisals), np.float32),
    )


def test_the_kernel_s_network_agrees_with_the_training_code():
    positions = [scattered(9, 12, 22, 0.05 + seed / 400, seed) for seed in range(120)]
    batch = batch_of([_kernel.appraise(position, model()) for position in positions])
    network = Network([batch], seed=1)
    noise = np.random.default_rng(2)
    for part in network.weights:  # biases and the last layers start near 0, which would hide faults
        part += noise.normal(0, 0.1, part.shape).astype(np.float32)
    copy = _kernel.Model(network.flatten())
    expected = network.run(batch)
    assert np.std(expected / batch.safety) > 0.05  # fifty times the tolerance
    computed = [_kernel.appraise(position, copy).win for position in positions]
    np.testing.assert_allclose(computed, expected, atol=1e-3)
