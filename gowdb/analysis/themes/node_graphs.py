"""Each document's graph among the nodes of the corpus graph, where no token is in two nodes.

The stored graphs have only words. A phrase takes its tokens from them, and those tokens' pairs.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Self

import numpy as np
import pandas as pd

from gowdb.analysis.reader import THREADS, Reader
from gowdb.analysis.selection import Selection
from gowdb.analysis.themes.phrase_nodes import Contexts
from gowdb.graphs.tokens import Ints

_BATCH = 100_000
"""Distinct words of the documents in a statement, at most."""


@dataclass(frozen=True)
class NodeGraphs:
    """Documents and nodes are numbered by their places in `documents` and `lemmas`."""

    documents: "pd.Index[str]"
    lemmas: "pd.Index[str]"
    counts: pd.DataFrame
    """`document node count`."""
    edges: pd.DataFrame
    """`document source target count weight`, the source being the lesser."""

    def counts_of(self, lemmas: Collection[str]) -> pd.DataFrame:
        """`document lemma count` of some nodes, by id and lemma."""
        rows = self.counts[self.lemmas.isin(lemmas)[self.counts["node"]]]
        names = {"document": self.documents[rows["document"]], "lemma": self.lemmas[rows["node"]]}
        return pd.DataFrame(names | {"count": rows["count"].to_numpy()})

    def richest_in(self, lemma: str) -> list[str]:
        """The documents that have a node, from the one that has it most."""
        return self._ranked(self.counts[self.counts["node"] == self.lemmas.get_loc(lemma)], "count")

    def richest_in_edge(self, source: str, target: str) -> list[str]:
        """The documents that have an edge, from the one in which it is heaviest."""
        edges, place = self.edges, self.lemmas.get_loc
        rows = edges[(edges["source"] == place(source)) & (edges["target"] == place(target))]
        return self._ranked(rows.round({"weight": 9}), "weight")

    def _ranked(self, rows: pd.DataFrame, column: str) -> list[str]:
        rows = rows.sort_values(column, ascending=False, kind="stable")
        return list(self.documents[rows["document"]])

    def with_phrases(self, occurrences: pd.DataFrame, contexts: Contexts) -> Self:
        """The graphs once these disjoint occurrences have taken their tokens.

        Two occurrences are one pair, at the least distance between their tokens. A phrase that is
        no node takes its tokens out of the graphs.
        """
        sentences = zip(occurrences["document"].tolist(), occurrences["sentence"], strict=True)
        starts = np.array([contexts.starts[place] for place in sentences], np.int64)
        firsts = starts + occurrences["first"].to_numpy()
        lengths = (occurrences["last"] - occurrences["first"] + 1).to_numpy()
        taken = np.arange(lengths.sum()) + (firsts - lengths.cumsum() + lengths).repeat(lengths)
        document, word = contexts.document, contexts.word
        node, opening = word.copy(), np.arange(len(word))
        node[taken] = self.lemmas.get_indexer(pd.Index(occurrences["lemma"])).repeat(lengths)
        opening[taken] = firsts.repeat(lengths)
        is_taken = np.isin(np.arange(len(word)), taken)

        lost = pd.DataFrame({"document": document[taken], "node": word[taken], "count": -1})
        gained = pd.DataFrame({"document": document[firsts], "node": node[firsts], "count": 1})
        counts = pd.concat([self.counts, lost, gained])
        edges = [self.edges]
        for pairs in contexts.pairs:
            a, b, distance = np.array(pairs)[:, is_taken[pairs[0]] | is_taken[pairs[1]]]
            edges.append(_edges(document[a], word[a], word[b], distance, -1))
            a, b, distance = _nearest(opening[a], opening[b], distance)
            edges.append(_edges(document[a], node[a], node[b], distance, 1))
        return replace(
            self,
            counts=_summed(counts[counts["node"] >= 0], ["document", "node"]),
            edges=_summed(pd.concat(edges), ["document", "source", "target"]),
        )


def stored(
    reader: Reader,
    selection: Selection,
    lemmas: list[str],
    places: dict[str, int],
    kinds: list[str],
) -> NodeGraphs:
    """The stored graphs among the words of `places`, which gives their places in `lemmas`.

    Two words have a row for each kind of edge, until `with_phrases` sums them.
    """
    name, parameters = "themes/cooccurrences", {"places": places, "kinds": kinds}
    gives = "the counts and edges of those words in each document"
    reader.show(name, parameters | {"documents": selection.documents}, gives)
    documents = pd.Index(selection.documents, dtype=str)

    def ask(batch: Selection) -> tuple[pd.DataFrame, pd.DataFrame]:
        return tables(reader.rows(name, documents=batch.documents, **parameters))

    def tables(rows: list[Any]) -> tuple[pd.DataFrame, pd.DataFrame]:
        numbers = documents.get_indexer(pd.Index([row["document"] for row in rows], dtype=str))

        def table(**columns: str) -> pd.DataFrame:
            lists = {column: [row[key] for row in rows] for column, key in columns.items()}
            sizes = np.array(list(map(len, lists["count"])), np.int64)
            flat = {
                column: np.fromiter(chain.from_iterable(each), float if column == "weight" else int)
                for column, each in lists.items()
            }
            return pd.DataFrame({"document": numbers.repeat(sizes), **flat})

        edges = table(source="source", target="target", count="pairs", weight="weight")
        return table(node="word", count="count"), edges

    words = sum(selection.words[id_] for id_ in selection.documents)
    batches = selection.batches(words=min(_BATCH, words // THREADS + 1))
    counts, edges = zip(tables([]), *reader.map(ask, batches), strict=True)
    return NodeGraphs(documents, pd.Index(lemmas, dtype=str), pd.concat(counts), pd.concat(edges))


def _nearest(a: Ints, b: Ints, distance: Ints) -> Ints:
    """Each distinct pair once, at its least distance."""
    pairs = pd.DataFrame({"a": np.minimum(a, b), "b": np.maximum(a, b), "distance": distance})
    return pairs.groupby(["a", "b"], as_index=False).min().to_numpy(np.int64).T


def _edges(document: Ints, a: Ints, b: Ints, distance: Ints, sign: int) -> pd.DataFrame:
    """What pairs add to the edges between two different nodes, or take from them."""
    ends = {"source": np.minimum(a, b), "target": np.maximum(a, b)}
    table = pd.DataFrame({"document": document, **ends, "count": sign, "weight": sign / distance})
    return table[(table["source"] >= 0) & (table["source"] != table["target"])]


def _summed(table: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    table = table.groupby(keys, as_index=False).sum()
    return table[table["count"] > 0].reset_index(drop=True)
