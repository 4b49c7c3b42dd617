"""Reads a model folder back into PyTorch, to train on from it. The matrices keep their rounding to int8."""

import json
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from huggingface_hub import hf_hub_download
from onnx import numpy_helper
from torch import Tensor

from .columns import MARK_COUNT
from .model import Model
from .settings import manifest_of
from .transformer import Shape, Transformer

MARKS = "encoder.transformer.marks.weight"


def parameters_of(path: Path) -> dict[str, Tensor]:
    graph = onnx.load(path).graph
    tensors = {tensor.name: torch.tensor(numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    for name in [name.removesuffix(".int8") for name in tensors if name.endswith(".int8")]:
        tensors[name] = tensors.pop(f"{name}.int8") * tensors.pop(f"{name}.scale")
    for node in graph.node:
        # The exporter transposes a linear layer's matrix and drops its name, but names the product after the module.
        if node.op_type in ("MatMul", "MatMulInteger") and (name := node.input[1].removesuffix(".int8")) in tensors:
            parts = pairwise(node.output[0].split("/")[1:])
            module = [part for part, inner in parts if not inner.startswith(f"{part}.")]
            module = ["encoder", *module] if module[0] == "transformer" else module
            tensors[".".join([*module, "weight"])] = tensors.pop(name).T
    return tensors


def restored(folder: Path) -> Model:
    state = parameters_of(folder / "encoder.onnx") | parameters_of(folder / "linker.onnx")
    # A model that knows no paragraphs reads a paragraph's first word as any other.
    state[MARKS] = state[MARKS].repeat(MARK_COUNT // len(state[MARKS]), 1)
    config = json.loads(Path(hf_hub_download(manifest_of(folder)["encoder"], "config.json")).read_text())
    inners = [len(bias) for name, bias in state.items() if name.endswith(".up.bias")]
    vocabulary, width = state["encoder.transformer.subwords.weight"].shape
    positions = len(state["encoder.transformer.positions.weight"])
    model = Model(
        Transformer(Shape(vocabulary, positions, len(inners), width, config["num_attention_heads"], inners[0]))
    )
    model.load_state_dict(state)
    return model
