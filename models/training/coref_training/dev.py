"""A quick guide during training. The figures that count come through the product."""

from collections import defaultdict
from collections.abc import Callable

import torch

from .batches import collate, grouped
from .losses import against_gold
from .model import Model, reduced_precision
from .settings import Settings
from .tables import gold_documents

BATCHES = 10


def dev_report(model: Model, settings: Settings) -> Callable[[], str]:
    """On the first corpus: losses per gold mention, and how often a gold mention's or a quote's best link is right."""
    corpus = str(settings.own[0]) if settings.own else next(iter(settings.shares))
    documents = gold_documents(settings, "dev", "dev", shares={corpus: 1})
    groups = grouped(documents, settings.step_words)[: 1 if settings.steps else BATCHES]

    @torch.no_grad()
    def report() -> str:
        losses: dict[str, float] = defaultdict(float)
        counts: dict[str, float] = defaultdict(float)
        for group in groups:
            with reduced_precision(settings.device):
                outcome = against_gold(model.eval(), collate(group, settings.device))
            for sums, values in zip((losses, counts), outcome, strict=True):
                for name, value in values.items():
                    sums[name] += float(value)
        figures = {name: loss / counts["mentions"] for name, loss in losses.items()}
        figures["links right"] = counts["links right"] / counts["mentions"]
        figures["speakers right"] = counts["speakers right"] / max(counts["quotes"], 1)
        return ", ".join(f"{name} {value:.3f}" for name, value in figures.items())

    return report
