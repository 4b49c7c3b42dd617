"""Distances as categories."""

import torch
from torch import Tensor

BUCKET_COUNT = 24
IMPOSSIBLE = -1e4  # the score of a choice that is masked out


def bucket(distance: Tensor) -> Tensor:
    """Two buckets to each doubling. The 1.25 keeps integers off the edges, where runtimes could round apart."""
    return (torch.log(distance.clamp(min=0).float() + 1.25) * 2.885).long().clamp(max=BUCKET_COUNT - 1)
