"""The command line."""

import argparse
from dataclasses import replace
from pathlib import Path

from .recipes import RECIPES, going_on_from
from .settings import Settings, manifest_of


def path(text: str) -> Path:
    return Path(text).resolve()


def model_folder(text: str) -> Path:
    """A recipe's name stands for the folder that it makes."""
    folder = RECIPES[text].out if text in RECIPES else path(text)
    if not (folder / "manifest.json").exists():
        raise argparse.ArgumentTypeError(f"{folder} is not a model folder")
    return folder


def shares(text: str) -> dict[str, float]:
    return {name: float(share) for name, share in (part.split("=") for part in text.split(","))}


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("coref_training", description="Train a model, or resume it, and export it.")
    add = parser.add_argument
    add("recipe", choices=RECIPES, help="gives the defaults of the options")
    add("--encoder", help="a BERT or RoBERTa model on the Hugging Face hub")
    add("--start", type=model_folder, help="go on from this model: without --teachers, for one gentle epoch")
    add("--epochs", type=int, help="over the gold data; a finished run goes on if this is raised")
    add("--learning-rate", type=float, help="of the encoder's top layer")
    add("--head-rate", type=float, help="the learning rate of everything after the encoder")
    add("--shares", type=shares, help="how much of each corpus an epoch draws, as in litbank=0.5,gap=2")
    add("--step-words", type=int, help="the size of a batch; a GPU wants ten times the default")
    add("--layers", type=int, help="keep this many layers: a pretrained encoder's first, or a model's most needed")
    add("--inner", type=int, help="cut the feed-forward layers of the model that it starts from to this width")
    add("--frozen", type=int, help="leave this many of the lowest layers as they are, to save time")
    add("--teachers", nargs="*", type=model_folder, help="learn from the labels of these models too")
    add("--unlabelled-words", type=int, help="how many tokens of text the teachers label")
    add("--passes", type=int, help="how often the student reads that text")
    add("--label-only", action="store_true", help="store the teachers' labels, and stop")
    add("--parser", help="a spaCy pipeline's name or folder, for LitBank's heads or DROC's phrases")
    add("--english-parser", help="the same for LitBank, where a German recipe reads it")
    add("--corpora", type=path, help="where the corpora are unpacked (default: .data)")
    add("--own", type=path, action="append", help="your own corpus: train/ and dev/ with CoNLL-U files")
    add("--own-only", action="store_true", help="leave out the recipe's corpora")
    add("--work", type=path, help="for checkpoints (default: .work/RECIPE)")
    add("--out", type=path, help="the model folder (default: models/RECIPE)")
    add("--steps", type=int, help="a trial: so many steps, few labels, and the merges trained briefly")
    add("--device", help="default: cuda if there is any, else cpu")
    return parser


def read_settings() -> Settings:
    parser = make_parser()
    given = {name: value for name, value in vars(parser.parse_args()).items() if value is not None}
    recipe = RECIPES[given.pop("recipe")]
    if "start" in given:
        recipe = going_on_from(given["start"], recipe, bool(given.get("teachers")))
    settings = replace(recipe, **given)
    if settings.own_only and not settings.own:
        parser.error("--own-only needs --own")
    if given.keys() & {"own", "start", "steps"} and not {"work", "out"} <= given.keys():
        parser.error("--own, --start and --steps need --work and --out, so that the shipped model stays")
    if "encoder" in given and settings.start:
        parser.error(f"--encoder cannot replace the encoder of {settings.start}")
    if settings.inner and not settings.start:
        parser.error("--inner needs --start")
    if settings.label_only and not settings.teachers:
        parser.error("--label-only needs --teachers")
    for folder in [*settings.teachers, *filter(None, [settings.start])]:
        if not (folder / "manifest.json").exists():
            parser.error(f"this recipe needs {folder}: train that first")
        if manifest_of(folder)["language"] != settings.language:
            parser.error(f"{folder} is for another language than the recipe")
    if len({manifest_of(folder)["sha256"]["tokenizer.json"] for folder in settings.teachers}) > 1:
        parser.error("--teachers are averaged, so they need the same tokenizer")
    return settings
