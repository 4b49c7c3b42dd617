"""One run over the gold data and, for a student, over its teachers' labels, shuffled together."""

import random
from functools import partial

import torch
from torch import Tensor

from .batches import collate, grouped
from .dev import dev_report
from .distil import against_labels
from .labels import Labels, labelled_groups
from .loop import Step, optimise
from .losses import against_gold
from .model import Model
from .settings import Settings
from .tables import Document, gold_documents
from .vocabulary import unknown_subword

MASKED_SUBWORDS = 0.02
# An untrained tagger finds mentions everywhere, so the scorers see gold heads alone until this share of the run.
GOLD_ONLY_UNTIL = 0.05


def train(model: Model, settings: Settings) -> None:
    unknown, chance = unknown_subword(settings), random.Random(settings.seed)

    def on_gold(documents: list[Document], progress: float) -> Tensor:
        batch = collate(documents, settings.device)
        masked = torch.rand_like(batch.subwords, dtype=torch.float) < MASKED_SUBWORDS
        batch = batch._replace(subwords=batch.subwords.masked_fill(masked, unknown))
        return against_gold(model.train(), batch, progress < GOLD_ONLY_UNTIL).total()

    def on_labels(documents: list[Document], labels: Labels, progress: float) -> Tensor:
        # There is too much text to learn by heart, so there is no dropout.
        batch = collate(documents, settings.device)
        return against_labels(model.eval(), batch, labels.to(settings.device), progress)

    steps: list[Step] = []
    if settings.epochs:
        documents = gold_documents(settings, f"train-{settings.epochs}", "train", settings.epochs)
        chance.shuffle(documents)
        groups = grouped(documents, settings.step_words)
        steps += [partial(on_gold, group) for group in groups[: settings.steps]]
    if settings.teachers:
        steps += [partial(on_labels, *group) for group in labelled_groups(settings)] * settings.passes
    chance.shuffle(steps)
    if steps:
        optimise(model, settings, steps, dev_report(model, settings))
