"""Runs a finished model's transformer in int8, which on a CPU is about twice as fast as PyTorch's float."""

import tempfile
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .batches import Batch
from .export import for_cpu, open_session, to_onnx
from .graphs import TransformerGraph
from .model import Model


def for_inference(model: Model, device: str) -> Model:
    model.eval().requires_grad_(False)
    if device != "cpu":
        return model.to(device)
    with tempfile.TemporaryDirectory() as folder:
        graph = for_cpu(to_onnx(TransformerGraph(model), Path(folder, "float.onnx")), model)
    session = open_session(graph.SerializeToString())

    def run(batch: Batch) -> Tensor:
        pieces = zip(batch.subwords.numpy(), batch.marks.numpy(), batch.lengths.tolist(), strict=True)
        rows = [session.run(None, {"subwords": ids[:n], "marks": marks[:n]})[0] for ids, marks, n in pieces]
        return torch.from_numpy(np.concatenate(rows))

    model.shortcut = run
    return model
