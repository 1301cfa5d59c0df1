"""The sentences in which words, phrases and edges occur, by the rules that built the graphs.

A report has tens of thousands of edges, too many to ask the concordance for each. So documents are
read back, and their pairs are worked out again by `gowdb.graphs.pairs`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.graphs import pairs
from gowdb.graphs.tokens import Ints, flatten
from gowdb.recipe import Rules
from gowdb.store.documents import read_back
from gowdb.text.model import Sentence
from gowdb.views.report.passages import Example

_BATCH = 20_000
"""Distinct words of the documents that are read at a time."""

Marks = list[tuple[int, int]]
"""One occurrence: the positions of the first and last token of each stretch to mark."""


class Subject(NamedTuple):
    """Something to find."""

    kind: str
    """`word`, `phrase`, or a kind of edge."""
    lemma: str
    other_lemma: str | None = None
    """The other end of an edge."""
    in_map: bool = False
    """Whether words are the nodes of the themes, among which phrases have taken their tokens."""


class _Words(NamedTuple):
    """What each token of a document counts as."""

    numbers: dict[str, int]
    """The number of each lemma."""
    of_token: Ints
    stretches: dict[int, tuple[int, int]]
    """For a token that stands for several, the first and the last."""

    def mark(self, position: int) -> tuple[int, int]:
        return self.stretches.get(position, (position, position))


def find(
    reader: Reader,
    selection: Selection,
    subjects: Mapping[str, list[Subject]],
    most: int,
    taken: pd.DataFrame | None = None,
) -> Iterator[tuple[str, list[list[Example]]]]:
    """Each document's id and, for each of its subjects, examples in up to `most` sentences.

    Subjects of the map need `taken`, the `phrases` of its themes.
    """
    of_map = defaultdict(list)
    for phrase in [] if taken is None else taken.to_dict("records"):
        of_map[phrase["document"]].append(phrase)

    def in_batch(batch: Selection) -> list[tuple[str, list[list[Example]]]]:
        phrases = [
            {"id": id_, "lemmas": [each.lemma for each in subjects[id_] if each.kind == "phrase"]}
            for id_ in batch.documents
        ]
        places: dict[str, dict[str, Any]] = defaultdict(dict)
        for row in reader.rows("report/phrase_places", phrases=phrases):
            places[row["document"]][row["lemma"]] = row["places"]
        found = []
        stored = read_back(reader.connection, reader.corpus.name, batch.documents)
        for header, _, sentences in stored:
            rules = reader.corpus.recipe.rules
            document = _Document(sentences, rules, places[header.id], of_map.get(header.id, []))
            found.append((header.id, document.examples(subjects[header.id], most)))
        return found

    return chain.from_iterable(reader.map(in_batch, selection.batches(words=_BATCH)))


class _Document:
    def __init__(
        self,
        sentences: list[Sentence],
        rules: Rules,
        phrase_places: Mapping[str, Any],
        taken: list[Any],
    ) -> None:
        self._rules = rules
        self._tokens = flatten(sentences, rules)
        self._phrase_places = phrase_places
        self._words = _Words(
            {lemma: i for i, lemma in enumerate(self._tokens.vocabulary)},
            self._tokens.word,
            {each.head: (each.start, each.end - 1) for each in self._tokens.stretches},
        )
        self._nodes = self._with_phrases(taken)

    def _with_phrases(self, taken: list[Any]) -> _Words:
        numbers, of_token, stretches = self._words
        numbers, of_token, stretches = numbers.copy(), of_token.copy(), stretches.copy()
        for phrase in taken:
            start = self._tokens.bounds[phrase["sentence"]]
            first, last = start + phrase["first"], start + phrase["last"]
            of_token[first : last + 1] = numbers.setdefault(phrase["lemma"], len(numbers))
            stretches |= dict.fromkeys(range(first, last + 1), (first, last))
        return _Words(numbers, of_token, stretches)

    def examples(self, subjects: list[Subject], most: int) -> list[list[Example]]:
        found: dict[Subject, Iterable[Marks]] = {}
        edges: dict[tuple[str, bool], list[Subject]] = defaultdict(list)
        for subject in subjects:
            if subject.kind == "word":
                found[subject] = self._of_word(subject)
            elif subject.kind == "phrase":
                found[subject] = self._of_phrase(subject.lemma)
            else:
                edges[subject.kind, subject.in_map].append(subject)
        for (kind, in_map), of_kind in edges.items():
            found |= self._of_edges(kind, of_kind, self._nodes if in_map else self._words)
        examples = {subject: self._first(marks, most) for subject, marks in found.items()}
        return [examples[subject] for subject in subjects]

    def _of_word(self, subject: Subject) -> Iterator[Marks]:
        words = self._nodes if subject.in_map else self._words
        positions = np.flatnonzero(words.of_token == words.numbers[subject.lemma]).tolist()
        return ([words.mark(position)] for position in positions)

    def _of_phrase(self, lemma: str) -> Iterator[Marks]:
        for place in self._phrase_places.get(lemma, []):
            first = self._tokens.bounds[place["sentence"]] + place["token"]
            yield [(first, first + place["length"] - 1)]

    def _of_edges(
        self, kind: str, edges: list[Subject], words: _Words
    ) -> dict[Subject, list[Marks]]:
        """The pairs of tokens that each edge counts, the nearest first."""
        word, size = words.of_token, len(words.numbers)

        def key(a: Any, b: Any) -> Any:
            """One number for a pair of word indexes, in either order."""
            return np.minimum(a, b) * size + np.maximum(a, b)

        keys = [key(words.numbers[e.lemma], words.numbers[str(e.other_lemma)]) for e in edges]
        counted: dict[int, list[list[int]]] = defaultdict(list)
        for one, other, distance in getattr(pairs, kind)(self._tokens, self._rules):
            of_pair = key(word[one], word[other])
            columns = [of_pair, distance, np.minimum(one, other), np.maximum(one, other)]
            for edge_key, *pair in np.column_stack(columns)[np.isin(of_pair, keys)].tolist():
                counted[edge_key].append(pair)
        return {
            edge: [[words.mark(a), words.mark(b)] for _, a, b in sorted(counted[edge_key])]
            for edge, edge_key in zip(edges, keys, strict=True)
        }

    def _first(self, occurrences: Iterable[Marks], most: int) -> list[Example]:
        """The first few that are in different sentences."""
        examples: dict[str, Example] = {}
        for marks in occurrences:
            example = self._example(marks)
            examples.setdefault(example.text, example)
            if len(examples) == most:
                break
        return list(examples.values())

    def _example(self, marks: Marks) -> Example:
        """The sentence of an occurrence, or its two sentences, with the offsets of the marks."""
        tokens = self._tokens
        opening, closing = int(tokens.sentence[marks[0][0]]), int(tokens.sentence[marks[-1][1]])
        earlier = ""
        if closing > opening:
            earlier = tokens.sentences[opening].text + (" " if closing == opening + 1 else " … ")

        def offset(position: int) -> int:
            index = int(tokens.sentence[position])
            within = tokens.sentences[index].starts[position - tokens.bounds[index]]
            return within + len(earlier) if index == closing else within

        offsets = []
        for first, last in marks:
            offsets += [offset(first), offset(last) + len(tokens.forms[last])]
        return Example(earlier + tokens.sentences[closing].text, offsets)
