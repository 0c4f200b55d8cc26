"""The kernel's loops over pixels, against Pillow and plain NumPy."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageChops, ImageFilter

from mssolve.kernel import native

SIDE, MARGIN, STRIP = native.SHEET_SIDE, native.SHEET_MARGIN, native.EDGE_STRIP


def speckled(rng, height, width):
    """Half of its pixels differ faintly, and the rest as much as can be."""
    faint, loud = (rng.integers(*levels, (height, width, 3)) for levels in ((120, 130), (0, 256)))
    return np.where(rng.random((height, width, 1)) < 0.5, faint, loud).astype(np.uint8)


@pytest.mark.parametrize("seed", range(40))
def test_a_convolution_sums_each_window(seed):
    rng = np.random.default_rng(seed)
    high, wide, down, across, depth = rng.integers(1, 5, 5).tolist()
    channels, floor = int(rng.integers(1, 50)), [0, -np.inf][seed % 2]
    values = rng.standard_normal((high + rng.integers(9), wide + rng.integers(9), depth), "f")
    weights = rng.standard_normal((high * wide * depth + 1, channels), "f")
    windows = sliding_window_view(values, (high, wide, depth))[::down, ::across]
    sums = windows.reshape(*windows.shape[:2], -1) @ weights[:-1] + weights[-1]
    native.convolve(values, weights, high, wide, down, across, floor, out := np.empty_like(sums))
    assert out == pytest.approx(sums.clip(floor), abs=1e-4)


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (2, 3), (4, 1)])
def test_the_features_are_those_that_the_network_was_fitted_on(rows, cols):
    size = [SIDE * cells + 2 * MARGIN for cells in (rows, cols)]
    pixels = speckled(np.random.default_rng(rows), *size)
    native.sheet_features(pixels, found := np.empty((*size, native.SHEET_FEATURES), np.int8))

    levels = pixels.astype(int)
    steps = (levels - Image.fromarray(pixels).filter(ImageFilter.BoxBlur(3))).clip(-128, 127)
    inks = np.zeros(size, int)
    for y, x in MARGIN + SIDE * np.argwhere(np.ones((rows, cols))):
        cell = levels[y : y + SIDE, x : x + SIDE]
        ground = np.sort(cell[4:-2:3, 4:-2:3].reshape(36, 3), axis=0)[18]
        apart = abs(cell - ground) @ (2, 3, 1)
        inks[y : y + SIDE, x : x + SIDE] = (127 * apart / (apart[5:-5, 5:-5].max() + 90)).clip(
            0, 127
        )
    assert (found[..., :3] == levels - 128).all()
    assert (found[..., 3:6] == np.trunc(127 * steps / (abs(steps) + 12))).all()
    assert abs(found[..., 6] - inks).max() <= 1


@pytest.mark.parametrize("size", [(1, 1), (8, 12), (41, 70), (39, 3)])
def test_an_edge_is_as_strong_as_the_step_between_the_means_of_a_strip(size):
    pixels = speckled(np.random.default_rng(0), *size)
    found = [np.empty((-(-high // STRIP), wide), np.uint8) for high, wide in (size, size[::-1])]
    native.edge_strengths(pixels, *found)
    for strengths, turned in zip(found, (pixels, pixels.swapaxes(0, 1)), strict=True):
        whole = np.pad(turned, ((0, -len(turned) % STRIP), (0, 0), (0, 0)), "edge")
        strips = Image.fromarray(whole).reduce((1, STRIP))
        steps = ImageChops.difference(strips, ImageChops.offset(strips, 1, 0)).convert("L")
        counted = (np.asarray(steps, int) - 1).clip(0)
        counted[:, 0] = 0
        assert abs(strengths - 255 * counted / (counted + 8)).max() <= 0.5


@pytest.mark.parametrize(("strips", "length", "step"), [(24, 96, 32), (3, 38, 8), (30, 148, 4)])
def test_the_covariances_are_those_of_each_windows_smoothed_profile(strips, length, step):
    strengths = np.random.default_rng(0).integers(0, 256, (30, 150), np.uint8)
    windows = sliding_window_view(strengths / 255, (strips, length + 2))[:: step // STRIP, ::step]
    found = np.empty((*windows.shape[:2], native.EDGE_LAGS), np.float32)
    native.edge_covariances(strengths, strips, length, step, found)
    for place in np.ndindex(windows.shape[:2]):
        profile = np.convolve(windows[place].mean(axis=0), [0.25, 0.5, 0.25], "valid")
        profile -= profile.mean()
        sums = np.correlate(profile, profile, "full")[length - 1 :] / np.arange(length, 0, -1)
        assert found[place][:length] == pytest.approx(sums[: native.EDGE_LAGS], abs=1e-6)


def blank(kind, *shape):
    return np.zeros(shape, kind)


@pytest.mark.parametrize(
    "call",
    [
        lambda: native.convolve(
            blank("f", 2, 9, 1), blank("f", 10, 4), 3, 3, 1, 1, 0, blank("f", 1, 7, 4)
        ),
        lambda: native.convolve(
            blank("f", 3, 3, 2), blank("f", 10, 4), 3, 3, 1, 1, 0, blank("f", 1, 1, 4)
        ),
        lambda: native.convolve(
            blank("f", 3, 3, 1), blank("f", 10, 4), 3, 3, 0, 1, 0, blank("f", 1, 1, 4)
        ),
        lambda: native.sheet_features(blank("B", 40, 40, 3), blank("b", 40, 39, 7)),
        lambda: native.sheet_features(blank("B", 0, 40, 3), blank("b", 0, 40, 7)),
        lambda: native.edge_strengths(blank("B", 9, 8, 3), blank("B", 2, 8), blank("B", 2, 9)),
        lambda: native.edge_covariances(blank("B", 4, 40), 4, 39, 4, blank("f", 1, 1, 48)),
    ],
)
def test_arrays_that_do_not_fit_are_refused(call):
    with pytest.raises(ValueError, match="array"):
        call()
