"""What a training run is told."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import torch

ROOT = Path(__file__).resolve().parents[3]

DEFAULTS = {
    "en": {"encoder": "sentence-transformers/all-MiniLM-L12-v2", "parser": "en_core_web_md", "epochs": 12},
    "de": {
        "encoder": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "parser": "de_core_news_md",
        "epochs": 4,
    },
}


@dataclass(frozen=True)
class Settings:
    language: str
    encoder: str
    parser: str
    epochs: int
    corpora: Path
    work: Path
    out: Path
    layers: int | None
    steps: int | None
    learning_rate: float
    device: str


def read_settings() -> Settings:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser("coref_training", description="Train a model, or resume it, and export it.")
    parser.add_argument("language", choices=DEFAULTS)
    parser.add_argument("--encoder", help="a BERT-type model on the Hugging Face hub")
    parser.add_argument("--parser", help="a spaCy pipeline's name or folder, for head words")
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--corpora", type=path, default=ROOT / ".data", help="where the corpora are unpacked")
    parser.add_argument("--work", type=path, help="for checkpoints (default: .work/LANGUAGE)")
    parser.add_argument("--out", type=path, help="the model folder (default: models/LANGUAGE)")
    parser.add_argument("--layers", type=int, help="keep only the encoder's first layers")
    parser.add_argument("--steps", type=int, help="a trial: stop after this many steps, and train the merges briefly")
    parser.add_argument("--learning-rate", type=float, default=1.5e-4, help="of the encoder's top layer")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    given = vars(parser.parse_args())
    language = given["language"]
    defaults = DEFAULTS[language] | {"work": ROOT / ".work" / language, "out": ROOT / "models" / language}
    given.update({name: value for name, value in defaults.items() if given[name] is None})
    return Settings(**given)
