"""Fit a network of `Layer`s with PyTorch, and store it as the package reads it."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

from mssolve.formats.pictures.network import Layer

PACKAGE = Path(__file__).parents[2] / "mssolve" / "formats" / "pictures"


def build(layers: Sequence[Layer], inputs: int) -> nn.Sequential:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    parts: list[nn.Module] = []
    for channels, kernel, stride in layers:
        parts += [
            nn.Conv2d(inputs, channels, kernel, stride),
            nn.BatchNorm2d(channels),
            nn.ReLU(True),
        ]
        inputs = channels
    return nn.Sequential(*parts[:-2]).to(memory_format=torch.channels_last)


def fit(
    network: nn.Sequential, loss_of_batch: Callable[[], torch.Tensor], steps: int, rate: float
) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, total_steps=steps, pct_start=0.1
    )
    recent = 0.0
    for step in range(1, steps + 1):
        loss = loss_of_batch()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        recent += loss.item() / 200
        if step % 200 == 0:
            print(f"step {step} of {steps}: loss {recent:.4f}", flush=True)
            recent = 0.0


@torch.no_grad()
def load(network: nn.Sequential, matrices: list[np.ndarray], pictures: np.ndarray) -> None:
    """Undo `store`, with each normalisation set so that it leaves `pictures` as they are."""
    values, parts = torch.from_numpy(pictures).float().permute(0, 3, 1, 2), list(network)
    for place, matrix in zip(range(0, len(parts), 3), map(torch.from_numpy, matrices), strict=True):
        layer = parts[place]
        weights = matrix[:-1].reshape(*layer.kernel_size, layer.in_channels, -1)
        layer.weight.copy_(weights.permute(3, 2, 0, 1))
        layer.bias.copy_(matrix[-1])
        values = layer(values)
        if place + 1 < len(parts):
            parts[place + 1].weight.copy_(values.std((0, 2, 3)))
            parts[place + 1].bias.copy_(values.mean((0, 2, 3)))
            # The normalisation ignores their scale, which sets how fast they learn.
            layer.weight.mul_(0.08 / layer.weight.std((1, 2, 3), keepdim=True))
            values = values.relu()


def store(network: nn.Sequential, name: str) -> None:
    """Each normalisation is folded into the convolution before it."""
    parts, matrices = list(network.eval()), []
    for place in range(0, len(parts), 3):
        layer = parts[place]
        if place + 1 < len(parts):
            layer = nn.utils.fuse_conv_bn_eval(layer, parts[place + 1])
        weights = layer.weight.permute(2, 3, 1, 0).flatten(0, 2)
        matrices.append(torch.vstack([weights, layer.bias]).detach().numpy().astype(np.float16))
    np.save(PACKAGE / f"{name}.npy", np.concatenate(matrices, axis=None))
