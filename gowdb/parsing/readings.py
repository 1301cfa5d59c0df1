"""A token's lemma and part of speech, worked out once for each distinct reading.

spaCy ends a pipeline with rules that look at one token at a time, and they take a third of its
time. A corpus repeats its words, so here they run only on what has not been seen before.
"""

from itertools import takewhile
from typing import Any

import numpy as np
from spacy.attrs import DEP, LEMMA, MORPH, ORTH, POS, TAG
from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.pipeline import Lemmatizer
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

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        names = reversed(nlp.pipe_names)
        last = list(takewhile(lambda name: nlp.get_pipe_meta(name).factory in _RULES, names))
        self._rules = [nlp.remove_pipe(name)[1] for name in last][::-1]
        self._known: dict[Key, Reading] = {}
        for rule in self._rules:
            if isinstance(rule, Lemmatizer) and rule.lookups.has_table("lemma_index"):
                index = rule.lookups.get_table("lemma_index")  # lists, searched for every new word
                for pos, lemmas in list(index.items()):
                    index[pos] = frozenset(lemmas)

    def of(self, docs: list[Doc]) -> list[list[Reading]]:
        """The reading of each token of each Doc that the rest of the pipeline has annotated."""
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        keys = [list(map(tuple, doc.to_array(_KEY).tolist())) for doc in docs]
        if new := list({key for doc in keys for key in doc if key not in self._known}):
            self._known.update(zip(new, self._work_out(new), strict=True))
        return [list(map(self._known.__getitem__, doc)) for doc in keys]

    def _work_out(self, keys: list[Key]) -> list[Reading]:
        strings = self._nlp.vocab.strings
        rows = self._apply_rules(keys)
        # spaCy leaves a plural that it takes for a name as it is, so ask about it as a noun.
        if plurals := [row for row in rows if strings[row[3]] == "NNPS"]:
            noun = (0, IDS["NOUN"], strings.add("NNS"), 0, 0)
            asked: list[Key] = [(strings.add(strings[row[0]].lower()), *noun) for row in plurals]
            for row, singular in zip(plurals, self._apply_rules(asked), strict=True):
                row[1] = singular[1] or row[1]
        readings = []
        for orth, lemma, pos, tag, _, dep in rows:
            seen = strings[orth]
            mended, part = correct(seen, strings[lemma], strings[pos] or "X", str(self._nlp.lang))
            readings.append((len(seen), mended, part, strings[tag] or part, strings[dep]))
        return readings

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
