"""Training on the gold data."""

from dataclasses import replace

import torch
from torch import Tensor

from .examples import Example, read_examples
from .loop import Stage, optimise
from .model import Model
from .reader import Reader
from .settings import Settings
from .vocabulary import unknown_subword

# Heads that are trained already go on at the encoder's rate.
HEAD_RATE = 7e-4
MASKED_SUBWORDS = 0.02


def train(model: Model, settings: Settings) -> None:
    unknown = unknown_subword(settings)
    reader = Reader(model, settings.device)

    def loss(example: Example) -> Tensor:
        subwords = example.text.subwords
        masked = subwords.masked_fill(torch.rand_like(subwords, dtype=torch.float) < MASKED_SUBWORDS, unknown)
        return reader.run(replace(example, text=example.text._replace(subwords=masked))).total()

    stage = Stage(
        name="gold",
        length=settings.epochs,
        examples=lambda skip: read_examples(settings, "train", skip),
        loss=loss,
        encoder_rate=settings.learning_rate,
        head_rate=settings.learning_rate if settings.teachers or settings.start else HEAD_RATE,
        dropout=True,
    )
    early = settings.work / "early.pt"
    for progress in optimise(model, settings, stage):
        if progress >= settings.early and not early.exists():
            torch.save({"model": model.state_dict()}, early)


def blend_with_early(model: Model, settings: Settings) -> None:
    if (path := settings.work / "early.pt").exists():
        early = torch.load(path, map_location=settings.device)["model"]
        weights = model.state_dict()
        model.load_state_dict({name: last.lerp(early[name], settings.early_share) for name, last in weights.items()})
