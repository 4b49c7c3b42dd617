"""From corpora to a model folder."""

from pathlib import Path

import torch
from huggingface_hub import snapshot_download

from .export import export
from .merges import train_merges
from .model import Model
from .settings import read_settings
from .train import blend_with_early, train
from .transformer import load_pretrained
from .vocabulary import trim_tokenizer


def main() -> None:
    settings = read_settings()
    settings.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    files = ["config.json", "model.safetensors", "tokenizer.json"]
    pretrained = Path(snapshot_download(settings.encoder, allow_patterns=files))
    kept, unknown = trim_tokenizer(pretrained, settings)
    model = Model(load_pretrained(pretrained, kept, settings.layers)).to(settings.device)
    train(model, settings, unknown)
    blend_with_early(model, settings)
    export(model, settings)
    train_merges(model, settings)


main()
