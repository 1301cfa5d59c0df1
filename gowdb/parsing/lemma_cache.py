"""Lemmas and parts of speech, worked out once for each distinct token.

A spaCy pipeline ends with rule-based components (`attribute_ruler`, `lemmatizer`) that take a third
of its time. A corpus repeats its words, so they are taken out of the pipeline and run only on
tokens that have not been seen before. Each token is shown to them alone, so a rule that looks at a
neighbouring token never applies. English has eight such rules, for *there is* and for contractions
such as *let's*; `corrections.py` makes up for those that give the lemma of a verb.
"""

import json
import re
from collections.abc import Container
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import DEP, LEMMA, MORPH, ORTH, POS, TAG
from spacy.language import Language
from spacy.pipeline import AttributeRuler, Lemmatizer
from spacy.tokens import Doc

from gowdb.parsing.corrections import correct

Key = tuple[int, ...]
"""A token as spaCy's numbers for the `_ATTRIBUTES`."""

_ATTRIBUTES = [ORTH, LEMMA, POS, TAG, MORPH, DEP]
_RULE_COMPONENTS = ("attribute_ruler", "lemmatizer")
_MOST_CACHED = 300_000


class Annotation(NamedTuple):
    """What is stored about a token, apart from its position and its head."""

    length: int
    lemma: str
    pos: str
    tag: str
    relation: str


class LemmaCache:
    """Removes the rule-based components from the end of a pipeline, and runs them on demand."""

    def __init__(self, nlp: Language, vocabulary: Container[str]) -> None:
        self._nlp = nlp
        self._vocabulary = vocabulary
        names = reversed(nlp.pipe_names)
        last = list(takewhile(lambda n: nlp.get_pipe_meta(n).factory in _RULE_COMPONENTS, names))
        self._rules = [nlp.remove_pipe(name)[1] for name in reversed(last)]
        self._words_in_rules = _words_in(self._rules)
        self._annotations: dict[Key, Annotation] = {}
        self._after_rules: dict[Key, list[int]] = {}
        for rule in self._rules:
            if isinstance(rule, Lemmatizer) and rule.lookups.has_table("lemma_index"):
                index = rule.lookups.get_table("lemma_index")  # lists, searched for every new word
                for pos, lemmas in list(index.items()):
                    index[pos] = frozenset(lemmas)

    def annotate(self, docs: list[Doc]) -> list[list[Annotation]]:
        """The annotation of each token of each Doc that the rest of the pipeline has processed."""
        if len(self._annotations) > _MOST_CACHED:
            self._annotations.clear()
            self._after_rules.clear()
        keys = [list(map(tuple, doc.to_array(_ATTRIBUTES).tolist())) for doc in docs]
        if new := list({key for doc in keys for key in doc if key not in self._annotations}):
            self._add(new)
        return [[self._annotations[key] for key in doc] for doc in keys]

    def _add(self, keys: list[Key]) -> None:
        strings, language = self._nlp.vocab.strings, str(self._nlp.lang)
        shared = {key: self._without_needless_form(key) for key in keys}
        if new := list(set(shared.values()) - self._after_rules.keys()):
            self._after_rules.update(zip(new, self._apply_rules(new), strict=True))
        for key in keys:
            form = strings[key[0]]
            _, lemma_id, pos_id, tag_id, _, relation_id = self._after_rules[shared[key]]
            lemma, pos = strings[lemma_id], strings[pos_id] or "X"
            tag, relation = strings[tag_id], strings[relation_id]
            lemma, pos = correct(form, lemma, pos, tag, relation, language, self._vocabulary)
            self._annotations[key] = Annotation(len(form), lemma, pos, tag or pos, relation)

    def _without_needless_form(self, key: Key) -> Key:
        """Replace a form that no rule names by a dummy, so that such tokens share one result."""
        strings = self._nlp.vocab.strings
        form = strings[key[0]]
        if self._words_in_rules is None or "'" in form or form.lower() in self._words_in_rules:
            return key
        return (strings.add("word"), *key[1:])

    def _apply_rules(self, keys: list[Key]) -> list[list[int]]:
        """Run the rules on one Doc of all these tokens, isolated by a full stop after each."""
        vocab = self._nlp.vocab
        doc = Doc(vocab, words=[word for key in keys for word in (vocab.strings[key[0]], ".")])
        labels: Any = np.zeros((len(doc), len(_ATTRIBUTES) - 1), np.uint64)  # all but the form
        labels[::2] = np.array(keys, np.uint64)[:, 1:]
        labels[1::2, 0] = vocab.strings.add(".")  # with a lemma, the lemmatizer skips the stops
        doc.from_array(_ATTRIBUTES[1:], labels)
        for rule in self._rules:
            doc = rule(doc)
        rows: list[list[int]] = doc.to_array(_ATTRIBUTES)[::2].tolist()
        return rows


def _words_in(rules: list[Any]) -> set[str] | None:
    """Every string in the rules' patterns, or None if the rules can depend on any spelling."""
    if not all(isinstance(rule, AttributeRuler) for rule in rules):
        return None
    patterns = [each for rule in rules for entry in rule.patterns for each in entry["patterns"]]
    tested = {attribute for pattern in patterns for token in pattern for attribute in token}
    if not tested <= {"TAG", "DEP", "LOWER", "IS_SPACE"}:
        return None
    return set(re.findall(r'"([^"]*)"', json.dumps(patterns, ensure_ascii=False)))
