"""Runs the model over labelled windows."""

from collections import Counter

import torch

from .examples import Example
from .losses import Mentions, Outcome, run_window
from .model import Model


def reduced_precision(device: str) -> torch.autocast:
    """Without native instructions, bfloat16 is slower than float32."""
    return torch.autocast(device, torch.bfloat16, enabled=device != "cpu" or torch.cpu._is_avx512_bf16_supported())


class Reader:
    """Runs the windows of interleaved documents, each after its document's earlier mentions."""

    def __init__(self, model: Model, device: str) -> None:
        self.model = model
        self.device = device
        self.rings: dict[str, Mentions] = {}

    def run(self, example: Example) -> Outcome:
        with reduced_precision(self.device):
            outcome = run_window(self.model, example, self.rings.pop(example.document, None))
        if not example.last:
            self.rings[example.document] = outcome.ring
        return outcome


def report(model: Model, examples: list[Example], device: str) -> str:
    """Losses per gold mention, and how often a gold mention's or a quote's best link is right."""
    reader = Reader(model.eval(), device)
    losses: dict[str, float] = {}
    counts: Counter[str] = Counter()
    with torch.no_grad():
        for outcome in map(reader.run, examples):
            counts.update(outcome.counts)
            losses |= {name: losses.get(name, 0) + float(loss) for name, loss in outcome.losses.items()}
    figures = {name: loss / counts["mentions"] for name, loss in losses.items()}
    figures["links right"] = counts["links right"] / counts["mentions"]
    figures["speakers right"] = counts["speakers right"] / max(counts["quotes"], 1)
    return ", ".join(f"{name} {value:.3f}" for name, value in figures.items())
