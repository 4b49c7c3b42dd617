"""The columns of the tables that the graphs read and write. A manifest names them, and the product checks it."""

from enum import IntEnum
from math import prod

LABELS = ("none", "person", "place", "organization", "vehicle", "other")
KINDS = ("name", "noun", "pronoun")
PRONOUN_GROUPS = ("none", "i", "you", "he", "she", "it", "we", "they", "other")
# What a subword's mark tells, from its lowest bits up, and how many values each has.
MARKS = {"case": 4, "quote": 2, "paragraph": 2}
LABEL_COUNT, KIND_COUNT, PRONOUN_GROUP_COUNT = len(LABELS), len(KINDS), len(PRONOUN_GROUPS)
MARK_COUNT = prod(MARKS.values())


class Word(IntEnum):
    FIRST = 0
    LAST = 1
    POSITION = 2
    SENTENCE = 3
    HASH = 4
    PRONOUN = 5
    TURN = 6
    SPEAKER = 7


class Mention(IntEnum):
    """Positions count the document's tokens. BEFORE and FURTHER hash the two words before the head, or are 0."""

    POSITION = 0
    START = 1
    END = 2
    SENTENCE = 3
    HASH = 4
    SPAN_HASH = 5
    BEFORE = 6
    FURTHER = 7
    PRONOUN = 8
    TURN = 9
    SPEAKER = 10


class Passage(IntEnum):
    START = 0
    END = 1
    TURN = 2


class Gold(IntEnum):
    """-1 is unknown, or for ENTITY, not marked as a mention."""

    ALLOWED_LABELS = 0
    KIND = 1
    START = 2
    END = 3
    ENTITY = 4
