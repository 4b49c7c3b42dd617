"""From corpora to a model folder."""

import shutil

import torch

from .arguments import read_settings
from .batches import collate, grouped
from .export import export, export_unquantised
from .labels import label
from .merges import train_merges
from .model import Model
from .pretrained import load_pretrained
from .prune import NEURON_BATCHES, prune
from .restore import restored
from .settings import Settings
from .tables import gold_documents
from .train import train


def starting_model(settings: Settings) -> Model:
    """Also writes its tokenizer to the work folder."""
    if settings.start:
        shutil.copy(settings.start / "tokenizer.json", settings.work)
    model = (restored(settings.start) if settings.start else Model(load_pretrained(settings))).to(settings.device)
    if settings.start and (settings.layers or settings.inner):
        groups = grouped(gold_documents(settings, "plain", "train"), settings.step_words)
        some = groups[:: max(len(groups) // NEURON_BATCHES, 1)][: settings.steps]
        prune(model, [collate(group, settings.device) for group in some], settings)
    if settings.teachers:
        # A student learns to give its first teacher's vectors, which that teacher's scorers know how to read.
        teacher = restored(settings.teachers[0])
        model.antecedents.load_state_dict(teacher.antecedents.state_dict())
        model.speakers.load_state_dict(teacher.speakers.state_dict())
    if settings.frozen:
        model.encoder.transformer.freeze(settings.frozen)
    return model


def main() -> None:
    settings = read_settings()
    settings.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(settings.seed)
    # cuDNN's attention plans anew for each shape.
    torch.backends.cuda.enable_cudnn_sdp(False)
    if settings.label_only:
        label(settings)
        return
    model = starting_model(settings)
    train(model, settings)
    export(model, settings, settings.out)
    train_merges(model, settings, settings.out)
    export_unquantised(model, settings, settings.out)


main()
