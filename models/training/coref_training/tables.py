"""Documents as integer tables, which the TypeScript in ../prepare makes with the product's own text stages."""

import json
import subprocess
import sys
from dataclasses import dataclass, fields
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .columns import Word
from .settings import Settings

PREPARE = Path(__file__).parent.parent / "prepare"
Table = NDArray[np.int32]


@dataclass(frozen=True)
class Document:
    links: Table  # [1]: how many of a pair's mentions must be marked for its link to be known
    lengths: Table  # the subwords of each piece
    counts: Table  # the words of each piece
    subwords: Table
    marks: Table
    words: Table  # [words x len(Word)]
    passages: Table  # [passages x 2]: the positions of the first and the last word
    speakers: Table  # each passage's entity, or -1
    gold: Table  # [words x len(Gold)]

    def __len__(self) -> int:
        return len(self.words) // len(Word)


def read_documents(path: Path) -> list[Document]:
    data, at, documents, count = np.fromfile(path, np.int32), 0, [], len(fields(Document))
    while at < len(data):
        ends = at + count + np.cumsum([0, *data[at : at + count]])
        documents.append(Document(*(data[start:end] for start, end in pairwise(ends))))
        at = int(ends[-1])
    return documents


def prepare(settings: Settings, job: dict[str, object], **overrides: object) -> None:
    """Runs one of the jobs of ../prepare/main.ts."""
    own = dict.fromkeys(map(str, settings.own), 1.0)
    request = {
        "job": job,
        "language": settings.language,
        "tokenizer": settings.work / "tokenizer.json",
        "readsParagraphs": True,
        "pieceSubwords": settings.piece_subwords,
        "corpora": settings.corpora,
        "shares": own if settings.own_only else own | dict(settings.shares),
        "generated": 0 if settings.own_only else settings.generated,
        "longest": settings.step_words,
        "python": sys.executable,
        "parsers": {"en": settings.english_parser, settings.language: settings.parser},
        "trees": settings.work.parent / "trees",
        "seed": settings.seed,
    }
    text = json.dumps(request | overrides, default=str)
    subprocess.run(["node", "--import", "tsx", "main.ts"], input=text, text=True, cwd=PREPARE, check=True)


def gold_documents(settings: Settings, name: str, split: str, epochs: int = 0, **overrides: object) -> list[Document]:
    """Varied for each epoch, or with no epochs, once and as they are. The work folder keeps them under `name`."""
    path = settings.work / "tables" / f"{name}.bin"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        prepare(settings, {"type": "gold", "split": split, "epochs": epochs, "out": path}, **overrides)
    return read_documents(path)
