"""Writes a model folder."""

import hashlib
import json
import os
import shutil
import warnings
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnx
import onnxruntime
import torch

from .columns import KINDS, LABELS, MARKS, PRONOUN_GROUPS, Mention, Passage, Word
from .encoder import PASSAGE_WIDTH
from .fuse import with_fused_attention
from .graphs import BatchGraph, EncoderGraph, LinkerGraph, TransformerGraph
from .model import Model
from .quantise import quantised
from .settings import Settings

FORMAT_VERSION = 3
FLOAT = "encoder-float32.onnx"
# Git hosts refuse files of 100 MB.
MAX_FILE_BYTES = 90_000_000
TABLES = {"words": Word, "mentions": Mention, "passages": Passage}
EMBEDDINGS = "encoder.transformer.subwords.weight"


class Place(NamedTuple):
    location: str
    offset: int
    length: int


def open_session(graph: Path | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    return onnxruntime.InferenceSession(graph, options)


def to_onnx(graph: EncoderGraph | LinkerGraph | TransformerGraph, path: Path) -> onnx.ModelProto:
    """Exports a graph, and checks that the runtime reproduces PyTorch's output."""
    sample = graph.eval().sample()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            graph,
            sample,
            path,
            input_names=list(graph.inputs),
            output_names=list(graph.outputs),
            dynamic_axes={name: dict(enumerate(axes)) for name, axes in graph.inputs.items()},
            opset_version=20,
            dynamo=False,
        )
    feeds = {name: value.numpy() for name, value in zip(graph.inputs, sample, strict=True)}
    for got, expected in zip(open_session(path).run(None, feeds), graph(*sample), strict=True):
        np.testing.assert_allclose(got, expected.detach().numpy(), atol=1e-3)
    return onnx.load(path)


def for_cpu(graph: onnx.ModelProto, model: Model) -> onnx.ModelProto:
    return quantised(with_fused_attention(graph, model.encoder.transformer.shape.heads), integer_products=True)


def save_with_shared_weights(graphs: dict[str, onnx.ModelProto], folder: Path) -> dict[str, Place]:
    """The graphs' large tensors are stored once each, in as many files as they need. Returns where each is."""
    files = [bytearray()]
    by_data: dict[bytes, Place] = {}
    by_name: dict[str, Place] = {}
    for name, graph in graphs.items():
        for tensor in graph.graph.initializer:
            if len(data := tensor.raw_data) < 4096:
                continue
            if data not in by_data:
                if len(files[-1]) + len(data) > MAX_FILE_BYTES:
                    files.append(bytearray())
                files[-1] += bytes(-len(files[-1]) % 64)
                by_data[data] = Place(weights_name(len(files)), len(files[-1]), len(data))
                files[-1] += data
            by_name[tensor.name] = by_data[data]
            tensor.ClearField("raw_data")
            tensor.data_location = onnx.TensorProto.EXTERNAL
            for key, value in by_data[data]._asdict().items():
                tensor.external_data.add(key=key, value=str(value))
        (folder / name).write_bytes(graph.SerializeToString())
    for stale in folder.glob("encoder*.weights"):
        stale.unlink()
    for number, content in enumerate(files, 1):
        (folder / weights_name(number)).write_bytes(content)
    return by_name


def weights_name(number: int) -> str:
    return "encoder.weights" if number == 1 else f"encoder-{number}.weights"


def export_linker(model: Model, path: Path) -> None:
    onnx.save(quantised(to_onnx(LinkerGraph(model), path), integer_products=True), path)


def export(model: Model, settings: Settings, out: Path) -> None:
    """Writes the graphs and the tokenizer."""
    model = deepcopy(model).cpu()
    out.mkdir(parents=True, exist_ok=True)
    graphs = {
        "encoder-gpu.onnx": quantised(to_onnx(BatchGraph(model), settings.work / FLOAT), integer_products=False),
        "encoder.onnx": for_cpu(to_onnx(EncoderGraph(model), settings.work / FLOAT), model),
    }
    places = save_with_shared_weights(graphs, out)
    embeddings = {
        "width": model.encoder.transformer.shape.width,
        "values": places[f"{EMBEDDINGS}.int8"].offset,
        "scales": places[f"{EMBEDDINGS}.scale"].offset,
    }
    (out / "embeddings.json").write_text(json.dumps(embeddings) + "\n")
    export_linker(model, out / "linker.onnx")
    shutil.copy(settings.work / "tokenizer.json", out)
    write_manifest(settings, out)


def export_unquantised(model: Model, settings: Settings, out: Path) -> None:
    """A copy of the model in `out` with float graphs, in the work folder, to measure what int8 loses."""
    copy = shutil.copytree(out, settings.work / "float", dirs_exist_ok=True)
    to_onnx(EncoderGraph(deepcopy(model).cpu()), copy / "encoder.onnx")
    to_onnx(LinkerGraph(deepcopy(model).cpu()), copy / "linker.onnx")
    write_manifest(settings, copy)


def write_manifest(settings: Settings, out: Path) -> None:
    files = [path for path in sorted(out.iterdir()) if path.name not in ("manifest.json", "README.md")]
    manifest = {
        "format": FORMAT_VERSION,
        "language": settings.language,
        "encoder": settings.encoder,
        "marks": list(MARKS),
        "pieceSubwords": settings.piece_subwords,
        "tables": {
            **{name: [column.name.lower() for column in table] for name, table in TABLES.items()},
            **{"pronouns": PRONOUN_GROUPS, "labels": LABELS, "kinds": KINDS, "passageVectorWidth": PASSAGE_WIDTH},
        },
        "sha256": {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files},
    }
    (out / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
