"""Where the phrases of the corpus graph occur, and the pairs of tokens that they take part in."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gowdb.analysis.frames import concatenated, flattened
from gowdb.analysis.reader import THREADS, Reader
from gowdb.analysis.selection import Selection
from gowdb.graphs import pairs
from gowdb.graphs.tokens import Ints, Tokens, flatten
from gowdb.parallel import batched
from gowdb.recipe import Rules
from gowdb.text.model import Sentence
from gowdb.text.trees import from_brackets

_BATCH = 5_000
"""Sentences in a statement, at most."""

Place = tuple[str, int]
"""A document's id, and the index of a sentence."""


class _Row(NamedTuple):
    """A row of `themes/phrase_contexts`."""

    document: str
    sentence: int
    size: int
    token: list[int]
    word: list[int]
    arcs: list[list[int]]
    tree: str


class Contexts(NamedTuple):
    """The sentences in and around phrases, end to end. A position counts through them all."""

    starts: dict[Place, int]
    """The position of each sentence's first token."""
    document: Ints
    """For each token, its document's place in the selection."""
    word: Ints
    """For each token, its word's number, or -1 if that has none."""
    pairs: list[pairs.Pairs]
    """For each kind of graph, the pairs that it joins. Only those near a phrase are complete."""


def occurrences(reader: Reader, selection: Selection, phrases: list[str]) -> pd.DataFrame:
    """`lemma document sentence first last`: every occurrence, including those that overlap."""
    columns = ["document", "sentence", "first"]
    table = pd.DataFrame(columns=["lemma", *columns])
    if phrases:
        name, among = "themes/phrase_occurrences", selection.among
        reader.show(name, {"documents": among, "phrases": phrases}, "where those phrases occur")
        parts = reader.map(
            lambda part: reader.table(name, documents=among, phrases=part),
            [phrases[i::THREADS] for i in range(THREADS)],
        )
        table = flattened(concatenated(parts), columns)
    table = table.astype({"lemma": str, "document": str, "sentence": int, "first": int})
    return table.assign(last=table["first"] + table["lemma"].str.count(" ").astype(int))


def disjoint(found: pd.DataFrame, preferred: Collection[str] = ()) -> pd.DataFrame:
    """The occurrences that keep their tokens, in the order of the text.

    Of two that overlap, a `preferred` phrase wins, then the longer, then the earlier.
    """
    ranked = found.assign(wins=found["lemma"].isin(preferred), size=found["last"] - found["first"])
    ranked = ranked.sort_values(["wins", "size", "first"], ascending=[False, False, True])
    taken: dict[Place, set[int]] = defaultdict(set)
    keeps = []
    for document, sentence, first, last in _spans(ranked):
        tokens, span = taken[document, sentence], range(first, last + 1)
        keeps.append(tokens.isdisjoint(span))
        if keeps[-1]:
            tokens.update(span)
    kept: pd.DataFrame = ranked.loc[np.array(keeps, bool), found.columns]
    return kept.sort_values(["document", "sentence", "first"], ignore_index=True)


def contexts(
    reader: Reader,
    selection: Selection,
    found: pd.DataFrame,
    places: Mapping[str, int],
    kinds: list[str],
) -> Contexts:
    """Read the sentences of some occurrences, and pair their tokens as the load did."""
    rows = _sentences(reader, found, {"places": places, "kinds": kinds})
    rules = reader.corpus.recipe.rules
    tokens = _tokens(rows, rules)
    place = {id_: i for i, id_ in enumerate(selection.documents)}
    document = np.array([place[row.document] for row in rows], np.int64)[tokens.sentence]
    joined = []
    for kind in kinds:
        blocks = getattr(pairs, kind.lower())(tokens, rules)
        a, b, distance = np.hstack([np.zeros((3, 0), np.int64), *map(np.array, blocks)])
        within = document[a] == document[b]
        joined.append((a[within], b[within], distance[within]))
    starts = {(r.document, r.sentence): at for r, at in zip(rows, tokens.bounds, strict=False)}
    return Contexts(starts, document, np.maximum(tokens.word - 1, -1), joined)


def _spans(found: pd.DataFrame) -> list[tuple[str, int, int, int]]:
    columns = (found[name].tolist() for name in ("document", "sentence", "first", "last"))
    return list(zip(*columns, strict=True))


def _sentences(reader: Reader, found: pd.DataFrame, parameters: dict[str, Any]) -> list[_Row]:
    """The rows of the occurrences' sentences, and of as many beside them as a window reaches."""
    name, rules = "themes/phrase_contexts", reader.corpus.recipe.rules
    crosses = rules.across_sentences and "PROXIMITY" in parameters["kinds"]
    spans = _spans(found)
    read: dict[Place, Any] = {}

    def ask(wanted: list[Place]) -> list[_Row]:
        rows = reader.rows(name, sentences=_by_document(wanted), **parameters)
        return [_Row(*tuple.__iter__(row)) for row in rows]  # a Record is slow to read

    wanted = {span[:2] for span in spans}
    while wanted:
        read |= dict.fromkeys(wanted)  # None stays where the document has ended
        size = min(_BATCH, len(wanted) // THREADS + 1)
        for rows in reader.map(ask, batched(sorted(wanted), lambda _: 1, size)):
            read |= {(row.document, row.sentence): row for row in rows}
        unread = {span: list(_unread(span, read, rules.window)) for span in spans if crosses}
        spans = [span for span, places in unread.items() if places]
        wanted = set(chain.from_iterable(unread.values()))
    places = sorted(place for place, row in read.items() if row)
    if places:
        gives = "the words around them, whose edges pass from a phrase's words to the phrase"
        reader.show(name, parameters | {"sentences": _by_document(places)}, gives)
    return [read[place] for place in places]


def _by_document(places: list[Place]) -> list[dict[str, Any]]:
    indexes = defaultdict(list)
    for document, sentence in places:
        indexes[document].append(sentence)
    return [{"document": id_, "indexes": each} for id_, each in indexes.items()]


def _unread(
    span: tuple[str, int, int, int], read: Mapping[Place, Any], window: int
) -> Iterator[Place]:
    """On each side of an occurrence, the next sentence that its window needs."""
    document, sentence, first, last = span
    kept = sorted(read[document, sentence].token)
    for step, seen in ((-1, bisect_left(kept, first)), (1, len(kept) - bisect_right(kept, last))):
        index = sentence + step
        while seen < window and (row := read.get((document, index))):
            seen, index = seen + len(row.token), index + step
        if seen < window and index >= 0 and (document, index) not in read:
            yield document, index


def _tokens(rows: list[_Row], rules: Rules) -> Tokens:
    """The columns that pairing needs. A kept token's `word` is one more than its number."""
    sizes = [row.size for row in rows]
    bounds = [0, *accumulate(sizes)]
    word, head = [-1] * bounds[-1], [-1] * bounds[-1]
    for row, start in zip(rows, bounds, strict=False):
        for token, number in zip(row.token, row.word, strict=True):
            word[start + token] = number + 1
        for below, above in row.arcs:
            head[start + below] = start + above
    trees = [Sentence("", [], [], [], [], [], [], [], from_brackets(row.tree)) for row in rows]
    return replace(
        flatten([], rules),
        sentences=trees,
        bounds=bounds,
        keys=[None if number < 0 else "" for number in word],
        word=np.array(word, np.int64),
        sentence=np.repeat(np.arange(len(rows)), np.array(sizes, np.int64)),
        head=np.array(head, np.int64),
    )
