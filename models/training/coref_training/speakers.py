"""The pointer from a quote to a mention of its speaker."""

import torch
from torch import Tensor, nn

from .buckets import BUCKET_COUNT, IMPOSSIBLE, bucket
from .columns import Mention, Passage
from .encoder import PASSAGE_WIDTH, VECTOR_WIDTH

MAX_TURNS = 9
MAX_DISTANCE = 600


class SpeakerPointer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mention = nn.Linear(VECTOR_WIDTH, 2 * PASSAGE_WIDTH)
        self.distance = nn.Embedding(2 * BUCKET_COUNT, PASSAGE_WIDTH)
        self.turns = nn.Embedding(2 * MAX_TURNS + 1, PASSAGE_WIDTH)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(PASSAGE_WIDTH, 64), nn.ReLU(), nn.Linear(64, 1))

    def forward(self, passage_vectors: Tensor, passages: Tensor, vectors: Tensor, mentions: Tensor) -> Tensor:
        """[P, M] scores for the nearby mentions outside each quote. Pointing at none of them scores 0."""
        position = mentions[:, Mention.POSITION]
        turns = mentions[:, Mention.TURN] - passages[:, Passage.TURN, None]
        distance = torch.where(
            turns > 0, position - passages[:, Passage.END, None], passages[:, Passage.START, None] - position
        )
        nearby = (turns != 0) & (turns.abs() <= MAX_TURNS) & (distance <= MAX_DISTANCE)
        # Few of the pairs are nearby, and only those are scored. The first always is, as a graph takes no empty table.
        pairs = nn.functional.pad(nearby.flatten()[1:].nonzero()[:, 0] + 1, (1, 0))[: nearby.numel()]
        passage = torch.div(pairs, vectors.shape[0], rounding_mode="trunc")
        own = nn.functional.embedding(passage, passage_vectors)
        other = nn.functional.embedding(pairs - passage * vectors.shape[0], self.mention(vectors))
        added, multiplied = other.chunk(2, -1)
        apart, turn = distance.flatten()[pairs], turns.flatten()[pairs].clamp(-MAX_TURNS, MAX_TURNS)
        hidden = own + added + self.distance(bucket(apart) * 2 + (turn > 0).long()) + self.turns(turn + MAX_TURNS)
        found = self.score(hidden)[:, 0].float() + (own * multiplied).sum(1).float() / PASSAGE_WIDTH**0.5
        scores = torch.zeros_like(nearby, dtype=torch.float).flatten().scatter(0, pairs, found).view_as(nearby)
        return torch.where(nearby, scores, IMPOSSIBLE)
