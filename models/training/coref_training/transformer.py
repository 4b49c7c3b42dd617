"""A BERT encoder that reads several pieces at once: end to end, or padded for a GPU."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from .buckets import IMPOSSIBLE
from .dropout import Dropout

MAX_POSITIONS = 320
MARK_COUNT = 8  # letter case (4) x inside a quote (2), as src/inference/features.ts numbers them
DROPOUT = 0.1


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    layers: int
    width: int
    heads: int
    inner: int


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.head_width = shape.width // shape.heads
        self.qkv = nn.Linear(shape.width, 3 * shape.width)
        self.mix = nn.Linear(shape.width, shape.width)
        self.attention_norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.up = nn.Linear(shape.width, shape.inner)
        self.down = nn.Linear(shape.inner, shape.width)
        self.output_norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.dropout = Dropout(DROPOUT)

    def attend(self, qkv: Tensor, padding: Tensor | None = None) -> Tensor:
        batch = () if padding is None else (qkv.shape[0],)
        order = (2, 0, 3, 1, 4) if batch else (1, 2, 0, 3)
        q, k, v = qkv.view(*batch, -1, 3, self.heads, self.head_width).permute(order).unbind()  # [*batch, heads, S, d]
        scores = q * self.head_width**-0.5 @ k.transpose(-2, -1)
        weights = torch.softmax(scores if padding is None else scores + padding, -1)
        return (weights @ v).transpose(-3, -2).reshape(*batch or (1,), -1, self.heads * self.head_width)

    def forward(self, x: Tensor, lengths: list[int] | None = None, padding: Tensor | None = None) -> Tensor:
        qkv = self.qkv(x)
        if lengths is None:
            seen = self.attend(qkv, padding)
        else:
            seen = torch.cat([self.attend(piece) for piece in torch.split(qkv, lengths, 1)], 1)
        x = self.attention_norm(x + self.dropout(self.mix(seen)))
        output: Tensor = self.output_norm(x + self.dropout(self.down(nn.functional.gelu(self.up(x)))))
        return output


class Transformer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        # Frozen, so that subwords the corpora lack stay comparable with the ones they have.
        self.subwords = nn.Embedding(shape.vocabulary, shape.width).requires_grad_(False)
        self.positions = nn.Embedding(MAX_POSITIONS, shape.width)
        self.marks = nn.Embedding(MARK_COUNT, shape.width)
        nn.init.zeros_(self.marks.weight)
        self.norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.dropout = Dropout(DROPOUT)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))

    def forward(self, subwords: Tensor, marks: Tensor, lengths: list[int] | None = None) -> Tensor:
        """[S] ids to [S, width] vectors. `lengths` cuts S into pieces that do not see each other."""
        sizes = [subwords.shape[0]] if lengths is None else lengths
        positions = torch.cat([torch.arange(size, device=subwords.device) for size in sizes])
        # With a batch axis, a linear layer is exported as the MatMul that the runtime has int8 kernels for.
        x = self.embed(subwords, marks, positions)[None]
        for layer in self.layers:
            x = layer(x, lengths)
        return x[0]

    def padded(self, subwords: Tensor, marks: Tensor, lengths: Tensor) -> Tensor:
        """[B, S] ids to [B x S, width] vectors, for pieces that are padded to one length."""
        positions = torch.arange(subwords.shape[1])
        padding = torch.where(positions < lengths[:, None], 0, IMPOSSIBLE)[:, None, None]  # [B, 1, 1, S]
        x = self.embed(subwords, marks, positions)
        for layer in self.layers:
            x = layer(x, padding=padding)
        return x.reshape(-1, self.shape.width)

    def freeze(self, layers: int) -> None:
        for part in (self.positions, self.marks, self.norm, self.layers[:layers]):
            part.requires_grad_(False)

    def embed(self, subwords: Tensor, marks: Tensor, positions: Tensor) -> Tensor:
        x: Tensor = self.dropout(self.norm(self.subwords(subwords) + self.positions(positions) + self.marks(marks)))
        return x
