"""Cuts a student out of a teacher that has the same encoder."""

from copy import deepcopy
from dataclasses import replace
from itertools import islice

import torch
from torch import Tensor, nn

from .distil import word_loss
from .examples import Text, read_examples
from .model import Model
from .reader import reduced_precision
from .settings import Settings
from .transformer import Layer

LAYER_WINDOWS = 3
NEURON_WINDOWS = 24
RIDGE = 1e-3


@torch.no_grad()
def pruned(teacher: Model, settings: Settings) -> Model:
    student = deepcopy(teacher).eval()
    texts = [example.text for example in islice(read_examples(settings, "unlabelled"), NEURON_WINDOWS)]
    transformer = student.encoder.transformer
    shape = transformer.shape
    transformer.shape = replace(shape, layers=settings.layers or shape.layers, inner=settings.inner or shape.inner)
    drop_layers(student, transformer.shape.layers, texts[:LAYER_WINDOWS], settings.device)
    if settings.inner:
        for layer, activations in activations_of(student, texts, settings.device).items():
            narrow(layer, activations, settings.inner)
    return student


def drop_layers(model: Model, count: int, texts: list[Text], device: str) -> None:
    """One at a time, the layer whose loss changes the outputs least."""
    transformer = model.encoder.transformer
    with reduced_precision(device):
        wanted = [model.encoder(*text) for text in texts]

        def harm(layers: nn.ModuleList) -> float:
            transformer.layers = layers
            return sum(float(word_loss(model.encoder(*text), out)) for text, out in zip(texts, wanted, strict=True))

        while len(layers := list(transformer.layers)) > count:
            choices = [nn.ModuleList(layers[:i] + layers[i + 1 :]) for i in range(len(layers))]
            transformer.layers = min(choices, key=harm)


def activations_of(model: Model, texts: list[Text], device: str) -> dict[Layer, Tensor]:
    """What each layer's `down` reads: [subwords, inner]."""
    layers = [module for module in model.modules() if isinstance(module, Layer)]
    seen: dict[nn.Module, list[Tensor]] = {layer.down: [] for layer in layers}
    hooks = [down.register_forward_pre_hook(lambda module, args: seen[module].append(args[0][0])) for down in seen]
    with reduced_precision(device):
        for text in texts:
            model.encoder(*text)
    for hook in hooks:
        hook.remove()
    return {layer: torch.cat(seen[layer.down]).float() for layer in layers}


def narrow(layer: Layer, activations: Tensor, inner: int) -> None:
    """Keeps the neurons that move the output most, and refits `down` so that they stand in for the others."""
    kept = (activations.std(0) * layer.down.weight.norm(dim=0)).topk(inner).indices
    inputs = nn.functional.pad(activations[:, kept], (0, 1), value=1)  # [subwords, inner + 1]
    gram = inputs.T @ inputs
    ridge = RIDGE * gram.diag().mean() * torch.eye(inner + 1, device=gram.device)
    fitted = torch.linalg.solve(gram + ridge, inputs.T @ layer.down(activations))  # [inner + 1, width]
    layer.up.weight, layer.up.bias = nn.Parameter(layer.up.weight[kept]), nn.Parameter(layer.up.bias[kept])
    layer.down.weight, layer.down.bias = nn.Parameter(fitted[:-1].T.contiguous()), nn.Parameter(fitted[-1].clone())
