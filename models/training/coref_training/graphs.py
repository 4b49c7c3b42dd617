"""The encoder and the linker as the product runs them."""

from typing import ClassVar

import torch
from torch import Tensor, nn

from .antecedents import best
from .columns import Mention, Passage, Word
from .encoder import PASSAGE_WIDTH, VECTOR_WIDTH, Encoded
from .model import Model

# Half as many as in training, which loses nothing on the dev sets and saves a third of the linker's time.
ANTECEDENT_CHOICES = 16
SPEAKER_CHOICES = 8


def posterior(scores: Tensor) -> Tensor:
    """Softmax against a zero-scored dummy, whose share is left out."""
    return nn.functional.pad(scores, (1, 0)).softmax(1)[:, 1:]


class EncoderGraph(nn.Module):
    """For one piece."""

    # Each input's axes of varying length, a letter each.
    inputs: ClassVar = {"subwords": "S", "marks": "S", "words": "W", "passages": "P"}
    outputs = ("labels", "kinds", "vectors", "mentions", "passageVectors", "passageRows")

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.encoder = model.encoder

    def encode(self, *inputs: Tensor) -> Encoded:
        subwords, marks, words, passages = inputs
        x = self.encoder.transformer(subwords[None], marks[None])
        encoded: Encoded = self.encoder(x, words[None], passages)
        return encoded

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        out = self.encode(*(table.long() for table in inputs))
        labels, kinds = out.labels.softmax(1), out.kinds.argmax(1).int()
        return labels, kinds, out.vectors, out.mentions.int(), out.passage_vectors, out.passages.int()

    def sample(self) -> tuple[Tensor, ...]:
        words = torch.zeros(7, len(Word))
        words[:, [Word.FIRST, Word.LAST, Word.POSITION]] = torch.arange(1.0, 8)[:, None]
        words[:, Word.HASH] = torch.tensor([5.0, 9, 5, 7, 3, 9, 2])
        passages = torch.tensor([[0, 1], [2, 3], [5, 6]])
        return torch.arange(200, 209).int(), torch.zeros(9).int(), words.int(), passages.int()


class BatchGraph(EncoderGraph):
    """For several pieces, padded to one length. Their words follow each other, and count subwords with the padding."""

    inputs: ClassVar = {"subwords": "BS", "marks": "BS", "words": "W", "passages": "P", "lengths": "B"}

    def encode(self, *inputs: Tensor) -> Encoded:
        subwords, marks, words, passages, lengths = inputs
        pieces, length = subwords.shape
        piece = torch.div(words[:, Word.FIRST], length, rounding_mode="trunc")
        earlier = (piece < torch.arange(pieces)[:, None]).sum(1)  # [B]: the words before each piece
        cells = piece * length + torch.arange(words.shape[0]) - earlier[piece]
        # Each piece gets a row of its own, so that the cost is linear in their number. Padding is in no sentence.
        padding = (torch.arange(len(Word)) == Word.SENTENCE).long().neg().repeat(pieces * length, 1)
        padded = padding.scatter(0, cells[:, None].expand_as(words), words).view(pieces, length, len(Word))
        encoded: Encoded = self.encoder(self.encoder.transformer(subwords, marks, lengths), padded, cells[passages])
        return encoded.only(cells)

    def sample(self) -> tuple[Tensor, ...]:
        subwords, marks, words, passages = super().sample()
        return subwords.view(3, 3), marks.view(3, 3), words, passages, torch.tensor([3, 3, 2]).int()


class TransformerGraph(nn.Module):
    """The transformer alone, for one piece. Only training runs it."""

    inputs: ClassVar = {"subwords": "S", "marks": "S"}
    outputs = ("vectors",)

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.transformer = model.encoder.transformer

    def forward(self, subwords: Tensor, marks: Tensor) -> tuple[Tensor, ...]:
        return (self.transformer(subwords[None], marks[None]),)

    def sample(self) -> tuple[Tensor, ...]:
        return torch.arange(200, 209), torch.zeros(9).long()


class LinkerGraph(nn.Module):
    inputs: ClassVar = {"vectors": "M", "mentions": "M", "asked": "N", "passageVectors": "P", "passageRows": "P"}
    outputs = ("antecedents", "antecedentScores", "speakers", "speakerScores")

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.antecedents = model.antecedents
        self.speakers = model.speakers

    def forward(
        self, vectors: Tensor, mentions: Tensor, asked: Tensor, passage_vectors: Tensor, passages: Tensor
    ) -> tuple[Tensor, ...]:
        table = mentions.long()
        _, kept, fine = self.antecedents(vectors, table, asked.long(), ANTECEDENT_CHOICES)
        scores, speakers = best(self.speakers(passage_vectors, passages.long(), vectors, table), SPEAKER_CHOICES)
        return kept.int(), posterior(fine), speakers.int(), posterior(scores)

    def sample(self) -> tuple[Tensor, ...]:
        mentions = torch.randint(0, 4, (7, len(Mention)))
        mentions[:, Mention.POSITION] = torch.arange(7) * 3
        passages = torch.randint(0, 4, (3, len(Passage)))
        vectors, passage_vectors = torch.randn(7, VECTOR_WIDTH), torch.randn(3, PASSAGE_WIDTH)
        return vectors, mentions.int(), torch.arange(2, 7).int(), passage_vectors, passages.int()
