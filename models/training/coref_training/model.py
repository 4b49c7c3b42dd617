"""The whole network, and how training runs it on a batch. graphs.py runs the same parts as the product does."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from .antecedents import KEPT, AntecedentScorer, Scored
from .batches import Batch
from .columns import Mention
from .encoder import Encoded, Encoder
from .speakers import SpeakerPointer
from .transformer import Transformer


def reduced_precision(device: str) -> torch.autocast:
    """Without native instructions, bfloat16 is slower than float32."""
    return torch.autocast(device, torch.bfloat16, enabled=device != "cpu" or torch.cpu._is_avx512_bf16_supported())


class Model(nn.Module):
    def __init__(self, transformer: Transformer) -> None:
        super().__init__()
        self.encoder = Encoder(transformer)
        self.antecedents = AntecedentScorer()
        self.speakers = SpeakerPointer()
        # Stands in for the transformer, in a model that has done learning.
        self.shortcut: Callable[[Batch], Tensor] | None = None

    def encode(self, batch: Batch) -> Encoded:
        """A row for each of the batch's words, without the padding."""
        transformer = self.encoder.transformer
        x = self.shortcut(batch) if self.shortcut else transformer(batch.subwords, batch.marks, batch.lengths, True)
        out: Encoded = self.encoder(x, batch.words, batch.cells[batch.passages])
        return out.only(batch.cells)

    def link(
        self, batch: Batch, vectors: Tensor, table: Tensor, count: int = KEPT, forced: Tensor | None = None
    ) -> Scored:
        """Scores each mention against the earlier ones of its document."""
        document = batch.document[table[:, Mention.POSITION]]
        asked = torch.arange(len(table), device=table.device)
        scored: Scored = self.antecedents(vectors, table, asked, count, document[:, None] == document, forced)
        return scored
