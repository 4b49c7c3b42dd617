"""Coarse-to-fine antecedent scoring."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .buckets import BUCKET_COUNT, IMPOSSIBLE, bucket
from .columns import Mention
from .dropout import Dropout
from .encoder import VECTOR_WIDTH
from .pair_features import FEATURE_WIDTH, PairFeatures

KEPT = 32
HIDDEN = 224
DROPOUT = 0.2
FORCE = 100


class Scored(NamedTuple):
    coarse: Tensor  # [N, M]
    kept: Tensor  # [N, KEPT] indices into the M mentions
    fine: Tensor  # [N, KEPT]; having no antecedent scores 0


def best(scores: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """The top `count` of each row, however few columns there are. Padding scores IMPOSSIBLE and names column 0."""
    values, indices = nn.functional.pad(scores, (0, count), value=IMPOSSIBLE).topk(count, 1)
    return values, indices * (values > IMPOSSIBLE).long()


class AntecedentScorer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.dropout = Dropout(DROPOUT)
        self.bilinear = nn.Linear(VECTOR_WIDTH, VECTOR_WIDTH)
        # By distance, and by whether the mention is a pronoun and whether the heads are the same word.
        distances = -0.2 * torch.arange(float(BUCKET_COUNT))
        self.prior = nn.Parameter(torch.cat([distances, distances + 4, distances, distances + 2]))
        self.features = PairFeatures()
        self.own = nn.Linear(VECTOR_WIDTH, HIDDEN)
        self.other = nn.Linear(VECTOR_WIDTH, HIDDEN, bias=False)
        self.pair = nn.Linear(VECTOR_WIDTH + FEATURE_WIDTH, HIDDEN, bias=False)
        self.score = nn.Sequential(nn.ReLU(), Dropout(DROPOUT), nn.Linear(HIDDEN, 64), nn.ReLU(), nn.Linear(64, 1))

    def forward(
        self,
        vectors: Tensor,
        mentions: Tensor,
        asked: Tensor,
        count: int = KEPT,
        allowed: Tensor | None = None,
        forced: Tensor | None = None,
    ) -> Scored:
        """Scores the N mentions at the indices `asked` against `count` earlier ones of all M.

        Of the [N, M] pairs, only those `allowed` are candidates, and those `forced` are always among the kept.
        """
        own, own_row = vectors[asked], mentions[asked][:, None]  # [N, width], [N, 1, columns]
        distance = own_row[..., Mention.POSITION] - mentions[:, Mention.POSITION]  # [N, M]
        same_head = (own_row[..., Mention.HASH] == mentions[:, Mention.HASH]).long()
        pronoun = (own_row[..., Mention.PRONOUN] > 0).long()
        cases = (pronoun * 2 + same_head) * BUCKET_COUNT + bucket(distance)
        # The gradient of plain indexing sorts all the pairs.
        prior = self.prior.index_select(0, cases.flatten()).view_as(cases)
        coarse = (self.dropout(self.bilinear(own)) @ vectors.T).float() / VECTOR_WIDTH**0.5 + prior
        coarse = torch.where(distance > 0 if allowed is None else allowed & (distance > 0), coarse, IMPOSSIBLE)
        rough, kept = best(coarse if forced is None else coarse + FORCE * forced, count)
        if forced is not None:
            rough = rough - FORCE * forced.gather(1, kept)

        similarity = own[:, None] * nn.functional.embedding(kept, vectors)  # [N, KEPT, width]
        pair = self.pair(torch.cat([similarity, self.features(own_row, mentions[kept])], 2))
        hidden = pair + self.own(own)[:, None] + nn.functional.embedding(kept, self.other(vectors))
        return Scored(coarse, kept, rough + self.score(hidden)[..., 0].float())
