"""The optimisation loop, which resumes from its last checkpoint."""

import time
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from .model import Model, reduced_precision
from .settings import Settings

LAYER_DECAY = 0.93
WARM_UP = 0.05
CHECKPOINT_SECONDS = 180
REPORTS = 4

# From the share of the run that is done to the loss of one batch.
Step = Callable[[float], Tensor]


def make_optimizer(model: Model, settings: Settings) -> torch.optim.AdamW:
    transformer = model.encoder.transformer
    stack = [torch.nn.ModuleList([transformer.positions, transformer.norm]), *transformer.layers][::-1]
    top = settings.learning_rate
    rates = {p: top * LAYER_DECAY**depth for depth, part in enumerate(stack) for p in part.parameters()}
    groups: dict[float, list[Tensor]] = {}
    for parameter in model.parameters():
        if parameter.requires_grad:
            groups.setdefault(rates.get(parameter, settings.head_rate or top), []).append(parameter)
    peaks = [{"params": parameters, "peak": rate} for rate, parameters in groups.items()]
    return torch.optim.AdamW(peaks, betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def optimise(model: Model, settings: Settings, steps: Sequence[Step], report: Callable[[], str]) -> None:
    """A finished run only loads its weights. If it is given more steps, it goes on."""
    optimizer = make_optimizer(model, settings)
    checkpoint = settings.work / "checkpoint.pt"
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=settings.device)
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["done"]
    count = min(settings.steps or len(steps), len(steps))

    saved_at = time.monotonic()
    while done < count:
        progress = (done + 0.5) / count
        with reduced_precision(settings.device):
            loss = steps[done](progress)
        torch.autograd.backward(loss / settings.step_words)
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1, error_if_nonfinite=True, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        done += 1
        if done == count or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "done": done}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            print(f"step {done} of {count}", flush=True)
            saved_at = time.monotonic()
        if done == count or (not settings.steps and done * REPORTS // count > (done - 1) * REPORTS // count):
            print(f"step {done}, dev: {report()}", flush=True)
