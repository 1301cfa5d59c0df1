"""Graphs-of-words side by side, and the documents nearest to one."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import pandas as pd

from gowdb.analysis import labels, methods
from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import graph_kinds
from gowdb.analysis.tables import joined, limit
from gowdb.errors import require_choice
from gowdb.messages import log

VIEWS = ("summary", "words", "edges")
_PROFILE = 100
_POSTINGS = 30_000
_CANDIDATES = 20
"""Documents that `similar` scores in full, beyond those that it was asked for."""
_ITEM = [
    *("score", "lemma", "other_lemma", "word", "other_word"),
    *("count", "other_count", "share", "other_share"),
]


@dataclass(frozen=True)
class _Side:
    name: str
    document: str
    kinds: list[str]


def similar(
    scope: Scope, document: str, among: list[str] | None, graph: str, top: int
) -> pd.DataFrame:
    """The documents most like one, with the words and edges that make them so."""
    table = scope.run(
        "relations/similar",
        document=document,
        among=among,
        kinds=graph_kinds(scope, graph),
        profile=_PROFILE,
        postings=_POSTINGS,
        candidates=limit(top and top + _CANDIDATES),
        top=limit(top),
    )
    if table.empty and among != []:
        log.warning("No document shares a telling word with %r.", document)
    turned = _turned(scope, document, [edge for edges in table["edges"] for edge in edges])
    table["edges"] = [
        [" + ".join(_in_order(edge, turned)[2:]) for edge in edges] for edges in table["edges"]
    ]
    table.insert(0, "rank", range(1, len(table) + 1))
    return table


def documents(scope: Scope, a: str, b: str, graph: str, show: str, top: int) -> pd.DataFrame:
    """What two documents share, and what each stresses more."""
    kinds = graph_kinds(scope, graph)
    return _view(scope, _Side(a, a, kinds), _Side(b, b, kinds), "words", show, top)


def kinds(scope: Scope, document: str, graph: str, show: str, top: int) -> pd.DataFrame:
    """The same for each pair of one document's kinds of graph, or for the pairs with `graph`."""
    graph_kinds(scope, graph)
    names = methods.GRAPHS[: 2 if scope.stored.recipe.parser.constituency == "none" else 3]

    def compared(pair: tuple[str, str]) -> pd.DataFrame:
        one, other = (_Side(name, document, methods.kinds(name)) for name in pair)
        table = _view(scope, one, other, "degrees", show, top)
        table.insert(0, "graphs", "/".join(pair))
        return table

    return joined(scope.map(compared, (p for p in combinations(names, 2) if graph in (*p, "all"))))


def _view(scope: Scope, one: _Side, other: _Side, words: str, show: str, top: int) -> pd.DataFrame:
    """One view of two sides, whose words are weighed as `words` says."""
    require_choice("view", show, VIEWS)
    sides = [{"document": side.document, "kinds": side.kinds} for side in (one, other)]

    def by(name: str) -> pd.DataFrame:
        aspect = words if name == "words" else name
        table = scope.run("relations/compare", sides=sides, aspect=aspect, top=limit(top))
        _label_apart(scope, [item for items in table["items"] for item in items])
        if name == "edges":
            _order_edges(scope, table, one, other)
        return table.assign(aspect=name, side=["both", one.name, other.name])

    table = joined(scope.map(by, VIEWS[1:] if show == "summary" else [show]))
    return _summary(table) if show == "summary" else _items(table, show)


def _label_apart(scope: Scope, items: list[list[Any]]) -> None:
    """Change the spellings in a comparison's items where two lemmas have the same one."""
    lemma, other_lemma, word, other_word = map(
        _ITEM.index, ("lemma", "other_lemma", "word", "other_word")
    )
    ends = [
        (item, item[key], text)
        for item in items
        for key, text in ((lemma, word), (other_lemma, other_word))
        if item[key]
    ]
    spelt = {key: item[text] for item, key, text in ends}
    shown = labels.distinct(scope, spelt)
    for item, key, text in ends:
        if shown[key] != spelt[key]:
            item[text] = shown[key]


def _order_edges(scope: Scope, table: pd.DataFrame, one: _Side, other: _Side) -> None:
    """Turn each listed edge the way its side writes it."""
    shared, first, second = table["items"]
    for side, items in ((one, shared + first), (other, second)):
        turned = _turned(scope, side.document, [item[1:5] for item in items])
        for item in items:
            item[1:5] = _in_order(item[1:5], turned)


def _turned(scope: Scope, document: str, edges: list[list[str]]) -> set[Any]:
    """The pairs of lemmas that a document writes against the alphabet, as it does `citric acid`."""
    pairs = [edge[:2] for edge in edges]
    found = scope.run("relations/word_order", document=document, pairs=pairs)
    return set(found.itertuples(index=False, name=None))


def _in_order(edge: list[str], turned: set[Any]) -> list[str]:
    lemma, other_lemma, word, other_word = edge
    return [other_lemma, lemma, other_word, word] if (lemma, other_lemma) in turned else edge


def _summary(table: pd.DataFrame) -> pd.DataFrame:
    table["examples"] = [
        [item[3] if aspect == "words" else f"{item[3]} + {item[4]}" for item in items]
        for aspect, items in zip(table["aspect"], table["items"], strict=True)
    ]
    measures = ["jaccard", "correlation"]
    table[measures] = table[measures].astype(float).where(table.index.to_series() % 3 == 0, axis=0)
    return table[["aspect", "side", "size", *measures, "examples"]]


def _items(table: pd.DataFrame, aspect: str) -> pd.DataFrame:
    rows = [
        [side, rank, *item]
        for side, items in zip(table["side"], table["items"], strict=True)
        for rank, item in enumerate(items, 1)
    ]
    table = pd.DataFrame(rows, columns=["side", "rank", *_ITEM])
    named = ["word"] if aspect == "words" else ["word", "other_word"]
    figures = ["count", "other_count", "share", "other_share", "score"]
    if aspect == "edges":
        table["lemma"] += " + " + table["other_lemma"]
    return table[["side", "rank", *named, *figures, "lemma"]]
