"""The optimisation loop of every stage, which resumes from its last checkpoint."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import torch
from torch import Tensor

from .examples import Example, read_examples
from .model import Model
from .reader import report
from .settings import Settings

STEP_SUBWORDS = 420
LAYER_DECAY = 0.93
WARM_UP = 0.05
CHECKPOINT_SECONDS = 240
DEV_WINDOWS = 48


@dataclass(frozen=True)
class Stage:
    name: str
    # In epochs or words. A finished stage goes on if this is raised.
    length: int
    # Leaves out the given number of examples.
    examples: Callable[[int], Iterator[Example]]
    loss: Callable[[Example], Tensor]
    encoder_rate: float
    head_rate: float
    dropout: bool


def make_optimizer(model: Model, stage: Stage) -> torch.optim.AdamW:
    transformer = model.encoder.transformer
    stack = [torch.nn.ModuleList([transformer.positions, transformer.norm]), *transformer.layers][::-1]
    rates = {p: stage.encoder_rate * LAYER_DECAY**depth for depth, part in enumerate(stack) for p in part.parameters()}
    groups: dict[float, list[Tensor]] = {}
    for parameter in model.parameters():
        if parameter.requires_grad:
            groups.setdefault(rates.get(parameter, stage.head_rate), []).append(parameter)
    peaks = [{"params": parameters, "peak": rate} for rate, parameters in groups.items()]
    return torch.optim.AdamW(peaks, betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def optimise(model: Model, settings: Settings, stage: Stage) -> Iterator[float]:
    """Yields the share of the stage that is done, after each step."""
    optimizer = make_optimizer(model, stage)
    checkpoint = settings.work / f"{stage.name}.pt"
    seen = steps = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=settings.device)
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        seen, steps = state["seen"], state["steps"]
        if state["finished"] >= stage.length or (settings.steps is not None and steps >= settings.steps):
            return
    dev = list(islice(read_examples(settings, "dev"), settings.steps or DEV_WINDOWS))

    def save(progress: float, finished: int = 0) -> None:
        state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "seen": seen, "steps": steps}
        torch.save(state | {"finished": finished}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        print(f"{stage.name} {progress:.1%}, step {steps}, dev: {report(model, dev, settings.device)}", flush=True)

    saved_at, subwords, progress = time.monotonic(), 0, 1.0
    for example in stage.examples(seen):
        model.train(stage.dropout)
        torch.autograd.backward(stage.loss(example) / STEP_SUBWORDS)
        seen, subwords, progress = seen + 1, subwords + len(example.text.subwords), example.progress
        if subwords < STEP_SUBWORDS:
            continue
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        steps, subwords = steps + 1, 0
        yield progress
        if steps == settings.steps:
            return save(progress)
        if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            save(progress)
            saved_at = time.monotonic()
    save(progress, finished=stage.length)
