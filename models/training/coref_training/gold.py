"""The trained encoder's vectors for gold mentions."""

import random
from copy import deepcopy
from typing import NamedTuple

import torch
from torch import Tensor

from .batches import collate
from .columns import Gold
from .integer import for_inference
from .model import Model, reduced_precision
from .settings import Settings
from .tables import gold_documents

DOCUMENTS = 70
LONGEST = 2500
BOTH_MARKED = 2


class GoldDocument(NamedTuple):
    vectors: Tensor
    table: Tensor
    entities: Tensor
    kinds: Tensor


@torch.no_grad()
def encoded_gold(model: Model, settings: Settings) -> list[GoldDocument]:
    documents = gold_documents(settings, "merges", "train", longest=LONGEST)
    documents = [document for document in documents if document.links[0] != BOTH_MARKED]
    random.Random(0).shuffle(documents)
    reader, encoded = for_inference(deepcopy(model), settings.device), []
    for document in documents[: min(settings.steps or DOCUMENTS, DOCUMENTS)]:
        batch = collate([document], settings.device)
        with reduced_precision(settings.device):
            out = reader.encode(batch)
        entities = batch.gold[:, Gold.ENTITY]
        columns = out.vectors, out.mentions, entities, out.kinds.argmax(1)
        encoded.append(GoldDocument(*(column[entities >= 0].cpu() for column in columns)))
    return [document for document in encoded if len(document.entities) > 1]
