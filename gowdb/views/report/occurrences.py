"""Where one document's words, phrases and edges occur, by the rules that built its graphs."""

from collections.abc import Iterable

import numpy as np

from gowdb.graphs import pairs
from gowdb.graphs.tokens import flatten
from gowdb.recipe import Rules
from gowdb.text.model import Sentence
from gowdb.views.report.passages import Use

_ENOUGH = 12
"""Uses of one thing from which its examples are chosen."""


class Occurrences:
    """A document has tens of thousands of edges, too many to ask the concordance for each."""

    def __init__(self, sentences: list[Sentence], rules: Rules) -> None:
        self._rules = rules
        self._tokens = flatten(sentences, rules)
        self._index = {lemma: i for i, lemma in enumerate(self._tokens.vocabulary)}

    def has(self, lemmas: Iterable[str]) -> bool:
        return all(lemma in self._index for lemma in lemmas)

    def of_word(self, lemma: str) -> list[Use]:
        found = np.flatnonzero(self._tokens.word == self._index[lemma]).tolist()
        return self._uses([(at, at)] for at in found)

    def of_phrase(self, places: list[list[int]]) -> list[Use]:
        """Each place is a sentence, a first token in it, and a number of tokens."""
        firsts = ((self._tokens.bounds[sentence] + token, n) for sentence, token, n in places)
        return self._uses([(at, at + n - 1)] for at, n in firsts)

    def of_edges(self, kind: str, edges: list[tuple[str, str]]) -> list[list[Use]]:
        """For each pair of lemmas, the pairs of tokens that its edge counts, nearest first."""
        word, size = self._tokens.word, len(self._index)
        ends = (sorted(self._index[lemma] for lemma in edge) for edge in edges)
        found: dict[int, list[list[int]]] = {a * size + b: [] for a, b in ends}
        for one, other, distance in getattr(pairs, kind)(self._tokens, self._rules):
            a, b = word[one], word[other]
            key = np.minimum(a, b) * size + np.maximum(a, b)
            columns = [key, distance, np.minimum(one, other), np.maximum(one, other)]
            for edge, *pair in np.column_stack(columns)[np.isin(key, list(found))].tolist():
                found[edge].append(pair)
        return [
            self._uses([(first, first), (last, last)] for _, first, last in sorted(counted))
            for counted in found.values()
        ]

    def _uses(self, occurrences: Iterable[list[tuple[int, int]]]) -> list[Use]:
        """The first few in different sentences. Each is the first and last token of its marks."""
        uses: dict[str, Use] = {}
        for stretches in occurrences:
            use = self._use(stretches)
            uses.setdefault(use.text, use)
            if len(uses) == _ENOUGH:
                break
        return list(uses.values())

    def _use(self, stretches: list[tuple[int, int]]) -> Use:
        tokens = self._tokens
        opening, closing = (int(tokens.sentence[at]) for at in (stretches[0][0], stretches[-1][1]))
        joint = " " if closing == opening + 1 else " … "
        before = "" if closing == opening else tokens.sentences[opening].text + joint

        def start(at: int) -> int:
            place = int(tokens.sentence[at])
            offset = tokens.sentences[place].starts[at - tokens.bounds[place]]
            return offset + len(before) * (place == closing)

        marks = [(start(first), start(last) + len(tokens.forms[last])) for first, last in stretches]
        return Use(before + tokens.sentences[closing].text, [n for mark in marks for n in mark])
