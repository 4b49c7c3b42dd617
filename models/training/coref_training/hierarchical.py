"""The second paper's merge weights: the linker, tuned on the gold entities of documents cut in two."""

import random
from copy import deepcopy

import torch
from torch import Tensor

from .gold import GoldDocument
from .losses import marginal_loss
from .model import Model


def summaries(part: GoldDocument) -> tuple[Tensor, Tensor, Tensor]:
    """Each entity's mean vector and the row of its most telling mention, as src/merge/papers/hierarchical.ts has it."""
    members = part.entities.unique()[:, None] == part.entities  # [E, N]
    telling = torch.where(members, part.kinds, 9).argmin(1)  # the first name, else noun, else pronoun
    order = telling.argsort()
    means = members / members.sum(1, keepdim=True) @ part.vectors
    return means[order], part.table[telling[order]], part.entities[telling[order]]


def train_merger(model: Model, documents: list[GoldDocument], epochs: int) -> Model:
    tuned = deepcopy(model).cpu().train()
    optimizer = torch.optim.AdamW(tuned.antecedents.parameters(), lr=3e-4)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, epochs * len(documents))
    chance = random.Random(0)
    for document in [document for _ in range(epochs) for document in chance.sample(documents, len(documents))]:
        cut = max(1, int(len(document.entities) * chance.uniform(0.25, 0.75)))
        left, right = (summaries(GoldDocument(*(c[half] for c in document))) for half in (slice(cut), slice(cut, None)))
        vectors, table, entities = map(torch.cat, zip(left, right, strict=True))
        coarse, kept, fine = tuned.antecedents(vectors, table, torch.arange(len(left[0]), len(vectors)))
        same = right[2][:, None] == entities
        known = torch.ones_like(same)
        loss = marginal_loss(fine, same.gather(1, kept), known.gather(1, kept)) + 0.3 * marginal_loss(
            coarse, same, known
        )
        optimizer.zero_grad()
        torch.autograd.backward(loss / len(same))
        optimizer.step()
        schedule.step()
    return tuned
