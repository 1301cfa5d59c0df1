"""The sentences in which words, phrases and edges occur, by the rules that built the graphs.

A report has tens of thousands of edges, too many to ask the concordance for each. So documents are
read back, and their pairs are worked out again by `gowdb.graphs.pairs`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.graphs import pairs
from gowdb.graphs.tokens import flatten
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


def find(
    reader: Reader, selection: Selection, subjects: Mapping[str, list[Subject]], most: int
) -> Iterator[tuple[str, list[list[Example]]]]:
    """Each document's id and, for each of its subjects, examples in up to `most` sentences."""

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
            document = _Document(sentences, reader.corpus.recipe.rules, places[header.id])
            found.append((header.id, document.examples(subjects[header.id], most)))
        return found

    return chain.from_iterable(reader.map(in_batch, selection.batches(words=_BATCH)))


class _Document:
    def __init__(
        self, sentences: list[Sentence], rules: Rules, phrase_places: Mapping[str, Any]
    ) -> None:
        self._rules = rules
        self._tokens = flatten(sentences, rules)
        self._index = {lemma: i for i, lemma in enumerate(self._tokens.vocabulary)}
        self._phrase_places = phrase_places
        self._stretches = {each.head: (each.start, each.end - 1) for each in self._tokens.stretches}

    def examples(self, subjects: list[Subject], most: int) -> list[list[Example]]:
        found: dict[Subject, Iterable[Marks]] = {}
        edges: dict[str, list[Subject]] = defaultdict(list)
        for subject in subjects:
            if subject.kind == "word":
                found[subject] = self._of_word(subject.lemma)
            elif subject.kind == "phrase":
                found[subject] = self._of_phrase(subject.lemma)
            else:
                edges[subject.kind].append(subject)
        for kind, of_kind in edges.items():
            found |= self._of_edges(kind, of_kind)
        examples = {subject: self._first(marks, most) for subject, marks in found.items()}
        return [examples[subject] for subject in subjects]

    def _of_word(self, lemma: str) -> Iterator[Marks]:
        positions = np.flatnonzero(self._tokens.word == self._index[lemma]).tolist()
        return ([self._mark(position)] for position in positions)

    def _mark(self, position: int) -> tuple[int, int]:
        """A kept token, or the whole phrase of the thesaurus that it is the head of."""
        return self._stretches.get(position, (position, position))

    def _of_phrase(self, lemma: str) -> Iterator[Marks]:
        for place in self._phrase_places.get(lemma, []):
            first = self._tokens.bounds[place["sentence"]] + place["token"]
            yield [(first, first + place["length"] - 1)]

    def _of_edges(self, kind: str, edges: list[Subject]) -> dict[Subject, list[Marks]]:
        """The pairs of tokens that each edge counts, the nearest first."""
        word, size = self._tokens.word, len(self._index)

        def key(a: Any, b: Any) -> Any:
            """One number for a pair of word indexes, in either order."""
            return np.minimum(a, b) * size + np.maximum(a, b)

        keys = [key(self._index[e.lemma], self._index[str(e.other_lemma)]) for e in edges]
        counted: dict[int, list[list[int]]] = defaultdict(list)
        for one, other, distance in getattr(pairs, kind)(self._tokens, self._rules):
            of_pair = key(word[one], word[other])
            columns = [of_pair, distance, np.minimum(one, other), np.maximum(one, other)]
            for edge_key, *pair in np.column_stack(columns)[np.isin(of_pair, keys)].tolist():
                counted[edge_key].append(pair)
        return {
            edge: [[self._mark(a), self._mark(b)] for _, a, b in sorted(counted[edge_key])]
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
