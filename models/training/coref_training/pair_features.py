"""What the fine scorer knows of two mentions besides their vectors."""

import torch
from torch import Tensor, nn

from .buckets import BUCKET_COUNT, bucket
from .columns import PRONOUN_GROUP_COUNT, Mention

FEATURE_WIDTH = 64
PERSONS = 4
TURN_RELATIONS = 16
SIZES = [
    BUCKET_COUNT * 2,
    8 * 2,
    16 * 4,
    3 * 2,
    3,
    PRONOUN_GROUP_COUNT**2,
    TURN_RELATIONS * PERSONS**2,
    3 * PERSONS**2,
]


class PairFeatures(nn.Module):
    persons: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.tables = nn.ModuleList(nn.Embedding(size, FEATURE_WIDTH) for size in SIZES)
        for table in self.tables.parameters():
            nn.init.normal_(table, std=0.5)
        # By pronoun group: "I", "you" and "we" against everything else.
        self.register_buffer("persons", torch.tensor([0, 1, 2, 0, 0, 0, 3, 0, 0]), persistent=False)

    def forward(self, mentions: Tensor, antecedents: Tensor) -> Tensor:
        """[N, 1, columns] and [N, K, columns] to [N, K, FEATURE_WIDTH]."""
        a = dict(zip(Mention, mentions.unbind(2), strict=True))
        b = dict(zip(Mention, antecedents.unbind(2), strict=True))

        def same(ours: Mention, theirs: Mention | None = None) -> Tensor:
            return a[ours] == b[ours if theirs is None else theirs]

        def agreement(column: Mention) -> Tensor:
            """0 where either lacks a value, 1 where they differ, 2 where they agree."""
            return ((a[column] > 0) & (b[column] > 0)).long() * (1 + same(column).long())

        def within(inner: dict[Mention, Tensor], outer: dict[Mention, Tensor]) -> Tensor:
            head = inner[Mention.POSITION]
            return ((outer[Mention.START] <= head) & (head <= outer[Mention.END])).long()

        pronoun, their_pronoun = (a[Mention.PRONOUN] > 0).long(), (b[Mention.PRONOUN] > 0).long()
        strings = (
            same(Mention.HASH).long()
            + 2 * same(Mention.SPAN_HASH).long()
            + 4 * (same(Mention.HASH, Mention.BEFORE) | same(Mention.HASH, Mention.FURTHER)).long()
            + 8 * (same(Mention.BEFORE, Mention.HASH) | same(Mention.FURTHER, Mention.HASH)).long()
        )
        turns = (a[Mention.TURN] - b[Mention.TURN]).clamp(min=0)
        turn_relation = torch.where(turns < 8, turns, 6 + turns % 2) * 2 + a[Mention.TURN] % 2
        persons = self.persons[a[Mention.PRONOUN]] * PERSONS + self.persons[b[Mention.PRONOUN]]
        categories = [
            bucket(a[Mention.POSITION] - b[Mention.POSITION]) * 2 + pronoun,
            (a[Mention.SENTENCE] - b[Mention.SENTENCE]).clamp(0, 7) * 2 + pronoun,
            strings * 4 + pronoun * 2 + their_pronoun,
            agreement(Mention.BEFORE) * 2 + same(Mention.HASH).long(),
            (within(a, b) + 2 * within(b, a)).clamp(max=2),
            a[Mention.PRONOUN] * PRONOUN_GROUP_COUNT + b[Mention.PRONOUN],
            turn_relation * PERSONS**2 + persons,
            agreement(Mention.SPEAKER) * PERSONS**2 + persons,
        ]
        embedded: list[Tensor] = [table(category) for table, category in zip(self.tables, categories, strict=True)]
        return sum(embedded[1:], embedded[0])
