"""Writes a model folder."""

import hashlib
import json
import os
import shutil
import warnings
from copy import deepcopy
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnx
import onnxruntime
import torch

from .graphs import EncoderGraph, LinkerGraph
from .model import Model
from .quantise import quantised_graphs
from .settings import Settings

FORMAT_VERSION = 1
WEIGHTS = "encoder.weights"
EMBEDDINGS = "encoder.transformer.subwords.weight"


def to_onnx(graph: EncoderGraph | LinkerGraph, path: Path) -> onnx.ModelProto:
    """Exports a graph, and checks that the runtime reproduces PyTorch's output."""
    sample = graph.eval().sample()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            graph,
            sample,
            path,
            input_names=list(graph.inputs),
            output_names=list(graph.outputs),
            dynamic_axes={name: {0: axis} for name, axis in graph.inputs.items()},
            opset_version=20,
            dynamo=False,
        )
    feeds = {name: value.numpy() for name, value in zip(graph.inputs, sample, strict=True)}
    for got, expected in zip(onnxruntime.InferenceSession(path).run(None, feeds), graph(*sample), strict=True):
        np.testing.assert_allclose(got, expected.detach().numpy(), atol=1e-3)
    return onnx.load(path)


def save_with_shared_weights(graphs: dict[str, onnx.ModelProto], folder: Path) -> dict[str, dict[str, object]]:
    """The graphs' large tensors go into one file, once each. Returns where each is."""
    places: dict[str, dict[str, object]] = {}
    with (folder / WEIGHTS).open("wb") as file:
        for name, graph in graphs.items():
            for tensor in graph.graph.initializer:
                if len(tensor.raw_data) < 4096:
                    continue
                if tensor.name not in places:
                    file.write(bytes(-file.tell() % 64))
                    places[tensor.name] = {"location": WEIGHTS, "offset": file.tell(), "length": len(tensor.raw_data)}
                    file.write(tensor.raw_data)
                tensor.ClearField("raw_data")
                tensor.data_location = onnx.TensorProto.EXTERNAL
                for key, value in places[tensor.name].items():
                    tensor.external_data.add(key=key, value=str(value))
            (folder / name).write_bytes(graph.SerializeToString())
    return places


def export(model: Model, settings: Settings) -> None:
    """Writes the graphs and the tokenizer."""
    model = deepcopy(model).cpu()
    settings.out.mkdir(parents=True, exist_ok=True)
    integer, dequantised = quantised_graphs(to_onnx(EncoderGraph(model), settings.work / "encoder-float32.onnx"))
    places = save_with_shared_weights({"encoder.onnx": integer, "encoder-gpu.onnx": dequantised}, settings.out)
    embeddings = {
        "width": model.encoder.transformer.shape.width,
        "values": places[f"{EMBEDDINGS}.int8"]["offset"],
        "scales": places[f"{EMBEDDINGS}.scale"]["offset"],
    }
    (settings.out / "embeddings.json").write_text(json.dumps(embeddings) + "\n")
    to_onnx(LinkerGraph(model), settings.out / "linker.onnx")
    shutil.copy(settings.work / "tokenizer.json", settings.out)
    write_manifest(settings)


def write_manifest(settings: Settings) -> None:
    files = [path for path in sorted(settings.out.iterdir()) if path.name not in ("manifest.json", "README.md")]
    manifest = {
        "format": FORMAT_VERSION,
        "language": settings.language,
        "encoder": settings.encoder,
        "sha256": {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files},
    }
    (settings.out / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
