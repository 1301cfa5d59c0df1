"""`compare`: two graphs-of-words side by side."""

from itertools import combinations
from typing import Any, NamedTuple

import pandas as pd

from gowdb.analysis import labels
from gowdb.analysis.frames import concatenated, limit
from gowdb.analysis.methods import COMPARE_VIEWS
from gowdb.analysis.pasting import Columns, Lookup
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import select
from gowdb.errors import require_choice

_FIGURES = ["count", "other_count", "share", "other_share", "score"]
_ITEM_COLUMNS = {
    "words": ["side", "rank", "word", *_FIGURES, "lemma"],
    "edges": ["side", "rank", "word", "other_word", *_FIGURES, "lemma"],
}


class _Side(NamedTuple):
    name: str
    document: str
    kinds: list[str]


class _Comparison(NamedTuple):
    """The words or the edges (`view`) of two sides."""

    first: _Side
    second: _Side
    view: str

    def parameters(self, top: int) -> dict[str, Any]:
        """One document has the same counts in every graph, so there its words go by degree."""
        sides = (self.first, self.second)
        by_degree = self.view == "words" and self.first.kinds != self.second.kinds
        return {
            "sides": [{"document": side.document, "kinds": side.kinds} for side in sides],
            "kinds": sorted({*self.first.kinds, *self.second.kinds}),
            "aspect": "degrees" if by_degree else self.view,
            "top": limit(top),
        }

    @property
    def side_names(self) -> dict[str, str]:
        return {"both": "both", "first": self.first.name, "second": self.second.name}


def compare(
    reader: Reader, a: str, b: str | None, *, show: str, graph: str | None, top: int | None
) -> pd.DataFrame:
    """Two documents or, with no `b`, each pair of one document's graphs that includes `graph`."""
    require_choice("view", show, COMPARE_VIEWS)
    select(reader, a if b is None else [a, b])
    if top is None:
        top = 6 if show == "summary" else 10
    if b is None:
        reader.edge_types(graph or "all")
        sides = [_Side(kind, a, reader.edge_types(kind)) for kind in reader.edge_kinds]
        pairs = [
            (first, second)
            for first, second in combinations(sides, 2)
            if graph in (None, "all", first.name, second.name)
        ]
    else:
        kinds = reader.edge_types(graph or "proximity")
        pairs = [(_Side(a, a, kinds), _Side(b, b, kinds))]
    views = ["words", "edges"] if show == "summary" else [show]
    comparisons = [_Comparison(*pair, view) for pair in pairs for view in views]
    parameters = [comparison.parameters(top) for comparison in comparisons]
    results = reader.map(lambda each: reader.rows("commands/compare", **each), parameters)

    tables = []
    for comparison, asked, rows in zip(comparisons, parameters, results, strict=True):
        relabelled = _tell_labels_apart(reader, [item for row in rows for item in row["items"]])
        graphs = f"{comparison.first.name}/{comparison.second.name}"
        columns = _shown_columns(comparison, relabelled)
        reader.show("commands/compare", asked, f"the {comparison.view} listed", columns)
        table = _summary(comparison, rows) if show == "summary" else _items(comparison, rows)
        if b is None:
            table.insert(0, "graphs", graphs)
        tables.append(table)
    return concatenated(tables)


def _tell_labels_apart(reader: Reader, items: list[dict[str, Any]]) -> dict[str, str]:
    """Change the items' spellings where two lemmas have the same one. Gives the changes."""
    ends = (("lemma", "word"), ("other_lemma", "other_word"))
    spellings = {item[lemma]: item[word] for item in items for lemma, word in ends}
    changed = dict(labels.distinct(reader, spellings).items() - spellings.items())
    for item in items:
        for lemma, word in ends:
            item[word] = changed.get(item[lemma], item[word])
    return changed


def _summary(comparison: _Comparison, rows: list[Any]) -> pd.DataFrame:
    def example(item: dict[str, Any]) -> str:
        is_edge = comparison.view == "edges"
        return f"{item['word']} + {item['other_word']}" if is_edge else str(item["word"])

    table = pd.DataFrame(
        {
            "aspect": comparison.view,
            "side": comparison.side_names[row["side"]],
            "size": row["size"],
            "jaccard": row["jaccard"],
            "correlation": _spearman(row["shares"], row["other_shares"]),
            "examples": [example(item) for item in row["items"]],
        }
        for row in rows
    )
    return table.astype({"jaccard": float, "correlation": float})


def _spearman(xs: list[float], ys: list[float]) -> float | None:
    """Spearman's correlation, ties sharing their mean rank. None if either list is constant."""
    if len(set(xs)) < 2 or len(set(ys)) < 2:
        return None
    return round(pd.Series(xs).rank().corr(pd.Series(ys).rank()), 9)


def _items(comparison: _Comparison, rows: list[Any]) -> pd.DataFrame:
    items = [
        item | {"side": comparison.side_names[row["side"]]} for row in rows for item in row["items"]
    ]
    if comparison.view == "edges":
        items = [item | {"lemma": f"{item['lemma']} + {item['other_lemma']}"} for item in items]
    return pd.DataFrame(items, columns=_ITEM_COLUMNS[comparison.view])


def _shown_columns(comparison: _Comparison, relabelled: dict[str, str]) -> Columns:
    """The table of `_items`, in Cypher."""
    names = _ITEM_COLUMNS[comparison.view]
    expressions: dict[str, str | Lookup] = {name: f"item.{name}" for name in names}
    expressions |= {
        "side": Lookup("side", comparison.side_names),
        "word": Lookup("item.lemma", relabelled, "item.word"),
        "other_word": Lookup("item.other_lemma", relabelled, "item.other_word"),
    }
    if comparison.view == "edges":
        expressions["lemma"] = "item.lemma + ' + ' + item.other_lemma"
    return Columns(names, expressions, unwind="items AS item")
