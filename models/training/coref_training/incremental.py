"""The incremental model (thesis §3.1.2). src/merge/papers/entity-list.ts runs it."""

import random

import torch
from torch import Tensor, nn

from .columns import Mention
from .encoder import VECTOR_WIDTH
from .gold import GoldDocument
from .losses import marginal_loss

WIDTH = 64
HIDDEN = 48
MAX_SIZE = 64


class Incremental(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Linear(VECTOR_WIDTH, WIDTH)
        self.own = nn.Linear(WIDTH, HIDDEN)
        self.other = nn.Linear(WIDTH, HIDDEN)
        self.pair = nn.Linear(WIDTH + 2, HIDDEN)
        self.output = nn.Linear(HIDDEN, 1)
        self.gateHidden = nn.Linear(2 * WIDTH, 16)
        self.gate = nn.Linear(16, 1)

    def forward(self, document: GoldDocument) -> Tensor:
        """The loss, with every earlier mention in its gold entity."""
        vectors = self.project(document.vectors)  # [N, WIDTH]
        count = len(vectors)
        earlier = torch.ones(count, count, dtype=torch.bool).tril(-1)
        same = earlier & (document.entities[:, None] == document.entities)
        rank = same.sum(1)
        previous = (same * torch.arange(count)).amax(1)

        # Row i is the entity's vector once mention i has joined it (equations 3.5 and 3.6).
        states = vectors
        for step in range(1, int(rank.max()) + 1):
            rows = (rank == step).nonzero()[:, 0]
            kept, added = states[previous[rows]], vectors[rows]
            alpha = self.gate(self.gateHidden(torch.cat([kept, added], 1)).relu()).sigmoid()
            states = states.index_copy(0, rows, alpha * kept + (1 - alpha) * added)

        superseded = same.cumsum(0) - same.long() > 0
        listed = earlier & ~superseded  # [N, N]: the latest mention of each entity so far
        i, j = listed.nonzero().T
        position = document.table[:, Mention.POSITION]
        extras = torch.stack([(position[i] - position[j]).log1p(), (rank[j] + 1).clamp(max=MAX_SIZE).log()], 1)
        hidden = (
            self.pair(torch.cat([vectors[i] * states[j], extras], 1)) + self.own(vectors)[i] + self.other(states)[j]
        )
        scores = torch.zeros(count, count).index_put((i, j), self.output(hidden.relu())[:, 0])
        return marginal_loss(scores, same, listed) / count


def train_incremental(documents: list[GoldDocument], epochs: int) -> Incremental:
    network = Incremental()
    optimizer = torch.optim.AdamW(network.parameters(), lr=4e-3)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, epochs * len(documents))
    for epoch in range(epochs):
        for document in random.Random(epoch).sample(documents, len(documents)):
            optimizer.zero_grad()
            network(document).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimizer.step()
            schedule.step()
    return network
