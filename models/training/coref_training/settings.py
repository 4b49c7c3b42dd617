"""What a training run is told."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

ROOT = Path(__file__).resolve().parents[3]
MODELS = ROOT / "models"


def manifest_of(folder: Path) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads((folder / "manifest.json").read_text())
    return manifest


@dataclass(frozen=True)
class Settings:
    language: str
    encoder: str
    # Over the gold data. Each draws this share of each corpus's documents, and so many generated passages.
    epochs: int
    shares: Mapping[str, float]
    generated: int = 0
    # Of the encoder's top layer, and of everything after the encoder if that differs.
    learning_rate: float = 8e-5
    head_rate: float | None = 5e-4
    step_words: int = 1150
    # How much the encoder reads at once. Attention is a third of a small model's time, so a student reads less.
    piece_subwords: int = 224
    layers: int | None = None
    frozen: int = 0
    inner: int | None = None
    # A model folder whose weights stand in for the pretrained encoder's.
    start: Path | None = None
    # Model folders, how much text they label, and how often the student reads it.
    teachers: Sequence[Path] = ()
    unlabelled_words: int = 5_000_000
    passes: int = 1
    label_only: bool = False
    seed: int = 1
    parser: str = "en_core_web_md"
    english_parser: str = "en_core_web_md"
    corpora: Path = ROOT / ".data"
    own: Sequence[Path] = ()
    own_only: bool = False
    work: Path = ROOT / ".work"
    out: Path = ROOT / ".work" / "model"
    steps: int | None = None
    device: str = "cuda" if torch.cuda.is_available() else "cpu"

    @property
    def label_store(self) -> Path:
        """Beside the work folders, and the same for all students of the same teachers. A trial has its own."""
        weights = [manifest_of(teacher)["sha256"]["encoder.weights"] for teacher in self.teachers]
        name = hashlib.sha256("".join(weights).encode()).hexdigest()[:12]
        return (self.work if self.steps else self.work.parent) / "labels" / name
