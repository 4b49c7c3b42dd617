"""Trims a pretrained tokenizer to one language."""

import json
import re
from collections import Counter
from pathlib import Path

from tokenizers import Tokenizer

from .settings import Settings

# Latin letters, digits, punctuation, currency signs and the mark that opens a word in SentencePiece.
USEFUL = re.compile(r"[\x20-\u024f\u2010-\u20bf\u2581]+")
MAX_SUBWORDS = 26_000
# Modern words and foreign names are rare in old novels, so a multilingual vocabulary also keeps its likeliest pieces.
LIKELIEST = 9_000


def commonest_subwords(pretrained: Path, settings: Settings) -> set[int]:
    """The ids that a multilingual tokenizer uses most for the language's unlabelled text, and for English news."""
    tokenizer = Tokenizer.from_file(str(pretrained / "tokenizer.json"))
    unlabelled = settings.corpora / "unlabelled"
    files = sorted([*unlabelled.glob(f"{settings.language}-*/*.txt"), *unlabelled.glob("en-news/*.txt")])
    words = Counter(word for file in files for word in re.findall(r"\w+|\S", file.read_text()))
    counts: Counter[int] = Counter()
    encodings = tokenizer.compile().encode_batch(list(words), add_special_tokens=False, padding=None)
    for word, encoding in zip(words, encodings, strict=True):
        counts.update(dict.fromkeys(encoding.ids, words[word]))
    return {old for old, _ in counts.most_common(MAX_SUBWORDS)} | set(range(LIKELIEST))


def trim_tokenizer(pretrained: Path, settings: Settings) -> list[int]:
    """Writes tokenizer.json to the work folder. Returns the old ids of the kept subwords."""
    tokenizer = json.loads((pretrained / "tokenizer.json").read_text())
    model = tokenizer["model"]
    # Older files leave the type out.
    model["type"] = "BPE" if "merges" in model else "Unigram" if isinstance(model["vocab"], list) else "WordPiece"
    if model["type"] == "WordPiece":
        kept = {text: old for text, old in model["vocab"].items() if USEFUL.fullmatch(text) and "[unused" not in text}
        ids = model["vocab"] = {text: new for new, text in enumerate(kept)}
    elif model["type"] == "BPE":
        # Its merges name subwords, so all are kept. Words are encoded one by one, each as if after a space.
        kept = ids = dict(sorted(model["vocab"].items(), key=lambda entry: entry[1]))
        tokenizer["pre_tokenizer"]["add_prefix_space"] = True
        model["unk_token"] = "<unk>"
    else:
        used = commonest_subwords(pretrained, settings)
        kept = {
            text: old
            for old, (text, _) in enumerate(model["vocab"])
            if old <= model["unk_id"] or (USEFUL.fullmatch(text) and (old in used or len(text.lstrip("▁")) <= 1))
        }
        ids = {text: new for new, text in enumerate(kept)}
        model["vocab"] = [model["vocab"][old] for old in kept.values()]
        tokenizer["normalizer"] = {"type": "NFKC"}
    for special in tokenizer["post_processor"].get("special_tokens", {}).values():
        special["ids"] = [ids[text] for text in special["tokens"]]
    tokenizer |= {"added_tokens": [], "truncation": None, "padding": None}
    (settings.work / "tokenizer.json").write_text(json.dumps(tokenizer, ensure_ascii=False))
    return list(kept.values())


def unknown_subword(settings: Settings) -> int:
    model = json.loads((settings.work / "tokenizer.json").read_text())["model"]
    return int(model["unk_id"] if model["type"] == "Unigram" else model["vocab"][model["unk_token"]])
