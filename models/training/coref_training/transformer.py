"""A BERT encoder."""

from dataclasses import dataclass
from math import ceil

import torch
from torch import Tensor, nn

from .buckets import IMPOSSIBLE
from .columns import MARK_COUNT
from .dropout import Dropout

DROPOUT = 0.1
ROWS = 64


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    positions: int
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

    def attend(self, qkv: Tensor, padding: Tensor | None) -> Tensor:
        parts = qkv.view(qkv.shape[0], -1, 3, self.heads, self.head_width).permute(2, 0, 3, 1, 4)
        q, k, v = parts.unbind()  # [B, heads, S, head_width]
        mask = None if padding is None else padding.to(q.dtype)
        if q.is_cuda:
            seen = nn.functional.scaled_dot_product_attention(q, k, v, mask)
        else:
            # In bfloat16, PyTorch's CPU kernel takes four times as long as this.
            scores = q * self.head_width**-0.5 @ k.transpose(2, 3)
            seen = (scores if mask is None else scores + mask).softmax(3) @ v
        return seen.transpose(1, 2).reshape(qkv.shape[0], -1, self.heads * self.head_width)

    def forward(self, x: Tensor, padding: Tensor | None, cells: Tensor | None) -> Tensor:
        """`x` is [B, S, width], or [1, len(cells), width] with only those of the B x S cells."""
        qkv = self.qkv(x)
        if cells is None or padding is None:
            seen = self.attend(qkv, padding)
        else:
            pieces, length = len(padding), padding.shape[-1]
            spread = qkv.new_zeros(pieces * length, qkv.shape[2]).index_copy(0, cells, qkv[0])
            seen = self.attend(spread.view(pieces, length, -1), padding).flatten(0, 1).index_select(0, cells)[None]
        x = self.attention_norm(x + self.dropout(self.mix(seen)))
        output: Tensor = self.output_norm(x + self.dropout(self.down(nn.functional.gelu(self.up(x)))))
        return output


class Transformer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        # Frozen, so that subwords the corpora lack stay comparable with the ones they have.
        self.subwords = nn.Embedding(shape.vocabulary, shape.width).requires_grad_(False)
        self.positions = nn.Embedding(shape.positions, shape.width)
        self.marks = nn.Embedding(MARK_COUNT, shape.width)
        nn.init.zeros_(self.marks.weight)
        self.norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.dropout = Dropout(DROPOUT)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))

    def forward(self, subwords: Tensor, marks: Tensor, lengths: Tensor | None = None, packed: bool = False) -> Tensor:
        """[B, S] ids, padded past their `lengths`, to [B x S, width] vectors. `packed` has the real ones first."""
        positions = torch.arange(subwords.shape[1], device=subwords.device)
        x: Tensor = self.dropout(self.norm(self.subwords(subwords) + self.positions(positions) + self.marks(marks)))
        padding = cells = None
        if lengths is not None:
            real = positions < lengths[:, None]
            padding = torch.where(real, 0.0, IMPOSSIBLE)[:, None, None]  # [B, 1, 1, S]
            if packed:
                # The CPU's kernels are compiled for each shape, so a little padding follows, to make few shapes.
                cells = real.flatten().argsort(descending=True, stable=True)[: ceil(int(lengths.sum()) / ROWS) * ROWS]
                x = x.flatten(0, 1).index_select(0, cells)[None]
        for layer in self.layers:
            x = layer(x, padding, cells)
        return x.reshape(-1, self.shape.width)

    def freeze(self, layers: int) -> None:
        """The marks stay free, since a pretrained encoder has none."""
        for part in (self.positions, self.norm, self.layers[:layers]):
            part.requires_grad_(False)
