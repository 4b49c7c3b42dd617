"""The losses of a batch against its gold. Whatever a corpus does not annotate is masked out."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .batches import Batch
from .buckets import IMPOSSIBLE
from .columns import LABEL_COUNT, Gold
from .encoder import Encoded
from .model import Model

WEIGHTS = {"label": 1.0, "kind": 0.2, "span": 0.5, "coarse": 0.3, "fine": 1.0, "pair": 0.5, "speaker": 1.0}


class Outcome(NamedTuple):
    losses: dict[str, Tensor]
    counts: dict[str, Tensor]

    def total(self) -> Tensor:
        return torch.stack([WEIGHTS[name] * loss for name, loss in self.losses.items()]).sum()


def marginal_loss(scores: Tensor, right: Tensor, known: Tensor) -> Tensor:
    """Marginal likelihood of each row's right columns, or of a zero-scored dummy where it has none."""
    scores = scores.masked_fill(~known, IMPOSSIBLE)
    right = right & (scores > IMPOSSIBLE / 2)
    scores, right = nn.functional.pad(scores, (1, 0)), torch.cat([~right.any(1, keepdim=True), right], 1)
    return (scores.logsumexp(1) - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(1)).sum()


def edge_loss(scores: Tensor, origins: Tensor, positions: Tensor, weights: Tensor | float = 1) -> Tensor:
    """For [N, K] positions of each span's edge. One that is unknown, or out of its row's reach, costs nothing."""
    columns = positions - origins[:, None]
    inside = (positions >= 0) & (columns >= 0) & (columns < scores.shape[1])
    chosen = scores.log_softmax(1).gather(1, columns * inside)
    return -(chosen * weights * (inside & (chosen > IMPOSSIBLE / 2))).sum()


def word_losses(encoded: Encoded, batch: Batch) -> dict[str, Tensor]:
    gold, labels = batch.gold, encoded.labels
    allowed = (gold[:, Gold.ALLOWED_LABELS, None] >> torch.arange(LABEL_COUNT, device=gold.device) & 1).bool()
    return {
        "label": (labels.logsumexp(1) - labels.masked_fill(~allowed, IMPOSSIBLE).logsumexp(1)).sum(),
        "kind": nn.functional.cross_entropy(encoded.kinds, gold[:, Gold.KIND], ignore_index=-1, reduction="sum"),
        "span": edge_loss(encoded.starts, batch.origins, gold[:, [Gold.START]])
        + edge_loss(encoded.ends, batch.origins, gold[:, [Gold.END]]),
    }


def against_gold(model: Model, batch: Batch, gold_heads_only: bool = False) -> Outcome:
    encoded = model.encode(batch)
    losses = word_losses(encoded, batch)
    chosen = batch.gold[:, Gold.ENTITY] >= 0
    if not gold_heads_only:
        chosen = chosen | (encoded.labels.softmax(1)[:, 0] < 0.5)
    vectors, table, entities = encoded.vectors[chosen], encoded.mentions[chosen], batch.gold[chosen, Gold.ENTITY]
    if len(entities) == 0:
        return Outcome(losses, {})

    coarse, kept, fine = model.link(batch, vectors, table)
    marked = entities >= 0
    right = marked[:, None] & (entities[:, None] == entities)
    known = marked[:, None].int() + marked.int() >= batch.links[chosen, None]
    kept_right, kept_known = right.gather(1, kept), known.gather(1, kept) & (fine > IMPOSSIBLE / 2)
    pairs = nn.functional.binary_cross_entropy_with_logits(fine, kept_right.float(), reduction="none")
    losses["coarse"] = marginal_loss(coarse, right, known)
    losses["fine"] = marginal_loss(fine, kept_right, kept_known)
    losses["pair"] = (pairs * kept_known).sum() / kept.shape[1]

    anaphoric = (right & (coarse > IMPOSSIBLE)).any(1)
    top, choice = fine.masked_fill(~kept_known, IMPOSSIBLE).max(1)
    linked_rightly = torch.where(top > 0, kept_right.gather(1, choice[:, None])[:, 0], ~anaphoric)

    labelled = batch.speakers >= 0
    scores = model.speakers(encoded.passage_vectors[labelled], encoded.passages[labelled], vectors, table)
    speaks = batch.speakers[labelled, None] == entities
    losses["speaker"] = marginal_loss(scores, speaks, torch.ones_like(speaks))
    counts = {
        "mentions": marked.sum(),
        "links right": (linked_rightly & marked).sum(),
        "quotes": labelled.sum(),
        "speakers right": speaks.gather(1, scores.argmax(1, keepdim=True)).sum(),
    }
    return Outcome(losses, counts)
