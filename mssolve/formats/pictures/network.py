"""Run the small convolutional networks that training/screenshots/ fits."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mssolve.kernel import native

Floats: TypeAlias = NDArray[np.float32]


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
    for layer, weights in zip(layers, matrices, strict=True):
        axes = zip(values.shape, layer.kernel, layer.stride, strict=False)
        places = [(length - window) // step + 1 for length, window, step in axes]
        out = np.empty((*places, layer.channels), np.float32)
        floor = -np.inf if weights is matrices[-1] else 0
        native.convolve(values, weights, *layer.kernel, *layer.stride, floor, out)
        values = out
    values -= np.logaddexp.reduce(values, axis=-1, keepdims=True)
    return values


@cache
def weights_of(name: str, layers: tuple[Layer, ...], inputs: int) -> list[Floats]:
    """A matrix for each layer, whose last row is the bias. They are stored end to end."""
    values, matrices = np.load(Path(__file__).with_name(f"{name}.npy")).astype(np.float32), []
    for channels, (high, wide), _ in layers:
        matrix, values = np.split(values, [(high * wide * inputs + 1) * channels])
        matrices.append(matrix.reshape(-1, inputs := channels))
    return matrices
