"""Sentences for the corpus's words, phrases and edges: concordance lines from several documents."""

import re
from typing import Any

import pandas as pd

from gowdb.analysis import concordance
from gowdb.analysis.patterns import Term
from gowdb.analysis.scope import Scope
from gowdb.analysis.tables import limit
from gowdb.store.connection import Transaction
from gowdb.views.report.page import Item
from gowdb.views.report.passages import Passages, Use, awkwardness

_OF_TERM, _OF_EDGE = 6, 3
_TERM_DOCUMENTS, _EDGE_DOCUMENTS = 500, 20
"""How many documents are weighed as sources, which bounds the work in a large corpus."""
_LINES = 2_000
_FIRST_WORD = re.compile(r"[^\s,;:!?()\"“”—]*")


def of_terms(scope: Scope, items: list[Item], terms: list[Term], passages: Passages) -> None:
    """Give each item the `quotes` of its term."""
    subjects = [[item["lemma"]] for item in items]
    sources = _sources(scope, subjects, _OF_TERM, _TERM_DOCUMENTS)
    asked = [
        {"documents": documents, "terms": [term.parameter]}
        for term, documents in zip(terms, sources, strict=True)
    ]
    for item, lines in zip(items, _lines(scope, ["lines"], asked, _OF_TERM), strict=True):
        item["quotes"] = [passages.quote(Use(text, span), id_) for id_, text, *span in lines]


def of_edges(scope: Scope, edges: list[Item], words: list[Item], passages: Passages) -> None:
    """Give each proximity edge the `quotes` of some of the pairs that it counts."""
    ends = [(words[edge["source"]], words[edge["target"]]) for edge in edges]
    subjects = [sorted(word["lemma"] for word in pair) for pair in ends]
    sources = _sources(scope, subjects, _OF_EDGE, _EDGE_DOCUMENTS)
    asked = []
    for pair, documents in zip(ends, sources, strict=True):
        rarer, other = (word["lemma"] for word in sorted(pair, key=lambda word: word["count"]))
        term = Term.of_graphs(rarer)
        asked.append(
            concordance.joining(scope, term, "proximity")
            | {"documents": documents, "terms": [term.parameter]}
            | {"others": [{"lemma": other, "form": ""}], "relation": None, "negated": False}
        )
    found = _lines(scope, ["partners", "pair_lines"], asked, _OF_EDGE)
    for edge, lines in zip(edges, found, strict=True):
        edge["quotes"] = [passages.quote(_ends_marked(*line), id_) for id_, *line in lines]


def _sources(scope: Scope, subjects: list[list[str]], most: int, among: int) -> list[list[str]]:
    found = scope.run("report/example_documents", subjects=subjects, most=most, among=among)
    return list(found["documents"])


def _lines(scope: Scope, wrappers: list[str], asked: list[Item], most: int) -> list[list[Any]]:
    """For each set of parameters, `document text start end` of a few lines."""

    def read(transaction: Transaction) -> list[pd.DataFrame]:
        return [
            scope.step(transaction, "terms/uses", *wrappers, top=limit(_LINES), **parameters)
            for parameters in asked
        ]

    return [_varied(table, most) for table in scope.steady(read)]


def _varied(table: pd.DataFrame, most: int) -> list[Any]:
    """One line from each document before a second from any, and no sentence twice."""
    table = table.drop_duplicates("text")
    table = table.sort_values("text", key=lambda texts: texts.map(awkwardness), kind="stable")
    turns = table.groupby("document").cumcount().sort_values(kind="stable")
    chosen = table.loc[sorted(turns.index[:most]), ["document", "text", "start", "end"]]
    return list(chosen.to_numpy().tolist())


def _ends_marked(text: str, start: int, end: int) -> Use:
    """A line reaches from one word of the pair to the other."""
    stretch = text[start:end]
    first, last = (len(_FIRST_WORD.findall(way)[0]) for way in (stretch, stretch[::-1]))
    apart = first + last <= len(stretch)
    return Use(text, [start, start + first, end - last, end] if apart else [start, end])
