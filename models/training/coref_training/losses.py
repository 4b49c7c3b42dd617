"""The losses of one window. Whatever its corpus does not annotate is masked out."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from .buckets import IMPOSSIBLE
from .columns import LABEL_COUNT, Gold, Word
from .encoder import Encoded
from .examples import Example
from .model import Model

RING_SIZE = 640
WEIGHTS = {"label": 1.0, "kind": 0.2, "span": 0.5, "coarse": 0.3, "fine": 1.0, "pair": 0.5, "speaker": 1.0}
# An untrained tagger finds mentions everywhere, so the scorers see gold heads alone until this share of the run.
GOLD_ONLY_UNTIL = 0.03


class Mentions(NamedTuple):
    vectors: Tensor
    table: Tensor
    entities: Tensor


@dataclass
class Outcome:
    losses: dict[str, Tensor]
    counts: dict[str, int]
    ring: Mentions

    def total(self) -> Tensor:
        return torch.stack([WEIGHTS[name] * loss for name, loss in self.losses.items()]).sum()


def marginal_loss(scores: Tensor, right: Tensor, known: Tensor) -> Tensor:
    """Marginal likelihood of each row's right columns, or of a zero-scored dummy where it has none."""
    scores = scores.masked_fill(~known, IMPOSSIBLE)
    right = right & (scores > IMPOSSIBLE / 2)
    scores, right = nn.functional.pad(scores, (1, 0)), torch.cat([~right.any(1, keepdim=True), right], 1)
    return (scores.logsumexp(1) - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(1)).sum()


def word_losses(encoded: Encoded, example: Example) -> dict[str, Tensor]:
    gold, labels = example.gold, encoded.labels
    allowed = (gold[:, Gold.ALLOWED_LABELS, None] >> torch.arange(LABEL_COUNT, device=gold.device) & 1).bool()

    def edge_loss(scores: Tensor, column: Gold) -> Tensor:
        target = gold[:, column] - example.text.words[0, Word.POSITION]
        rows = ((gold[:, column] >= 0) & (target >= 0) & (target < len(scores))).nonzero()[:, 0]
        rows = rows[scores[rows, target[rows]] > IMPOSSIBLE]
        return nn.functional.cross_entropy(scores[rows], target[rows], reduction="sum")

    return {
        "label": (labels.logsumexp(1) - labels.masked_fill(~allowed, IMPOSSIBLE).logsumexp(1)).sum(),
        "kind": nn.functional.cross_entropy(encoded.kinds, gold[:, Gold.KIND], ignore_index=-1, reduction="sum"),
        "span": edge_loss(encoded.starts, Gold.START) + edge_loss(encoded.ends, Gold.END),
    }


def run_window(model: Model, example: Example, ring: Mentions | None) -> Outcome:
    """`ring` holds the document's earlier mentions, without their gradients."""
    encoded: Encoded = model.encoder(*example.text)
    losses = word_losses(encoded, example)

    entities = example.gold[:, Gold.ENTITY]
    chosen = entities >= 0
    if not model.training or example.progress > GOLD_ONLY_UNTIL:
        chosen = chosen | (encoded.labels.softmax(1)[:, 0] < 0.5)
    own = Mentions(encoded.vectors[chosen], encoded.mentions[chosen], entities[chosen])
    every = own if ring is None else Mentions(*(torch.cat(pair) for pair in zip(ring, own, strict=True)))
    next_ring = Mentions(*(part[-RING_SIZE:].detach() for part in every))
    if len(own.entities) == 0:
        return Outcome(losses, {}, next_ring)

    asked = torch.arange(len(every.entities), device=entities.device)[-len(own.entities) :]
    coarse, kept, fine = model.antecedents(every.vectors, every.table, asked)
    marked, other_marked = own.entities[:, None] >= 0, every.entities >= 0
    right = marked & (own.entities[:, None] == every.entities)
    known = {"all": torch.ones_like(right), "one-marked": marked | other_marked, "both-marked": marked & other_marked}[
        example.links
    ]
    kept_right, kept_known = right.gather(1, kept), known.gather(1, kept) & (fine > IMPOSSIBLE / 2)
    pairs = nn.functional.binary_cross_entropy_with_logits(fine, kept_right.float(), reduction="none")
    losses["coarse"] = marginal_loss(coarse, right, known)
    losses["fine"] = marginal_loss(fine, kept_right, kept_known)
    losses["pair"] = (pairs * kept_known).sum() / kept.shape[1]

    anaphoric = (right & (coarse > IMPOSSIBLE)).any(1)
    top, choice = fine.masked_fill(~kept_known, IMPOSSIBLE).max(1)
    linked_rightly = torch.where(top > 0, kept_right.gather(1, choice[:, None])[:, 0], ~anaphoric)
    counts = {"mentions": int(marked.sum()), "links right": int((linked_rightly & marked[:, 0]).sum())}

    labelled = example.speakers >= 0
    if labelled.any():
        scores = model.speakers(encoded.passage_vectors[labelled], encoded.passages[labelled], *every[:2])
        speaks = example.speakers[labelled, None] == every.entities
        losses["speaker"] = marginal_loss(scores, speaks, torch.ones_like(speaks))
        counts["quotes"] = len(scores)
        counts["speakers right"] = int(speaks.gather(1, scores.argmax(1, keepdim=True)).sum())
    return Outcome(losses, counts, next_ring)
