"""Joins whole documents into batches."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from .columns import Gold, Word
from .speakers import MAX_TURNS
from .tables import Document, Table


class Batch(NamedTuple):
    """B pieces of up to S subwords and W words, L words in all.

    Positions and entities count on from one document to the next, so a word's position is its row of the L.
    """

    subwords: Tensor  # [B, S]
    marks: Tensor  # [B, S]
    lengths: Tensor  # [B]
    words: Tensor  # [B, W, len(Word)]; FIRST and LAST count the subwords that are not padding
    cells: Tensor  # [L]: where each word is among the B x W
    origins: Tensor  # [L]: the position of its piece's first word
    document: Tensor  # [L]
    links: Tensor  # [L]: its document's
    gold: Tensor  # [L, len(Gold)]
    passages: Tensor  # [P, 2]
    speakers: Tensor  # [P]


def cells_of(lengths: Table) -> NDArray[np.bool_]:
    """Which cells of a padded table are real. Its width is rounded up, since each new shape costs a CPU time."""
    return np.arange(-(-lengths.max() // 16) * 16) < lengths[:, None]


def padded(rows: Table, lengths: Table) -> Table:
    real = cells_of(lengths)
    table = np.zeros((*real.shape, *rows.shape[1:]), np.int32)
    table[real] = rows
    return table


def shifted(values: Table, offsets: Table) -> Table:
    """Leaves -1, which is unknown, as it is."""
    return np.where(values < 0, values, values + offsets)


def starts_of(sizes: Table) -> Table:
    return (np.cumsum(sizes) - sizes).astype(np.int32)


def collate(documents: Sequence[Document], device: str) -> Batch:
    def joined(name: str) -> Table:
        return np.concatenate([getattr(document, name) for document in documents])

    sizes = np.array([len(document) for document in documents], np.int32)
    lengths, counts = joined("lengths"), joined("counts")
    words, gold = joined("words").reshape(-1, len(Word)), joined("gold").reshape(-1, len(Gold))
    offsets = np.repeat(starts_of(sizes), sizes)[:, None]
    words[:, [Word.FIRST, Word.LAST]] += np.repeat(starts_of(lengths), counts)[:, None]
    words[:, [Word.POSITION]] += offsets
    # So far apart that no quote points into another document, and even, since a turn inside a quote is odd.
    turns = words[np.cumsum(sizes) - 1, Word.TURN] + MAX_TURNS + 2
    words[:, Word.TURN] += np.repeat(starts_of(turns // 2 * 2), sizes)
    # Padding is in sentence 0, and no word is.
    words[:, Word.SENTENCE] += 1
    counted = [Gold.START, Gold.END, Gold.ENTITY]
    gold[:, counted] = shifted(gold[:, counted], offsets)
    passage_offsets = np.repeat(starts_of(sizes), [len(document.speakers) for document in documents])
    tables = (
        padded(joined("subwords"), lengths),
        padded(joined("marks"), lengths),
        lengths,
        padded(words, counts),
        np.flatnonzero(cells_of(counts)),
        np.repeat(starts_of(counts), counts),
        np.repeat(np.arange(len(sizes)), sizes),
        np.repeat(joined("links"), sizes),
        gold,
        joined("passages").reshape(-1, 2) + passage_offsets[:, None],
        shifted(joined("speakers"), passage_offsets),
    )
    return Batch(*(torch.from_numpy(table).to(device, torch.long) for table in tables))


def grouped(documents: Iterable[Document], words: int) -> list[list[Document]]:
    """In order. A group is closed once it has three quarters of `words`."""
    groups: list[list[Document]] = []
    size = words
    for document in documents:
        if size >= words * 0.75:
            groups.append([])
            size = 0
        groups[-1].append(document)
        size += len(document)
    return groups
