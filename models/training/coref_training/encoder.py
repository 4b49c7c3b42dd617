"""The encoder graph: from pieces of text to a possible mention at each of their words."""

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
    """A row for each word. The columns of `starts` and `ends` count the words of its piece."""

    labels: Tensor  # [W, LABEL_COUNT] logits
    kinds: Tensor  # [W, KIND_COUNT] logits
    starts: Tensor  # [W, W] logits
    ends: Tensor  # [W, W] logits
    vectors: Tensor  # [W, VECTOR_WIDTH]
    mentions: Tensor  # [W, len(Mention)]
    passage_vectors: Tensor  # [P, PASSAGE_WIDTH]
    passages: Tensor  # [P, len(Passage)]

    def only(self, rows: Tensor) -> Encoded:
        labels, kinds, starts, ends, vectors, mentions = (table.index_select(0, rows) for table in self[:6])
        return Encoded(labels, kinds, starts, ends, vectors, mentions, self.passage_vectors, self.passages)


def by_offset(values: Tensor) -> Tensor:
    """From values for the offsets 1 - W to W, the [W, W] table by column minus row. It takes copying alone."""
    size = values.shape[0] // 2
    return values.repeat(size)[size - 1 : -1].view(size, -1)[:, :size]


class SpanEdge(nn.Module):
    """Scores each word as one edge of each head's span: the start for a `direction` of -1, and the end for 1."""

    def __init__(self, width: int, direction: int) -> None:
        super().__init__()
        self.direction = direction
        self.project = nn.Linear(width, 2 * SPAN_WIDTH)
        self.bilinear = nn.Linear(SPAN_WIDTH, SPAN_WIDTH)
        self.reach = nn.Parameter(-torch.arange(MAX_REACH + 1.0).log1p())

    def forward(self, words: Tensor, apart: Tensor) -> Tensor:
        head, edge = nn.functional.gelu(self.project(words)).chunk(2, -1)
        reach = self.direction * torch.arange(1 - words.shape[1], words.shape[1] + 1, device=words.device)
        prior = by_offset(torch.where(reach >= 0, self.reach[reach.clamp(0, MAX_REACH)], IMPOSSIBLE))
        scores: Tensor = (self.bilinear(head) @ edge.transpose(1, 2)).float()
        return scores + prior + apart


class Encoder(nn.Module):
    def __init__(self, transformer: Transformer) -> None:
        super().__init__()
        width = transformer.shape.width
        self.transformer = transformer
        self.dropout = Dropout(DROPOUT)
        self.norm = nn.LayerNorm(width)
        self.tagger = nn.Sequential(nn.Linear(width, 192), nn.GELU(), nn.Linear(192, LABEL_COUNT + KIND_COUNT))
        self.start = SpanEdge(width, -1)
        self.end = SpanEdge(width, 1)
        self.mention = nn.Linear(3 * width, VECTOR_WIDTH)
        self.pronoun = nn.Embedding(PRONOUN_GROUP_COUNT, VECTOR_WIDTH)
        nn.init.normal_(self.pronoun.weight, std=0.2)
        self.mention_norm = nn.LayerNorm(VECTOR_WIDTH)
        self.passage = nn.Linear(2 * width, PASSAGE_WIDTH)

    def forward(self, x: Tensor, words: Tensor, passages: Tensor) -> Encoded:
        """`x` is the transformer's [subwords, width] output, and `words` is [B, W, len(Word)].

        `passages` counts the B x W words. No span leaves its head's sentence.
        """
        edges = [nn.functional.embedding(words[..., edge], x) for edge in (Word.FIRST, Word.LAST)]
        w = self.dropout(self.norm(edges[0] + edges[1]))  # [B, W, width]
        flat, table = w.flatten(0, 1), words.flatten(0, 1)
        tags = self.tagger(flat).float()

        index = torch.arange(words.shape[1], device=words.device)
        sentence = words[..., Word.SENTENCE]
        apart = (sentence[:, :, None] != sentence[:, None]).float() * IMPOSSIBLE  # [B, W, W]
        starts, ends = self.start(w, apart), self.end(w, apart)
        start, end = starts.argmax(2), ends.argmax(2)  # [B, W]

        inside = ((index >= start[..., None]) & (index <= end[..., None])).float()  # [B, W, W]
        mean = (inside @ w / inside.sum(2, keepdim=True)).flatten(0, 1)
        origin = torch.arange(words.shape[0], device=words.device)[:, None] * words.shape[1]
        start, end = (origin + start).flatten(), (origin + end).flatten()
        first = nn.functional.embedding(start, flat)
        vectors = self.mention(torch.cat([flat, first, mean], 1)) + self.pronoun(table[:, Word.PRONOUN])

        opening, closing, position = passages[:, 0], passages[:, 1], table[:, Word.POSITION]
        return Encoded(
            labels=tags[:, :LABEL_COUNT],
            kinds=tags[:, LABEL_COUNT:],
            starts=starts.flatten(0, 1),
            ends=ends.flatten(0, 1),
            vectors=self.mention_norm(vectors).float(),
            mentions=mention_table(table, start, end),
            passage_vectors=self.passage(torch.cat([flat[opening], flat[closing]], 1)).float(),
            passages=torch.stack([position[opening], position[closing], table[:, Word.TURN][opening]], 1),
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
