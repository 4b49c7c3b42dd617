"""Dropout that is cheap on a CPU."""

from functools import cache

import torch
from torch import Tensor, nn

POOL_SIZE = 1 << 23


@cache
def _masks(rate: float, device: torch.device, dtype: torch.dtype) -> Tensor:
    keep = torch.rand(POOL_SIZE, generator=torch.Generator().manual_seed(0)) >= rate
    return (keep / (1 - rate)).to(device, dtype)


class Dropout(nn.Module):
    """Takes its mask from a random place in one pool: a CPU draws random numbers on a single thread."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or x.is_cuda or x.numel() >= POOL_SIZE:
            return nn.functional.dropout(x, self.rate, self.training)
        start = int(torch.randint(POOL_SIZE - x.numel(), ()))
        return x * _masks(self.rate, x.device, x.dtype)[start : start + x.numel()].view(x.shape)
