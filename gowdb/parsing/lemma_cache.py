"""A token's lemma and part of speech, worked out once for each distinct reading.

spaCy ends a pipeline with rules that look at one token at a time, and they take a third of its
time. A corpus repeats its words, so here they run only on what has not been seen before.
"""

import json
import re
from collections.abc import Container
from itertools import takewhile
from typing import Any

import numpy as np
from spacy.attrs import DEP, LEMMA, MORPH, ORTH, POS, TAG
from spacy.language import Language
from spacy.pipeline import AttributeRuler, Lemmatizer
from spacy.tokens import Doc

from gowdb.parsing.corrections import correct

Key = tuple[int, ...]
Reading = tuple[int, str, str, str, str]
"""The form's length, and the lemma, part of speech, tag and relation."""

_KEY = [ORTH, LEMMA, POS, TAG, MORPH, DEP]
_RULES = ("attribute_ruler", "lemmatizer")
_REMEMBERED = 300_000


class Readings:
    """Takes over the rules at the end of a pipeline."""

    def __init__(self, nlp: Language, vocabulary: Container[str]) -> None:
        self._nlp = nlp
        self._vocabulary = vocabulary
        names = reversed(nlp.pipe_names)
        last = list(takewhile(lambda name: nlp.get_pipe_meta(name).factory in _RULES, names))
        self._rules = [nlp.remove_pipe(name)[1] for name in last][::-1]
        self._known: dict[Key, Reading] = {}
        self._named = _words_named_by(self._rules)
        self._ruled: dict[Key, list[int]] = {}
        for rule in self._rules:
            if isinstance(rule, Lemmatizer) and rule.lookups.has_table("lemma_index"):
                index = rule.lookups.get_table("lemma_index")  # lists, searched for every new word
                for pos, lemmas in list(index.items()):
                    index[pos] = frozenset(lemmas)

    def of(self, docs: list[Doc]) -> list[list[Reading]]:
        """The reading of each token of each Doc that the rest of the pipeline has annotated."""
        if len(self._known) > _REMEMBERED:
            self._known.clear()
            self._ruled.clear()
        keys = [list(map(tuple, doc.to_array(_KEY).tolist())) for doc in docs]
        if new := list({key for doc in keys for key in doc if key not in self._known}):
            self._known.update(zip(new, self._work_out(new), strict=True))
        return [list(map(self._known.__getitem__, doc)) for doc in keys]

    def _work_out(self, keys: list[Key]) -> list[Reading]:
        strings, language = self._nlp.vocab.strings, str(self._nlp.lang)
        forms = [strings[key[0]] for key in keys]
        any_word = strings.add("word")
        asked = [
            (any_word, *key[1:]) if self._is_like_any(form) else key
            for form, key in zip(forms, keys, strict=True)
        ]
        if new := list({key for key in asked if key not in self._ruled}):
            self._ruled.update(zip(new, self._apply_rules(new), strict=True))
        readings = []
        for seen, key in zip(forms, asked, strict=True):
            _, lemma, pos, tag, _, dep = self._ruled[key]
            tagged, relation = strings[tag], strings[dep]
            mended, part = correct(
                seen,
                strings[lemma],
                strings[pos] or "X",
                tagged,
                relation,
                language,
                self._vocabulary,
            )
            readings.append((len(seen), mended, part, tagged or part, relation))
        return readings

    def _is_like_any(self, form: str) -> bool:
        """Whether the rules treat this form as they treat any other with its tag and relation."""
        return self._named is not None and "'" not in form and form.lower() not in self._named

    def _apply_rules(self, keys: list[Key]) -> list[list[int]]:
        """Full stops part the tokens, so that none sways the reading of its neighbour."""
        vocab = self._nlp.vocab
        doc = Doc(vocab, words=[word for key in keys for word in (vocab.strings[key[0]], ".")])
        labels: Any = np.zeros((len(doc), len(_KEY) - 1), np.uint64)
        labels[::2] = np.array(keys, np.uint64)[:, 1:]
        labels[1::2, 0] = vocab.strings.add(".")
        doc.from_array(_KEY[1:], labels)
        for rule in self._rules:
            doc = rule(doc)
        rows: list[list[int]] = doc.to_array(_KEY)[::2].tolist()
        return rows


def _words_named_by(rules: list[Any]) -> set[str] | None:
    """Every string in the rules' patterns, or None if the rules can depend on any spelling."""
    if not all(isinstance(rule, AttributeRuler) for rule in rules):
        return None
    patterns = [each for rule in rules for entry in rule.patterns for each in entry["patterns"]]
    tested = {attribute for pattern in patterns for token in pattern for attribute in token}
    if not tested <= {"TAG", "DEP", "LOWER", "IS_SPACE"}:
        return None
    return set(re.findall(r'"([^"]*)"', json.dumps(patterns, ensure_ascii=False)))
