"""Parses tokenised documents with spaCy: JSON sentences on standard input, one tree a document on standard output."""

import json
import sys

import spacy
from spacy.tokens import Doc


def main() -> None:
    nlp = spacy.load(sys.argv[1], exclude=["ner", "lemmatizer"])
    trees = []
    for sentences in json.load(sys.stdin):
        tree: list[dict[str, int | str]] = []
        for doc in nlp.pipe(Doc(nlp.vocab, words=words) for words in sentences):
            start = len(tree)
            tree += [
                {"parent": -1 if word.head == word else start + word.head.i, "relation": word.dep_, "tag": word.pos_}
                for word in doc
            ]
        trees.append(tree)
    json.dump(trees, sys.stdout)


if __name__ == "__main__":
    main()
