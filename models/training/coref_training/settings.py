"""What a training run is told."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch

ROOT = Path(__file__).resolve().parents[3]


@dataclass(frozen=True)
class Settings:
    language: str
    encoder: str
    epochs: int
    # Of the encoder's top layer, on gold data.
    learning_rate: float = 1.5e-4
    # The merge scorer learns from the model as it is at this share of the run, before it has memorised the corpora.
    early: float = 0.27
    # The last weights are overconfident, so this much of the early ones is mixed in. Chosen on the dev sets.
    early_share: float = 0.3
    layers: int | None = None
    frozen: int = 0
    inner: int | None = None
    # A model folder whose weights stand in for the pretrained encoder's.
    start: Path | None = None
    # Recipes or model folders.
    teachers: Sequence[str] = ()
    unlabelled_words: int = 1_000_000
    # Orders the data. A student should read other text than its teachers learnt from.
    seed: int = 1
    parser: str = "en_core_web_md"
    corpora: Path = ROOT / ".data"
    own: Sequence[Path] = ()
    own_only: bool = False
    work: Path = ROOT / ".work"
    out: Path | None = None
    steps: int | None = None
    device: str = "cuda" if torch.cuda.is_available() else "cpu"


ENGLISH = "sentence-transformers/all-MiniLM-L12-v2"
GERMAN = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
GERMAN_PARSER = "de_core_news_md"
ENGLISH_STUDENT = Settings("en", ENGLISH, epochs=1, learning_rate=5e-5, early=0)
BASE_SIZE = Settings("en", "FacebookAI/roberta-base", epochs=5, learning_rate=7e-5, layers=10, frozen=4)
SHIPPED = {
    "en": replace(ENGLISH_STUDENT, teachers=("en-gold", "en-fast"), unlabelled_words=900_000, seed=2),
    "en-fast": replace(ENGLISH_STUDENT, teachers=("en-gold",), layers=6, inner=1024),
    "de": Settings("de", GERMAN, epochs=9, early=0.12, early_share=0, parser=GERMAN_PARSER),
}
# These only teach, so they are not exported.
TEACHERS = {
    "en-gold": Settings("en", ENGLISH, epochs=12),
    "en-base": BASE_SIZE,
    "de-base": replace(BASE_SIZE, language="de", encoder="FacebookAI/xlm-roberta-base", parser=GERMAN_PARSER),
}
RECIPES = SHIPPED | TEACHERS


def going_on_from(folder: Path) -> Settings:
    """A trained model is fine-tuned as gently as a student."""
    manifest = json.loads((folder / "manifest.json").read_text())
    return replace(ENGLISH_STUDENT, language=manifest["language"], encoder=manifest["encoder"], start=folder)


def teachers_of(student: Settings) -> list[Settings]:
    """A recipe is kept to, in a work folder beside the student's. A model folder teaches as it is."""
    shared = {name: getattr(student, name) for name in ("parser", "corpora", "own", "own_only", "steps", "device")}
    return [
        replace(RECIPES[name], work=student.work.parent / name, **shared)
        if name in RECIPES
        else replace(going_on_from(Path(name)), epochs=0, work=student.work / f"teacher-{i}", **shared)
        for i, name in enumerate(student.teachers)
    ]


def read_settings() -> Settings:
    def path(text: str) -> Path:
        return Path(text).resolve()

    def model_folder(text: str) -> Path:
        if not (path(text) / "manifest.json").exists():
            raise argparse.ArgumentTypeError(f"{text} is not a model folder")
        return path(text)

    def teacher(text: str) -> str:
        return text if text in RECIPES else str(model_folder(text))

    parser = argparse.ArgumentParser("coref_training", description="Train a model, or resume it, and export it.")
    parser.add_argument("recipe", choices=RECIPES, help="gives the defaults of the options")
    parser.add_argument("--encoder", help="a BERT or RoBERTa model on the Hugging Face hub")
    parser.add_argument("--start", type=model_folder, help="go on from this model: by default, one gentle epoch")
    parser.add_argument("--epochs", type=int, help="over the gold data; a finished run goes on if this is raised")
    parser.add_argument("--learning-rate", type=float, help="of the encoder's top layer, on the gold data")
    parser.add_argument("--early-share", type=float, help="how much of the early weights is mixed into the last")
    parser.add_argument("--layers", type=int, help="keep this many of the encoder's layers")
    parser.add_argument("--frozen", type=int, help="leave this many of the lowest layers as they are, to save time")
    parser.add_argument("--inner", type=int, help="a student's feed-forward width, if it has its teacher's encoder")
    parser.add_argument("--teachers", nargs="*", type=teacher, help="learn from these recipes or model folders first")
    parser.add_argument("--unlabelled-words", type=int, help="how much text the teachers label")
    parser.add_argument("--parser", help="a spaCy pipeline's name or folder, for LitBank's heads or DROC's phrases")
    parser.add_argument("--corpora", type=path, help="where the corpora are unpacked (default: .data)")
    parser.add_argument("--own", type=path, action="append", help="your own corpus: train/ and dev/ with CoNLL-U files")
    parser.add_argument("--own-only", action="store_true", help="leave out the recipe's corpora")
    parser.add_argument("--work", type=path, help="for checkpoints (default: .work/RECIPE)")
    parser.add_argument("--out", type=path, help="the model folder (default: models/RECIPE, and none for a teacher)")
    parser.add_argument("--steps", type=int, help="a trial: stop after this many steps, and train the merges briefly")
    parser.add_argument("--device", help="default: cuda if there is any, else cpu")
    given = {name: value for name, value in vars(parser.parse_args()).items() if value is not None}
    name = given.pop("recipe")
    places = {"work": ROOT / ".work" / name, "out": ROOT / "models" / name if name in SHIPPED else None}
    recipe = RECIPES[name]
    if "start" in given:
        recipe = replace(going_on_from(given["start"]), parser=recipe.parser)
        if recipe.language != RECIPES[name].language or {"encoder", "layers", "inner"} & given.keys():
            parser.error("--start needs a model of the recipe's language, and keeps its encoder as it is")
    settings = replace(recipe, **places | given)
    if settings.own_only and not settings.own:
        parser.error("--own-only needs --own")
    if (settings.own or settings.start) and not {"work", "out"} <= given.keys():
        parser.error("--own and --start need --work and --out, so that the shipped model and its checkpoints stay")
    teachers = teachers_of(settings)
    if any(teacher.language != settings.language or teacher.work == settings.work for teacher in teachers):
        parser.error("--teachers need the student's language, and other --work folders than the student's")
    if any(not teacher.start and list(teacher.teachers[:1]) != list(settings.teachers[:1]) for teacher in teachers[1:]):
        parser.error("--teachers are averaged, so the later ones must be students of the first")
    if settings.inner and (not teachers or teachers[0].encoder != settings.encoder):
        parser.error("--inner needs --teachers with the same encoder")
    return settings
