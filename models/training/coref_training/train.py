"""The training loop, which resumes from its last checkpoint."""

import time
from collections import Counter
from dataclasses import replace
from itertools import islice

import torch

from .examples import Example, read_examples
from .losses import Mentions, Outcome, run_window
from .model import Model
from .settings import Settings

STEP_SUBWORDS = 420
HEAD_LEARNING_RATE = 7e-4
LAYER_DECAY = 0.93
WARM_UP = 0.05
MASKED_SUBWORDS = 0.02
CHECKPOINT_SECONDS = 240
DEV_WINDOWS = 48
# The merge scorer learns from the model as it is at this share of the run, before it has memorised the corpora.
EARLY = 0.27
# The last weights are overconfident, and this much of those early ones is mixed in. Chosen on the English dev sets.
EARLY_SHARE = 0.3


def reduced_precision(device: str) -> torch.autocast:
    """Without native instructions, bfloat16 is slower than float32."""
    return torch.autocast(device, torch.bfloat16, enabled=device != "cpu" or torch.cpu._is_avx512_bf16_supported())


class Reader:
    """Runs the windows of interleaved documents, each after its document's earlier mentions."""

    def __init__(self, model: Model, device: str) -> None:
        self.model = model
        self.device = device
        self.rings: dict[str, Mentions] = {}

    def run(self, example: Example) -> Outcome:
        with reduced_precision(self.device):
            outcome = run_window(self.model, example, self.rings.pop(example.document, None))
        if not example.last:
            self.rings[example.document] = outcome.ring
        return outcome


def make_optimizer(model: Model, learning_rate: float) -> torch.optim.AdamW:
    transformer = model.encoder.transformer
    stack = [torch.nn.ModuleList([transformer.positions, transformer.norm]), *transformer.layers]
    rates = {p: learning_rate * LAYER_DECAY**depth for depth, part in enumerate(stack[::-1]) for p in part.parameters()}
    groups: dict[float, list[torch.Tensor]] = {}
    for parameter in model.parameters():
        if parameter.requires_grad:
            groups.setdefault(rates.get(parameter, HEAD_LEARNING_RATE), []).append(parameter)
    peaks = [{"params": parameters, "peak": rate} for rate, parameters in groups.items()]
    return torch.optim.AdamW(peaks, betas=(0.9, 0.98), weight_decay=0.02, fused=True)


def report(model: Model, examples: list[Example], device: str) -> str:
    """Losses per gold mention, and how often a gold mention's or a quote's best link is right."""
    reader = Reader(model.eval(), device)
    losses: dict[str, float] = {}
    counts: Counter[str] = Counter()
    with torch.no_grad():
        for outcome in map(reader.run, examples):
            counts.update(outcome.counts)
            losses |= {name: losses.get(name, 0) + float(loss) for name, loss in outcome.losses.items()}
    model.train()
    figures = {name: loss / counts["mentions"] for name, loss in losses.items()}
    figures["links right"] = counts["links right"] / counts["mentions"]
    figures["speakers right"] = counts["speakers right"] / max(counts["quotes"], 1)
    return ", ".join(f"{name} {value:.3f}" for name, value in figures.items())


def train(model: Model, settings: Settings, unknown_subword: int) -> None:
    optimizer = make_optimizer(model, settings.learning_rate)
    checkpoint = settings.work / "checkpoint.pt"
    early = settings.work / "early.pt"
    seen = steps = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=settings.device)
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        seen, steps = state["seen"], state["steps"]
        if state.get("finished"):
            return
    if settings.steps is not None and steps >= settings.steps:
        return
    dev = list(islice(read_examples(settings, "dev"), DEV_WINDOWS))

    def save(progress: float, finished: bool = False) -> None:
        state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "seen": seen, "steps": steps}
        torch.save(state | {"finished": finished}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        if progress >= EARLY and not early.exists():
            torch.save({"model": state["model"]}, early)
        print(f"{progress:.1%}, step {steps}, dev: {report(model, dev, settings.device)}", flush=True)

    reader = Reader(model.train(), settings.device)
    saved_at, subwords, progress = time.monotonic(), 0, 1.0
    for example in read_examples(settings, "train", skip=seen):
        masked = torch.rand(len(example.subwords), device=settings.device) < MASKED_SUBWORDS
        outcome = reader.run(replace(example, subwords=example.subwords.masked_fill(masked, unknown_subword)))
        torch.autograd.backward(outcome.total() / STEP_SUBWORDS)
        seen, subwords, progress = seen + 1, subwords + len(example.subwords), example.progress
        if subwords < STEP_SUBWORDS:
            continue
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        steps, subwords = steps + 1, 0
        if steps == settings.steps:
            break
        if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            save(progress)
            saved_at = time.monotonic()
    save(progress, finished=steps != settings.steps)


def blend_with_early(model: Model, settings: Settings) -> None:
    if (path := settings.work / "early.pt").exists():
        early = torch.load(path, map_location=settings.device)["model"]
        model.load_state_dict({name: last.lerp(early[name], EARLY_SHARE) for name, last in model.state_dict().items()})
