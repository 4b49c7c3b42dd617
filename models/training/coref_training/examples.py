"""Labelled windows, which the TypeScript in ../prepare makes with the product's own text stages."""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor

from .columns import Gold, Word
from .settings import Settings

PREPARE = Path(__file__).parent.parent / "prepare"


@dataclass(frozen=True)
class Example:
    """A window's pieces, end to end."""

    document: str
    last: bool
    links: str
    progress: float
    lengths: list[int]
    subwords: Tensor
    marks: Tensor
    words: Tensor
    passages: Tensor
    gold: Tensor
    speakers: Tensor


def run_typescript(script: str, settings: Settings, **more: object) -> Iterator[str]:
    """The lines that a script in ../prepare prints."""
    request = {
        "language": settings.language,
        "corpora": str(settings.corpora),
        "work": str(settings.work),
        "python": sys.executable,
        "parser": settings.parser,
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
    for line in islice(run_typescript("main.ts", settings, split=split, epochs=settings.epochs), skip, None):
        yield parse_example(line, settings.device)


def parse_example(line: str, device: str) -> Example:
    record = json.loads(line)
    pieces = record["pieces"]

    def table(values: list[int], *shape: int) -> Tensor:
        return torch.tensor(values, dtype=torch.long, device=device).view(-1, *shape)

    lengths = [len(piece["subwords"]) for piece in pieces]
    words: list[Tensor] = []
    passages = []
    for i, piece in enumerate(pieces):
        passages.append(table(piece["passages"], 2) + sum(len(earlier) for earlier in words))
        words.append(table(piece["words"], len(Word)))
        words[-1][:, [Word.FIRST, Word.LAST]] += sum(lengths[:i])
    return Example(
        document=record["document"],
        last=record["last"],
        links=record["links"],
        progress=record.get("progress", 0),
        lengths=lengths,
        subwords=torch.cat([table(piece["subwords"]) for piece in pieces]),
        marks=torch.cat([table(piece["marks"]) for piece in pieces]),
        words=torch.cat(words),
        passages=torch.cat(passages),
        gold=table(record["labels"], len(Gold)),
        speakers=table(record["speakers"]),
    )
