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
        follows = turns > 0
        distance = torch.where(
            follows, position - passages[:, Passage.END, None], passages[:, Passage.START, None] - position
        )
        added, multiplied = self.mention(vectors).chunk(2, -1)
        hidden = passage_vectors[:, None] + added + self.distance(bucket(distance) * 2 + follows.long())
        hidden = hidden + self.turns(turns.clamp(-MAX_TURNS, MAX_TURNS) + MAX_TURNS)
        scores = self.score(hidden)[..., 0].float() + (passage_vectors @ multiplied.T).float() / PASSAGE_WIDTH**0.5
        nearby = (turns != 0) & (turns.abs() <= MAX_TURNS) & (distance <= MAX_DISTANCE)
        return torch.where(nearby, scores, IMPOSSIBLE)
