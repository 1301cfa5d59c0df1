"""Everything that is stored for one document, as tables of columns."""

import hashlib
import marshal
from dataclasses import dataclass
from typing import Any

import numpy as np

from gowdb import languages
from gowdb.graphs import pairs, words
from gowdb.graphs.edges import contract, weighted_degrees
from gowdb.graphs.phrases import candidates
from gowdb.graphs.tokens import Tokens, flatten
from gowdb.recipe import Recipe
from gowdb.text.edge_kinds import EDGE_KINDS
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
        """A hash of every column that depends on the rules, so that `rebuild` can skip it."""
        columns: list[Any] = [self.tokens["word"], self.forms]
        columns += [self.tokens[name] for name in ("before", "after") if name in self.tokens]
        for table in (self.words, self.phrases, self.occurrences, *self.edges.values()):
            columns += table.values()
        digest = hashlib.blake2b(digest_size=12)
        for column in columns:
            is_array = isinstance(column, np.ndarray)
            digest.update(column.tobytes() if is_array else marshal.dumps(column, 2))
        return digest.hexdigest()


def build(sentences: list[Sentence], recipe: Recipe) -> DocumentGraph:
    """The graphs-of-words and keyphrase candidates of one annotated document."""
    rules = recipe.rules
    language = languages.language(recipe.parser.language)
    tokens = flatten(sentences, rules, language.capitalises_nouns)
    edges = {kind: contract(tokens, getattr(pairs, kind)(tokens, rules)) for kind in EDGE_KINDS}
    size = len(tokens.vocabulary)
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
            "start": tokens.starts,
            "text": tokens.forms,
            "lemma": tokens.lemmas,
            "pos": tokens.pos,
            "tag": tokens.tags,
            "head": tokens.head,
            "relation": tokens.relations,
            "word": tokens.word,
            **_around_heads(tokens),
        },
        words={
            "index": np.arange(size),
            "lemma": tokens.vocabulary,
            "text": words.word_texts(tokens, language.homographs),
            "pos": words.word_pos(tokens),
            "count": np.bincount(tokens.word[tokens.word >= 0], minlength=size),
            "strength": weighted_degrees(edges["proximity"], size),
        },
        phrases=phrases,
        occurrences=occurrences,
        edges=edges,
        forms=words.forms(tokens),
        capped_sentences=pairs.capped_sentences(tokens, rules),
    )


def _around_heads(tokens: Tokens) -> Table:
    """For the head of each stretch, its tokens `before` and `after`. Without any, no columns."""
    if not tokens.stretches:
        return {}
    before: list[int | None] = [None] * len(tokens.forms)
    after = before.copy()
    for start, end, head, *_ in tokens.stretches:
        before[head], after[head] = head - start, end - 1 - head
    return {"before": before, "after": after}
