"""What teachers say of unlabelled text. It is stored by word, so it serves every student, whatever its subwords."""

import time
from collections.abc import Iterable
from functools import cache
from math import ceil
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from .batches import Batch, collate, grouped
from .integer import for_inference
from .model import Model, reduced_precision
from .restore import restored
from .settings import Settings, manifest_of
from .tables import Document, prepare, read_documents

SHARD_WORDS = 50_000
TRIAL_WORDS = 3000
# A student also learns the links of words that its teacher nearly took for mentions.
MOST_NONE = 0.6
EDGES, ANTECEDENTS, SPEAKERS = 3, 12, 6


class Labels(NamedTuple):
    """For one batch: its L words, the teachers' M mentions, and P passages. Each `_odds` goes with its table."""

    documents: Tensor  # []: how many the batch has
    classes: Tensor  # [L, LABEL_COUNT]
    heads: Tensor  # [M] positions
    kinds: Tensor  # [M, KIND_COUNT]
    vectors: Tensor  # [M, VECTOR_WIDTH], the first teacher's
    starts: Tensor  # [M, EDGES] positions
    start_odds: Tensor
    ends: Tensor
    end_odds: Tensor
    antecedents: Tensor  # [M, ANTECEDENTS]: 0 for none, else 1 + a mention's index
    antecedent_odds: Tensor
    passages: Tensor  # [P, 2] positions
    speakers: Tensor  # [P, SPEAKERS], as `antecedents`
    speaker_odds: Tensor

    def to(self, device: str) -> Labels:
        return Labels(*(part.to(device, torch.float if part.is_floating_point() else torch.long) for part in self))


def with_dummy(scores: Tensor) -> Tensor:
    """Probabilities, with a zero-scored choice of none in column 0."""
    return nn.functional.pad(scores, (1, 0)).softmax(1)


def mean(tables: Iterable[Tensor]) -> Tensor:
    return torch.stack(list(tables)).mean(0)


def likeliest(odds: Tensor, count: int) -> tuple[Tensor, Tensor]:
    values, columns = odds.topk(min(count, odds.shape[1]), 1)
    return columns, values


def labels_of(teachers: list[Model], batch: Batch) -> Labels:
    """The mean of the teachers' probabilities, cut to the likeliest few."""
    outs = [teacher.encode(batch) for teacher in teachers]
    classes = mean(out.labels.softmax(1) for out in outs)
    heads = (classes[:, 0] < MOST_NONE).nonzero()[:, 0]
    links, speakers = [], []
    for teacher, out in zip(teachers, outs, strict=True):
        vectors, table = out.vectors[heads], out.mentions[heads]
        _, kept, fine = teacher.link(batch, vectors, table)
        columns = nn.functional.pad(kept + 1, (1, 0))
        links.append(fine.new_zeros(len(heads), len(heads) + 1).scatter_add(1, columns, with_dummy(fine)))
        speakers.append(with_dummy(teacher.speakers(out.passage_vectors, out.passages, vectors, table)))
    starts, start_odds = likeliest(mean(out.starts[heads].softmax(1) for out in outs), EDGES)
    ends, end_odds = likeliest(mean(out.ends[heads].softmax(1) for out in outs), EDGES)
    origins, kinds = batch.origins[heads, None], mean(out.kinds[heads].softmax(1) for out in outs)
    parts = (
        *(batch.document[-1] + 1, classes, heads, kinds, outs[0].vectors[heads]),
        *(starts + origins, start_odds, ends + origins, end_odds, *likeliest(mean(links), ANTECEDENTS)),
        *(batch.passages, *likeliest(mean(speakers), SPEAKERS)),
    )
    return Labels(*(part.to("cpu", torch.half if part.is_floating_point() else torch.int) for part in parts))


def tables_of(texts: list[Path], folder: Path, settings: Settings, varied: bool, **spelling: object) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / text.with_suffix(".bin").name for text in texts]
    if missing := [(text, path) for text, path in zip(texts, paths, strict=True) if not path.exists()]:
        prepare(settings, {"type": "tables", "files": missing, "varied": varied}, **spelling)
    return paths


def label(settings: Settings) -> list[Path]:
    """Makes the shards of text and of labels that the store lacks. Returns the paths of the texts."""
    first, store = settings.teachers[0], settings.label_store
    store.mkdir(parents=True, exist_ok=True)
    words = TRIAL_WORDS if settings.steps else SHARD_WORDS
    texts = [store / f"{i:04}.json" for i in range(1 if settings.steps else ceil(settings.unlabelled_words / words))]
    if not all(text.exists() for text in texts):
        prepare(settings, {"type": "text", "words": words, "files": texts}, tokenizer=first / "tokenizer.json")

    @cache
    def teachers() -> list[Model]:
        return [for_inference(restored(folder), settings.device) for folder in settings.teachers]

    due = [text for text in texts if not text.with_suffix(".pt").exists()]
    spelling = {
        "tokenizer": first / "tokenizer.json",
        "readsParagraphs": "paragraph" in manifest_of(first).get("marks", ()),
        "pieceSubwords": manifest_of(first).get("pieceSubwords", settings.piece_subwords),
    }
    for text, tables in zip(due, tables_of(due, store / "teacher", settings, False, **spelling), strict=True):
        started, models = time.monotonic(), teachers()
        with torch.no_grad(), reduced_precision(settings.device):
            groups = grouped(read_documents(tables), settings.step_words)
            shard = [tuple(labels_of(models, collate(group, settings.device))) for group in groups]
        torch.save(shard, text.with_suffix(".part"))
        text.with_suffix(".part").replace(text.with_suffix(".pt"))
        print(f"labelled {texts.index(text) + 1} of {len(texts)} in {time.monotonic() - started:.0f} s", flush=True)
    return texts


def labelled_groups(settings: Settings) -> list[tuple[list[Document], Labels]]:
    """Each stored batch, in the student's subwords."""
    texts = label(settings)
    groups = []
    folder = settings.work / "tables" / "unlabelled"
    for text, tables in zip(texts, tables_of(texts, folder, settings, True), strict=True):
        documents = iter(read_documents(tables))
        for parts in torch.load(text.with_suffix(".pt"), mmap=True):
            labels = Labels(*parts)
            groups.append(([next(documents) for _ in range(int(labels.documents))], labels))
    return groups
