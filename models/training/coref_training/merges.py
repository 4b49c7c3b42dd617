"""Trains the networks of the papers' merges, with the encoder frozen."""

import json
from pathlib import Path

import torch
from torch import nn

from .export import export_linker, write_manifest
from .gold import encoded_gold
from .hierarchical import train_merger
from .incremental import train_incremental
from .model import Model
from .settings import Settings

EPOCHS = 8


def write_layers(network: nn.Module, path: Path) -> None:
    """In the form that src/merge/vectors.ts reads."""

    def numbers(values: torch.Tensor) -> object:
        return values.double().round(decimals=4).tolist()

    layers = {
        name: {"weight": numbers(layer.weight), "bias": numbers(layer.bias)}
        for name, layer in network.named_children()
        if isinstance(layer, nn.Linear)
    }
    path.write_text(json.dumps(layers, separators=(",", ":")) + "\n")


def train_merges(model: Model, settings: Settings, out: Path) -> None:
    documents = encoded_gold(model, settings)
    epochs = 1 if settings.steps else EPOCHS
    write_layers(train_incremental(documents, epochs), out / "incremental.json")
    export_linker(train_merger(model, documents, epochs), out / "merger.onnx")
    write_manifest(settings, out)
