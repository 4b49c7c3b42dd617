"""The encoder graph: from a piece of text to a possible mention at each of its words."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .buckets import IMPOSSIBLE
from .columns import KIND_COUNT, LABEL_COUNT, PRONOUN_GROUP_COUNT, Word
from .dropout import Dropout
from .transformer import Transformer

VECTOR_WIDTH = 256
PASSAGE_WIDTH = 64
SPAN_WIDTH = 80
MAX_REACH = 31
DROPOUT = 0.2


class Encoded(NamedTuple):
    labels: Tensor  # [W, LABEL_COUNT] logits
    kinds: Tensor  # [W, KIND_COUNT] logits
    starts: Tensor  # [W, W] logits
    ends: Tensor  # [W, W] logits
    vectors: Tensor  # [W, VECTOR_WIDTH]
    mentions: Tensor  # [W, len(Mention)]
    passage_vectors: Tensor  # [P, PASSAGE_WIDTH]
    passages: Tensor  # [P, len(Passage)]


class SpanEdge(nn.Module):
    """Scores each word as one edge of each head's span."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 2 * SPAN_WIDTH)
        self.bilinear = nn.Linear(SPAN_WIDTH, SPAN_WIDTH)
        self.reach = nn.Parameter(-torch.arange(MAX_REACH + 1.0).log1p())

    def forward(self, words: Tensor, reach: Tensor, same_sentence: Tensor) -> Tensor:
        head, edge = nn.functional.gelu(self.project(words)).chunk(2, -1)
        scores = (self.bilinear(head) @ edge.T).float() + self.reach[reach.clamp(0, MAX_REACH)]
        return torch.where(same_sentence & (reach >= 0), scores, IMPOSSIBLE)


class Encoder(nn.Module):
    def __init__(self, transformer: Transformer) -> None:
        super().__init__()
        width = transformer.shape.width
        self.transformer = transformer
        self.dropout = Dropout(DROPOUT)
        self.norm = nn.LayerNorm(width)
        self.tagger = nn.Sequential(nn.Linear(width, 192), nn.GELU(), nn.Linear(192, LABEL_COUNT + KIND_COUNT))
        self.start = SpanEdge(width)
        self.end = SpanEdge(width)
        self.mention = nn.Linear(3 * width, VECTOR_WIDTH)
        self.pronoun = nn.Embedding(PRONOUN_GROUP_COUNT, VECTOR_WIDTH)
        nn.init.normal_(self.pronoun.weight, std=0.2)
        self.mention_norm = nn.LayerNorm(VECTOR_WIDTH)
        self.passage = nn.Linear(2 * width, PASSAGE_WIDTH)

    def forward(
        self, subwords: Tensor, marks: Tensor, words: Tensor, passages: Tensor, lengths: list[int] | None = None
    ) -> Encoded:
        return self.read(self.transformer(subwords, marks, lengths), words, passages, words[:, Word.SENTENCE])

    def read(self, x: Tensor, words: Tensor, passages: Tensor, sentence: Tensor) -> Encoded:
        """`x` is the transformer's [S, width] output. No span leaves the words that have its head's `sentence`."""
        w = self.dropout(self.norm(x[words[:, Word.FIRST]] + x[words[:, Word.LAST]]))  # [W, width]
        tags = self.tagger(w).float()

        position, index = words[:, Word.POSITION], torch.arange(words.shape[0], device=words.device)
        behind = index[:, None] - index  # [W, W]
        same_sentence = sentence[:, None] == sentence
        starts, ends = self.start(w, behind, same_sentence), self.end(w, -behind, same_sentence)
        start, end = starts.argmax(1), ends.argmax(1)  # [W]

        inside = ((index >= start[:, None]) & (index <= end[:, None])).float()  # [W, W]
        mean = inside / inside.sum(1, keepdim=True) @ w
        vectors = self.mention(torch.cat([w, w[start], mean], 1)) + self.pronoun(words[:, Word.PRONOUN])

        opening, closing = passages[:, 0], passages[:, 1]
        return Encoded(
            labels=tags[:, :LABEL_COUNT],
            kinds=tags[:, LABEL_COUNT:],
            starts=starts,
            ends=ends,
            vectors=self.mention_norm(vectors),
            mentions=mention_table(words, start, end),
            passage_vectors=self.passage(torch.cat([w[opening], w[closing]], 1)).float(),
            passages=torch.stack([position[opening], position[closing], words[:, Word.TURN][opening]], 1),
        )


def mention_table(words: Tensor, start: Tensor, end: Tensor) -> Tensor:
    """The columns of `Mention`, for spans from word `start` to word `end`."""
    position, hashes = words[:, Word.POSITION], words[:, Word.HASH]
    index = torch.arange(words.shape[0], device=words.device)
    totals = hashes.cumsum(0)
    before = [hashes[(index - step).clamp(min=0)] * (index - step >= start).long() for step in (1, 2)]
    columns = [position, position[start], position[end], words[:, Word.SENTENCE], hashes]
    columns += [totals[end] - totals[start] + hashes[start], *before]
    columns += [words[:, Word.PRONOUN], words[:, Word.TURN], words[:, Word.SPEAKER]]
    return torch.stack(columns, 1)
