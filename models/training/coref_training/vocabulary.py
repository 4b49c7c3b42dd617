"""Trims a pretrained tokenizer to one language."""

import json
import re
from pathlib import Path

from .settings import Settings

# Latin letters, digits, punctuation, currency signs and the mark that opens a word in SentencePiece.
USEFUL = re.compile(r"[\x20-\u024f\u2010-\u20bf\u2581]+")


def trim_tokenizer(pretrained: Path, settings: Settings) -> tuple[list[int], int]:
    """Writes tokenizer.json to the work folder. Returns the old ids of the kept subwords and the new unknown id."""
    tokenizer = json.loads((pretrained / "tokenizer.json").read_text())
    model = tokenizer["model"]
    kept = {text: old for text, old in model["vocab"].items() if USEFUL.fullmatch(text) and "[unused" not in text}
    ids = {text: new for new, text in enumerate(kept)}
    model["vocab"] = ids
    for special in tokenizer["post_processor"]["special_tokens"].values():
        special["ids"] = [ids[text] for text in special["tokens"]]
    tokenizer |= {"added_tokens": [], "truncation": None, "padding": None}
    (settings.work / "tokenizer.json").write_text(json.dumps(tokenizer, ensure_ascii=False))
    return list(kept.values()), ids[model["unk_token"]]
