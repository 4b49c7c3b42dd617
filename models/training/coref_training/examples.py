"""Labelled windows, which the TypeScript in ../prepare makes with the product's own text stages."""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from .columns import Gold, Word
from .settings import Settings, teachers_of

PREPARE = Path(__file__).parent.parent / "prepare"


class Text(NamedTuple):
    """A window's pieces, end to end: the encoder's arguments."""

    subwords: Tensor
    marks: Tensor
    words: Tensor
    passages: Tensor
    lengths: list[int]


@dataclass(frozen=True)
class Example:
    document: str
    last: bool
    links: str
    progress: float
    text: Text
    # The same words in the teacher's subwords, if they differ.
    teacher_text: Text | None
    gold: Tensor
    speakers: Tensor


def run_typescript(script: str, settings: Settings, **more: object) -> Iterator[str]:
    """The lines that a script in ../prepare prints."""
    request = {
        "language": settings.language,
        "corpora": str(settings.corpora),
        "own": [str(folder) for folder in settings.own],
        "ownOnly": settings.own_only,
        "work": str(settings.work),
        "python": sys.executable,
        "parser": settings.parser,
        "seed": settings.seed,
        "quick": settings.steps is not None,
        **more,
    }
    command = ["node", "--import", "tsx", script, json.dumps(request)]
    with subprocess.Popen(command, cwd=PREPARE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            yield from process.stdout
        except GeneratorExit:
            process.kill()
            raise
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)


def read_examples(settings: Settings, split: str, skip: int = 0) -> Iterator[Example]:
    """`split` is "train", "dev" or "unlabelled"."""
    more = {"split": split, "epochs": settings.epochs, "words": settings.unlabelled_words}
    teachers = teachers_of(settings)
    if split == "unlabelled" and teachers and teachers[0].encoder != settings.encoder:
        more["teacher"] = str(teachers[0].work)
    for line in islice(run_typescript("main.ts", settings, **more), skip, None):
        record = json.loads(line)
        yield Example(
            document=record["document"],
            last=record["last"],
            links=record["links"],
            progress=record.get("progress", 0),
            text=text_of(record["pieces"], settings.device),
            teacher_text=text_of(record["teacherPieces"], settings.device) if "teacher" in more else None,
            gold=table(record["labels"], settings.device, len(Gold)),
            speakers=table(record["speakers"], settings.device),
        )


def table(values: list[int], device: str, *shape: int) -> Tensor:
    return torch.tensor(values, dtype=torch.long, device=device).view(-1, *shape)


def text_of(pieces: list[dict[str, list[int]]], device: str) -> Text:
    lengths = [len(piece["subwords"]) for piece in pieces]
    words: list[Tensor] = []
    passages = []
    for i, piece in enumerate(pieces):
        passages.append(table(piece["passages"], device, 2) + sum(len(earlier) for earlier in words))
        words.append(table(piece["words"], device, len(Word)))
        words[-1][:, [Word.FIRST, Word.LAST]] += sum(lengths[:i])
    return Text(
        subwords=torch.cat([table(piece["subwords"], device) for piece in pieces]),
        marks=torch.cat([table(piece["marks"], device) for piece in pieces]),
        words=torch.cat(words),
        passages=torch.cat(passages),
        lengths=lengths,
    )
