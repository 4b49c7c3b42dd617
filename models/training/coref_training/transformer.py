"""A BERT encoder that reads several pieces end to end, without padding."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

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

    def attend(self, qkv: Tensor) -> Tensor:
        q, k, v = qkv.view(-1, 3, self.heads, self.head_width).permute(1, 2, 0, 3).unbind()  # [heads, S, d]
        weights = torch.softmax(q * self.head_width**-0.5 @ k.transpose(1, 2), -1)
        return (weights @ v).transpose(0, 1).reshape(1, -1, self.heads * self.head_width)

    def forward(self, x: Tensor, lengths: list[int] | None) -> Tensor:
        qkv = self.qkv(x)
        seen = (
            self.attend(qkv) if lengths is None else torch.cat(list(map(self.attend, torch.split(qkv, lengths, 1))), 1)
        )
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
        x: Tensor = self.dropout(self.norm(self.subwords(subwords) + self.positions(positions) + self.marks(marks)))
        x = x[None]  # with a batch axis, a linear layer is exported as the MatMul that the runtime has int8 kernels for
        for layer in self.layers:
            x = layer(x, lengths)
        return x[0]


LAYER_NAMES = {
    "mix": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "output_norm": "output.LayerNorm",
}


def load_pretrained(folder: Path, kept_subwords: list[int], layers: int | None) -> Transformer:
    """Reads a Hugging Face BERT checkpoint, keeping some of its vocabulary and its first layers."""
    config = json.loads((folder / "config.json").read_text())
    source = {name.removeprefix("bert."): value for name, value in load_file(folder / "model.safetensors").items()}
    shape = Shape(
        vocabulary=len(kept_subwords),
        layers=layers or config["num_hidden_layers"],
        width=config["hidden_size"],
        heads=config["num_attention_heads"],
        inner=config["intermediate_size"],
    )
    model = Transformer(shape)
    state = {
        "subwords.weight": source["embeddings.word_embeddings.weight"][kept_subwords],
        "positions.weight": source["embeddings.position_embeddings.weight"][:MAX_POSITIONS]
        + source["embeddings.token_type_embeddings.weight"][0],
        "marks.weight": model.marks.weight,
    }
    for part in ("weight", "bias"):
        state[f"norm.{part}"] = source[f"embeddings.LayerNorm.{part}"]
        for i in range(shape.layers):
            prefix = f"encoder.layer.{i}"
            state[f"layers.{i}.qkv.{part}"] = torch.cat(
                [source[f"{prefix}.attention.self.{name}.{part}"] for name in ("query", "key", "value")]
            )
            for ours, theirs in LAYER_NAMES.items():
                state[f"layers.{i}.{ours}.{part}"] = source[f"{prefix}.{theirs}.{part}"]
    model.load_state_dict(state)
    return model
