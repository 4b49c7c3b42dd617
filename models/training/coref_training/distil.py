"""A student learns to give its teacher's outputs on unlabelled text. They are per word, so subwords may differ."""

from collections import deque

import torch
from torch import Tensor, nn

from .buckets import IMPOSSIBLE
from .encoder import Encoded
from .examples import Example, read_examples
from .loop import Stage, optimise
from .losses import WEIGHTS
from .model import Model
from .reader import reduced_precision
from .settings import Settings

ENCODER_RATE = 3e-4
HEAD_RATE = 3e-4
# The weight of a mention's vector, and the share of it that every other word's has.
VECTOR_WEIGHT = 4.0
OTHER_WORDS = 0.15
TEMPERATURE = 1.5


def divergence(student: Tensor, teacher: Tensor) -> Tensor:
    """Kullback-Leibler, for each row of logits."""
    ours, theirs = ((scores.float() / TEMPERATURE).log_softmax(1) for scores in (student, teacher))
    return (theirs.exp() * (theirs - ours)).sum(1) * TEMPERATURE**2


def link_divergence(student: Tensor, teacher: Tensor) -> Tensor:
    """Over the choices that the teacher has, and a zero-scored dummy."""
    student = student.masked_fill(teacher < IMPOSSIBLE / 2, IMPOSSIBLE)
    return divergence(*(nn.functional.pad(scores, (1, 0)) for scores in (student, teacher))).sum()


def word_loss(ours: Encoded, theirs: Encoded) -> Tensor:
    likely = 1 - theirs.labels.softmax(1)[:, 0]  # [W]
    spans = divergence(ours.starts, theirs.starts) + divergence(ours.ends, theirs.ends)
    vectors = (ours.vectors.float() - theirs.vectors.float()).square().mean(1)
    return (
        WEIGHTS["label"] * divergence(ours.labels, theirs.labels)
        + likely * (WEIGHTS["kind"] * divergence(ours.kinds, theirs.kinds) + WEIGHTS["span"] * spans)
        + likely.clamp(min=OTHER_WORDS) * VECTOR_WEIGHT * vectors
    ).sum()


def link_loss(ours: Encoded, theirs: Encoded, teacher: Model) -> Tensor:
    """The teacher's scorers should say the same of its mentions, whichever vectors they are given."""
    chosen = theirs.labels.softmax(1)[:, 0] < 0.5
    table = theirs.mentions[chosen]
    if len(table) == 0:
        return table.new_zeros(())
    asked = torch.arange(len(table), device=table.device)
    # Other subwords make other pieces, which may cut a quote elsewhere.
    our_quotes, their_quotes = (ours.passages[:, None] == theirs.passages).all(2).nonzero().T
    quotes = theirs.passages[their_quotes]
    wanted = teacher.antecedents(theirs.vectors[chosen], table, asked)
    speakers = teacher.speakers(theirs.passage_vectors[their_quotes], quotes, theirs.vectors[chosen], table)
    got = teacher.antecedents(ours.vectors[chosen], table, asked, wanted.kept)
    pointed = teacher.speakers(ours.passage_vectors[our_quotes], quotes, ours.vectors[chosen], table)
    return (
        WEIGHTS["coarse"] * link_divergence(got.coarse, wanted.coarse)
        + WEIGHTS["fine"] * link_divergence(got.fine, wanted.fine)
        + WEIGHTS["speaker"] * link_divergence(pointed, speakers)
    )


def distil(student: Model, teacher: Model, settings: Settings) -> None:
    # The student takes its teacher's scorers, which have seen longer distances than one window shows.
    student.antecedents.load_state_dict(teacher.antecedents.state_dict())
    student.speakers.load_state_dict(teacher.speakers.state_dict())
    teacher.eval().requires_grad_(False)

    def loss(example: Example) -> Tensor:
        with reduced_precision(settings.device):
            ours, theirs = student.encoder(*example.text), teacher.encoder(*example.teacher_text or example.text)
            return word_loss(ours, theirs) + link_loss(ours, theirs, teacher)

    stage = Stage(
        name="distilled",
        length=settings.unlabelled_words,
        examples=lambda skip: read_examples(settings, "unlabelled", skip),
        loss=loss,
        encoder_rate=ENCODER_RATE,
        head_rate=HEAD_RATE,
        dropout=False,
    )
    deque(optimise(student, settings, stage), maxlen=0)
