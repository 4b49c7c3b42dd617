"""Reads a BERT or RoBERTa checkpoint from the Hugging Face hub."""

import json
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file

from .settings import Settings
from .transformer import Shape, Transformer
from .vocabulary import trim_tokenizer

FILES = ["config.json", "model.safetensors", "tokenizer.json"]
LEAST_POSITIONS = 320
# A piece's context, and the two subwords that enclose it.
PIECE_MARGIN = 32
LAYER_NAMES = {
    "mix": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "output_norm": "output.LayerNorm",
}


def load_pretrained(settings: Settings) -> Transformer:
    """Keeps the language's vocabulary and the first layers."""
    folder = Path(snapshot_download(settings.encoder, allow_patterns=FILES))
    kept_subwords = trim_tokenizer(folder, settings)
    config = json.loads((folder / "config.json").read_text())
    tensors = load_file(folder / "model.safetensors")
    source = {name.removeprefix("bert.").removeprefix("roberta."): value for name, value in tensors.items()}
    first_position = config["pad_token_id"] + 1 if "roberta" in config["model_type"] else 0
    shape = Shape(
        vocabulary=len(kept_subwords),
        positions=max(LEAST_POSITIONS, settings.piece_subwords + PIECE_MARGIN),
        layers=settings.layers or config["num_hidden_layers"],
        width=config["hidden_size"],
        heads=config["num_attention_heads"],
        inner=config["intermediate_size"],
    )
    model = Transformer(shape)
    state = {
        "subwords.weight": source["embeddings.word_embeddings.weight"][kept_subwords],
        "positions.weight": source["embeddings.position_embeddings.weight"][first_position:][: shape.positions]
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
