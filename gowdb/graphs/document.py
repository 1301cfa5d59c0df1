"""Everything that is stored for one document, as tables of columns."""

import hashlib
import marshal
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from gowdb import languages
from gowdb.graphs import pairs, words
from gowdb.graphs.edges import contract
from gowdb.graphs.phrases import candidates
from gowdb.graphs.tokens import flatten
from gowdb.recipe import Recipe
from gowdb.text.model import Sentence
from gowdb.text.trees import to_brackets

Table = dict[str, Any]
"""Equally long columns by name, each a list or a NumPy array."""


@dataclass(slots=True)
class DocumentGraph:
    """A document's nodes and edges. Tables refer to each other's rows by index."""

    length: int
    """Tokens other than punctuation."""
    sentences: Table
    tokens: Table
    words: Table
    phrases: Table
    occurrences: Table
    edges: dict[str, Table]
    forms: list[tuple[str, str]]
    capped_sentences: int

    def digest(self) -> str:
        """A fingerprint of all that a change of rules can change."""
        digest = hashlib.blake2b(digest_size=12)
        tables = (self.words, self.phrases, self.occurrences, *self.edges.values())
        for column in chain([self.tokens["word"], self.forms], *(t.values() for t in tables)):
            digest.update(
                column.tobytes() if isinstance(column, np.ndarray) else marshal.dumps(column, 2)
            )
        return digest.hexdigest()


def build(sentences: list[Sentence], recipe: Recipe) -> DocumentGraph:
    """The graphs-of-words and keyphrase candidates of one annotated document."""
    rules = recipe.rules
    language = languages.language(recipe.parser.language)
    tokens = flatten(sentences, rules, language.capitalises_nouns)
    edges = {
        kind.__name__: contract(tokens, kind(tokens, rules))
        for kind in (pairs.proximity, pairs.dependency, pairs.constituency)
    }
    size = len(tokens.vocabulary)
    near: Table = edges["proximity"]
    phrases, occurrences = candidates(tokens, recipe)
    bounds = np.array(tokens.bounds)
    return DocumentGraph(
        length=len(tokens.pos) - tokens.pos.count("PUNCT"),
        sentences={
            "index": np.arange(len(sentences)),
            "text": [sentence.text for sentence in sentences],
            "tree": [to_brackets(s.spans, s.forms) or None for s in sentences],
            "size": np.diff(bounds),
        },
        tokens={
            "sentence": tokens.sentence,
            "index": np.arange(len(tokens.forms)) - bounds[tokens.sentence],
            "start": _joined(sentences, "starts"),
            "text": tokens.forms,
            "lemma": _joined(sentences, "lemmas"),
            "pos": tokens.pos,
            "tag": _joined(sentences, "tags"),
            "head": tokens.head,
            "relation": _joined(sentences, "relations"),
            "word": tokens.word,
        },
        words={
            "index": np.arange(size),
            "lemma": tokens.vocabulary,
            "text": words.word_texts(tokens, language.homographs),
            "pos": words.word_pos(tokens),
            "count": np.bincount(tokens.word[tokens.word >= 0], minlength=size),
            "strength": sum(np.bincount(near[end], near["weight"], size) for end in "ab") + 0.0,
        },
        phrases=phrases,
        occurrences=occurrences,
        edges=edges,
        forms=words.forms(tokens),
        capped_sentences=pairs.capped_sentences(tokens, rules),
    )


def _joined(sentences: list[Sentence], column: str) -> list[Any]:
    return list(chain.from_iterable(getattr(sentence, column) for sentence in sentences))
