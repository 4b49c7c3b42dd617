"""From corpora to a model folder."""

import shutil

import torch

from .distil import distil
from .export import export, export_unquantised
from .merges import train_merges
from .model import Model
from .pretrained import load_pretrained
from .prune import pruned
from .restore import restored
from .settings import Settings, read_settings, teachers_of
from .train import blend_with_early, train


def trained(settings: Settings) -> Model:
    """Each stage resumes from its checkpoint, so a finished one only loads."""
    taught_by = teachers_of(settings)
    teachers = [trained(teacher) for teacher in taught_by]
    settings.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    if teachers and taught_by[0].encoder == settings.encoder and not settings.start:
        shutil.copy(taught_by[0].work / "tokenizer.json", settings.work)
        model = pruned(teachers[0], settings)
    else:
        model = restored(settings.start, settings) if settings.start else Model(load_pretrained(settings))
    model.to(settings.device)
    if settings.frozen:
        model.encoder.transformer.freeze(settings.frozen)
    if teachers:
        distil(model, teachers, settings)
    if settings.epochs:
        train(model, settings)
        blend_with_early(model, settings)
    return model


def main() -> None:
    settings = read_settings()
    model = trained(settings)
    if settings.out:
        export(model, settings, settings.out)
        train_merges(model, settings, settings.out)
        export_unquantised(model, settings, settings.out)


main()
