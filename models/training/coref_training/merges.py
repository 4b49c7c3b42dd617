"""Trains the merge networks, with the encoder frozen. Each is skipped if an earlier run left its weights."""

import json
import shutil
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

import torch
from torch import nn

from .anchored import train_anchored
from .export import export, to_onnx, write_manifest
from .gold import gold_documents
from .graphs import LinkerGraph
from .hierarchical import train_merger
from .incremental import train_incremental
from .model import Model
from .settings import Settings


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


def anchored(model: Model, settings: Settings, path: Path) -> None:
    early = deepcopy(model)
    if (settings.work / "early.pt").exists():
        early.load_state_dict(torch.load(settings.work / "early.pt", map_location=settings.device)["model"])
    export(early, settings, settings.work / "early")
    write_layers(train_anchored(settings), path)


def train_merges(model: Model, settings: Settings, out: Path) -> None:
    documents = gold_documents(model, settings)
    epochs = 8 if settings.steps is None else 1
    steps: dict[str, Callable[[Path], object]] = {
        "anchored.json": lambda path: anchored(model, settings, path),
        "incremental.json": lambda path: write_layers(train_incremental(documents(), epochs), path),
        "merger.onnx": lambda path: to_onnx(LinkerGraph(train_merger(model, documents(), epochs)), path),
    }
    for name, step in steps.items():
        # A trial's weights are not kept, since its encoder is not final.
        path = (settings.work if settings.steps is None else out) / name
        if settings.steps is not None or not path.exists():
            step(path)
        if path.parent != out:
            shutil.copy(path, out)
        write_manifest(settings, out)
