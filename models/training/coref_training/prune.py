"""Makes a trained model smaller."""

from dataclasses import replace

import torch
from torch import Tensor, nn

from .batches import Batch
from .model import Model
from .settings import Settings
from .transformer import Layer

# How many batches choose the layers, and how many the neurons.
LAYER_BATCHES = 2
NEURON_BATCHES = 12
RIDGE = 1e-3


@torch.no_grad()
def prune(model: Model, batches: list[Batch], settings: Settings) -> None:
    transformer = model.eval().encoder.transformer
    shape = transformer.shape
    layers, inner = min(settings.layers or shape.layers, shape.layers), min(settings.inner or shape.inner, shape.inner)
    transformer.shape = replace(shape, layers=layers, inner=inner)
    if layers < shape.layers:
        drop_layers(model, layers, batches[:LAYER_BATCHES])
    if inner < shape.inner:
        for layer, activations in activations_of(model, batches[:NEURON_BATCHES]).items():
            narrow(layer, activations, inner)


def drop_layers(model: Model, count: int, batches: list[Batch]) -> None:
    """One at a time, the layer whose loss changes the words' vectors least."""
    transformer = model.encoder.transformer
    wanted = [model.encode(batch).vectors for batch in batches]

    def harm(layers: nn.ModuleList) -> float:
        transformer.layers = layers
        pairs = zip(batches, wanted, strict=True)
        return sum(float((model.encode(batch).vectors - vectors).square().sum()) for batch, vectors in pairs)

    while len(layers := list(transformer.layers)) > count:
        choices = [nn.ModuleList(layers[:i] + layers[i + 1 :]) for i in range(len(layers))]
        transformer.layers = min(choices, key=harm)


def activations_of(model: Model, batches: list[Batch]) -> dict[Layer, Tensor]:
    """What each layer's `down` reads: [subwords, inner]."""
    layers = [module for module in model.modules() if isinstance(module, Layer)]
    seen: dict[nn.Module, list[Tensor]] = {layer.down: [] for layer in layers}
    hooks = [down.register_forward_pre_hook(lambda module, args: seen[module].append(args[0][0])) for down in seen]
    for batch in batches:
        model.encode(batch)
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
