"""The loss of a student against its teachers' labels."""

import torch
from torch import Tensor, nn

from .batches import Batch
from .columns import Mention
from .encoder import Encoded
from .labels import Labels, with_dummy
from .losses import WEIGHTS, edge_loss
from .model import Model

CANDIDATES = 24
# The student always scores a link that the teachers find this likely.
FORCED_ODDS = 0.1
# Which of an entity's mentions a link goes to hardly matters, so most of the weight is on sums over entities.
LINK_WEIGHTS = {"fine, by entity": 1.5, "coarse, by entity": 0.3, "coarse": 0.1}
# Pronouns are what users ask about.
PRONOUN_WEIGHT = 1.5
# Of the likeness of the mentions' vectors, at the run's start and at its end.
VECTOR_WEIGHTS = (3.0, 1.0)


def entropy(wanted: Tensor, got: Tensor) -> Tensor:
    return -(wanted * (got + 1e-8).log()).sum(1)


def spread(columns: Tensor, odds: Tensor, mentions: int) -> Tensor:
    """Sums each row's odds into a column for none, and one for each mention."""
    return odds.new_zeros(len(odds), mentions + 1).scatter_add(1, columns.expand_as(odds), odds)


def entities_of(links: Tensor) -> Tensor:
    """For each column of [M, 1 + M] probabilities, that of its entity's first mention, by the best links."""
    own = torch.arange(1, len(links) + 1, device=links.device)
    parents = nn.functional.pad(torch.where(links[:, 0] > 0.5, own, links[:, 1:].argmax(1) + 1), (1, 0))
    for _ in range(len(links).bit_length()):
        parents = parents[parents]
    return parents


def word_loss(out: Encoded, batch: Batch, labels: Labels) -> Tensor:
    heads, origins = labels.heads, batch.origins[labels.heads]
    likely = 1 - labels.classes[heads, :1]
    starts = edge_loss(out.starts[heads], origins, labels.starts, likely * labels.start_odds)
    ends = edge_loss(out.ends[heads], origins, labels.ends, likely * labels.end_odds)
    return (
        WEIGHTS["label"] * -(labels.classes * out.labels.log_softmax(1)).sum()
        + WEIGHTS["kind"] * -(likely * labels.kinds * out.kinds[heads].log_softmax(1)).sum()
        + WEIGHTS["span"] * (starts + ends)
    )


def against_labels(model: Model, batch: Batch, labels: Labels, progress: float) -> Tensor:
    out, count = model.encode(batch), len(labels.heads)
    loss = word_loss(out, batch, labels)
    if count == 0:
        return loss
    vectors, table = out.vectors[labels.heads], out.mentions[labels.heads]
    links = spread(labels.antecedents, labels.antecedent_odds, count)
    entities = entities_of(links)
    wanted = spread(entities, links, count)

    coarse, kept, fine = model.link(batch, vectors, table, CANDIDATES, links[:, 1:] > FORCED_ODDS)
    rough = with_dummy(coarse)
    exact = spread(entities[nn.functional.pad(kept + 1, (1, 0))], with_dummy(fine), count)
    by_mention = (
        LINK_WEIGHTS["fine, by entity"] * entropy(wanted * (exact > 0), exact)
        + LINK_WEIGHTS["coarse, by entity"] * entropy(wanted, spread(entities, rough, count))
        + LINK_WEIGHTS["coarse"] * entropy(links, rough)
    )
    loss = loss + (by_mention * torch.where(table[:, Mention.PRONOUN] > 0, PRONOUN_WEIGHT, 1)).sum()

    # Other subwords make other pieces, which may cut a quote elsewhere.
    opening = batch.passages[:, :1]
    ours, theirs = ((labels.passages[:, 0] <= opening) & (opening <= labels.passages[:, 1])).nonzero().T
    pointed = with_dummy(model.speakers(out.passage_vectors[ours], out.passages[ours], vectors, table))
    speakers = spread(entities[labels.speakers[theirs]], labels.speaker_odds[theirs], count)
    loss = loss + WEIGHTS["speaker"] * entropy(speakers, spread(entities, pointed, count)).sum()

    first, last = VECTOR_WEIGHTS
    return loss + (first + (last - first) * progress) * (vectors - labels.vectors).square().mean(1).sum()
