"""The trained encoder's vectors for gold mentions."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

import torch
from torch import Tensor

from .columns import Gold
from .examples import read_examples
from .model import Model
from .reader import reduced_precision
from .settings import Settings

WINDOWS = 300


class GoldDocument(NamedTuple):
    vectors: Tensor
    table: Tensor
    entities: Tensor
    kinds: Tensor


def gold_documents(model: Model, settings: Settings) -> Callable[[], list[GoldDocument]]:
    """Encodes them on the first call."""

    @cache
    def encode() -> list[GoldDocument]:
        parts: dict[str, list[GoldDocument]] = defaultdict(list)
        examples = (e for e in read_examples(replace(settings, epochs=1), "train") if e.links != "both-marked")
        for example in islice(examples, settings.steps or WINDOWS):
            with torch.no_grad(), reduced_precision(settings.device):
                out = model.eval().encoder(*example.text)
            marked = example.gold[:, Gold.ENTITY] >= 0
            columns = out.vectors.float(), out.mentions, example.gold[:, Gold.ENTITY], out.kinds.argmax(1)
            parts[example.document].append(GoldDocument(*(column[marked].cpu() for column in columns)))
        documents = [GoldDocument(*map(torch.cat, zip(*windows, strict=True))) for windows in parts.values()]
        return [document for document in documents if len(document.entities) > 1]

    return encode
