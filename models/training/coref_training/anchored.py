"""The scorer of the `anchored` merge. src/merge/anchored/candidates.ts makes its features."""

import json

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from .examples import run_typescript
from .losses import marginal_loss
from .settings import Settings

HIDDEN = 16
STEPS = 1500
BATCH = 256


class Scorer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.direct = nn.Linear(width, 1)
        self.hidden = nn.Linear(width, HIDDEN)
        self.output = nn.Linear(HIDDEN, 1)

    def forward(self, features: Tensor) -> Tensor:
        scores: Tensor = self.direct(features) + self.output(self.hidden(features).relu())
        return scores[..., 0]


def train_anchored(settings: Settings) -> Scorer:
    choices = [json.loads(line) for line in run_typescript("anchored.ts", settings, split="train")]
    features = pad_sequence([torch.tensor(choice["features"]).float() for choice in choices], batch_first=True)
    right = pad_sequence([torch.tensor(choice["right"]) for choice in choices], batch_first=True)
    offered = pad_sequence([torch.ones(len(choice["right"]), dtype=torch.bool) for choice in choices], batch_first=True)

    scorer = Scorer(features.shape[2])
    optimizer = torch.optim.AdamW(scorer.parameters(), lr=0.02, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, STEPS)
    for _ in range(STEPS):
        rows = torch.randint(len(choices), (BATCH,))
        optimizer.zero_grad()
        torch.autograd.backward(marginal_loss(scorer(features[rows]), right[rows], offered[rows]) / BATCH)
        optimizer.step()
        schedule.step()
    loss = marginal_loss(scorer(features).detach(), right, offered) / len(choices)
    print(f"anchored: {len(choices)} choices, training loss {loss:.3f}", flush=True)
    return scorer
