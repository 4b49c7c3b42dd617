"""From corpora to a model folder."""

import torch

from .distil import distil
from .export import export, export_unquantised
from .merges import train_merges
from .model import Model
from .pretrained import load_pretrained
from .prune import pruned
from .settings import Settings, read_settings, teacher_of
from .train import blend_with_early, train


def trained(settings: Settings) -> Model:
    """Each stage resumes from its checkpoint, so a finished one only loads."""
    taught_by = teacher_of(settings)
    teacher = taught_by and trained(taught_by)
    settings.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    transformer, unknown = load_pretrained(settings)
    model = Model(transformer).to(settings.device)
    if taught_by and teacher:
        if taught_by.encoder == settings.encoder:
            model = pruned(teacher, settings)
        distil(model, teacher, settings)
    train(model, settings, unknown)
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
