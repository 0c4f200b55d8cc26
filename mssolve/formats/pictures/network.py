"""Run the small convolutional networks that training/screenshots/ fits."""

import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float32]
_AT_ONCE = 60_000  # values that are copied out of the windows, so that they stay in the cache


class Layer(NamedTuple):
    """A convolution without padding. Sizes are (down, across)."""

    channels: int
    kernel: tuple[int, int]
    stride: tuple[int, int]


def median(values: ArrayLike, axis: int | None = None) -> Floats:
    """NumPy's own loads its masked arrays, which takes longer than naming a board's cells."""
    ordered = np.sort(np.asarray(values, np.float32), axis=axis)
    count = ordered.shape[axis or 0]
    ordered = np.moveaxis(ordered, axis, 0) if axis else ordered
    middle: Floats = (ordered[(count - 1) // 2] + ordered[count // 2]) / 2
    return middle


def log_chances(name: str, layers: tuple[Layer, ...], picture: Floats) -> Floats:
    """The log of each class's chance at each place, for a picture of (height, width, channels)."""
    values, matrices = picture, weights_of(name, layers, picture.shape[2])
    for depth, (layer, weights) in enumerate(zip(layers, matrices, strict=True)):
        if depth:
            np.maximum(values, np.zeros_like(values[0]), out=values)  # faster than a scalar
        windows = _windows(values, layer)
        step = 1 + _AT_ONCE // windows[0].size
        parts = (windows[top : top + step] for top in range(0, len(windows), step))
        products = [_product(part.reshape(-1, len(weights) - 1), weights[:-1]) for part in parts]
        values = np.concatenate(products) if len(products) > 1 else products[0]
        values += weights[-1]
        values = values.reshape(*windows.shape[:2], -1)
    values -= np.logaddexp.reduce(values, axis=-1, keepdims=True)
    return values


def _windows(values: Floats, layer: Layer) -> Floats:
    """A view as (rows, columns, a window's lines, each line's values)."""
    (high, wide), (down, across), (height, width, depth) = layer.kernel, layer.stride, values.shape
    shape = (height - high) // down + 1, (width - wide) // across + 1, high, wide * depth
    strides = 4 * width * depth * down, 4 * depth * across, 4 * width * depth, 4  # in bytes
    return np.ndarray(shape, np.float32, np.ascontiguousarray(values, np.float32), strides=strides)


def _product(left: Floats, right: Floats) -> Floats:
    if sys.platform != "emscripten":
        return left @ right
    # A browser's NumPy has no BLAS, and there this is nearly three times as fast.
    product: Floats = np.einsum("ij,jk->ik", left, np.asfortranarray(right), order="C")
    return product


@cache
def weights_of(name: str, layers: tuple[Layer, ...], inputs: int) -> list[Floats]:
    """A matrix for each layer, whose last row is the bias. They are stored end to end."""
    values, matrices = np.load(Path(__file__).with_name(f"{name}.npy")).astype(np.float32), []
    for channels, (high, wide), _ in layers:
        matrix, values = np.split(values, [(high * wide * inputs + 1) * channels])
        matrices.append(matrix.reshape(-1, inputs := channels))
    return matrices
