"""A student learns to give its teachers' outputs on unlabelled text. They are per word, so subwords may differ."""

from collections import deque

import torch
from torch import Tensor, nn

from .buckets import IMPOSSIBLE
from .encoder import Encoded, mention_table
from .examples import Example, Text, read_examples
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


def consensus(teachers: list[Model], text: Text) -> Encoded:
    """The mean of their logits and vectors."""
    outputs: list[Encoded] = [teacher.encoder(*text) for teacher in teachers]
    columns = (torch.stack(column) for column in zip(*outputs, strict=True))
    mean = Encoded(*(column.mean(0) if column.is_floating_point() else column[0] for column in columns))
    return mean._replace(mentions=mention_table(text.words, mean.starts.argmax(1), mean.ends.argmax(1)))


def distil(student: Model, teachers: list[Model], settings: Settings) -> None:
    teacher = teachers[-1]
    # The student takes its teacher's scorers, which have seen longer distances than one window shows.
    student.antecedents.load_state_dict(teacher.antecedents.state_dict())
    student.speakers.load_state_dict(teacher.speakers.state_dict())
    nn.ModuleList(teachers).eval().requires_grad_(False)

    def loss(example: Example) -> Tensor:
        with reduced_precision(settings.device):
            ours, theirs = student.encoder(*example.text), consensus(teachers, example.teacher_text or example.text)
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
