"""The corpus graph: the words and phrases that can make themes, their edges, and communities."""

from math import sqrt

import numpy as np
import pandas as pd

from gowdb.analysis.communities import leiden
from gowdb.analysis.narrowing import Exclusion
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.analysis.themes.node_graphs import NodeGraphs

_FEWEST_WORDS, _MOST_WORDS = 30, 600
"""By default the graph has twice the root of the number of tokens, within these bounds."""
_NEIGHBOURS = 8
_FREQUENT = 15
"""So many nodes of a document are its most frequent."""
_LEAST_EXCESS = 1.5
"""An edge must be this many times stronger than chance."""


def vocabulary(
    reader: Reader, selection: Selection, size: int | None, exclusion: Exclusion
) -> pd.DataFrame:
    """The words and phrases that say most about their documents, in the order of their lemmas.

    The columns are `lemma is_phrase count documents information nominal`, by the stored counts.
    """
    usual_size = min(_MOST_WORDS, max(_FEWEST_WORDS, int(2 * sqrt(selection.length))))
    table = reader.step(
        "themes/vocabulary",
        "the words and phrases of the corpus graph",
        documents=selection.documents,
        tokens=selection.length,
        excluded=exclusion.parameter,
        words=size or usual_size,
    )
    table = table.astype({"is_phrase": bool, "count": int, "information": float, "nominal": float})
    return without_rare_extensions(table).sort_values("lemma", ignore_index=True)


def without_rare_extensions(table: pd.DataFrame) -> pd.DataFrame:
    """A vocabulary without the phrases that are under a tenth of a phrase that they contain.

    Otherwise *poor customer service* and its like would each take a piece of *customer service*.
    """
    counts = dict(table.loc[table["is_phrase"], ["lemma", "count"]].to_numpy())
    rare = [
        longer
        for longer, count in counts.items()
        if any(
            10 * count < uses and f" {inner} " in f" {longer} " for inner, uses in counts.items()
        )
    ]
    return table[~table["lemma"].isin(rare)]


def edges(graphs: NodeGraphs) -> pd.DataFrame:
    """`source target weight count documents`: each word's strongest edges that exceed chance.

    With O an edge's observed strength, s and s' the sums of O at its ends, and S the sum of all s,
    chance would give E = s s' / S. The weight is (O - E) / sqrt(s s'), so that words are not joined
    merely for being frequent.
    """
    table = _observed(graphs)
    sums = _from_both_ends(table).groupby("lemma")["observed"].sum()
    product = (table["source"].map(sums) * table["target"].map(sums)).astype(float)
    expected = product / sums.sum()
    table["weight"] = ((table["observed"] - expected) / np.sqrt(product)).round(9)
    table = table[table["observed"] > _LEAST_EXCESS * expected]
    ends = _from_both_ends(table)
    ends = ends.sort_values(["weight", "source", "target"], ascending=[False, True, True])
    strongest = ends.groupby("lemma").head(_NEIGHBOURS).index
    kept: pd.DataFrame = table[table.index.isin(strongest)].sort_values(
        ["source", "target"], ignore_index=True
    )
    kept = kept.assign(**{end: graphs.lemmas[kept[end]] for end in ("source", "target")})
    return kept.reindex(columns=["source", "target", "weight", "count", "documents"])


def _observed(graphs: NodeGraphs) -> pd.DataFrame:
    """`source target count documents observed`: the documents' edges, merged.

    observed = the sum over documents of ln(1 + the edge's weight), plus 1 for each document after
    the first that has both nodes among its most frequent: short texts have too few edges to go by.
    """
    edges = graphs.edges.assign(observed=np.log1p(graphs.edges["weight"]))
    table = edges.groupby(["source", "target"], as_index=False).agg(
        count=("count", "sum"), documents=("count", "size"), observed=("observed", "sum")
    )
    by_count = graphs.counts.sort_values(["count", "node"], ascending=[False, True])
    frequent = by_count.groupby("document").head(_FREQUENT)
    frequent = frequent.sort_values(["document", "node"])
    document, node = frequent["document"].to_numpy(), frequent["node"].to_numpy()
    both = np.zeros((len(graphs.lemmas),) * 2, np.int64)
    for apart in range(1, _FREQUENT):
        same = document[:-apart] == document[apart:]
        np.add.at(both, (node[:-apart][same], node[apart:][same]), 1)
    together = both[table["source"], table["target"]]
    return table.assign(observed=table["observed"] + np.maximum(together - 1, 0))


def communities(
    reader: Reader, lemmas: list[str], edges: pd.DataFrame, resolution: float
) -> list[list[int]]:
    """The Leiden communities of the graph, each as places in `lemmas`."""
    if edges.empty:
        return []
    place = {lemma: i for i, lemma in enumerate(lemmas)}
    sources, targets = (edges[end].map(place).tolist() for end in ("source", "target"))
    nodes = "the words, each by its row in the first statement, from 0"
    [found] = leiden(reader, (sources, targets, edges["weight"].tolist()), [resolution], nodes)
    return found


def with_ties(words: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """The themes' words, the strongest of each first, with `strength bridge links_to via`.

    `inside` is the weight of a word's edges within its theme, and `outside` that of its edges into
    `links_to`, the other theme that it is most tied to. `via` has its closest neighbour in each.

    strength = inside x sqrt((information + 1) x count), divided by the theme's greatest
    bridge   = the lesser of inside and outside, divided by the graph's greatest
    """
    words = words.set_index("lemma")
    ends = _from_both_ends(edges).sort_values(["weight", "neighbour"], ascending=[False, True])
    ends["theme"] = ends["neighbour"].map(words["theme"])
    ties = ends.groupby(["lemma", "theme"], as_index=False).agg(
        weight=("weight", "sum"), closest=("neighbour", "first")
    )
    ties = ties.round({"weight": 9}).sort_values(["weight", "theme"], ascending=[False, True])
    is_inside = ties["theme"] == ties["lemma"].map(words["theme"])
    words = words[words.index.isin(ties["lemma"])]
    inside, outside = (
        part.drop_duplicates("lemma").set_index("lemma").reindex(words.index)
        for part in (ties[is_inside], ties[~is_inside])
    )
    strength = inside["weight"].fillna(0) * ((words["information"] + 1) * words["count"]) ** 0.5
    bridge = inside["weight"].where(inside["weight"] < outside["weight"], outside["weight"])
    closest = zip(inside["closest"], outside["closest"], strict=True)
    via = [[lemma for lemma in pair if pd.notna(lemma)] for pair in closest]
    table = words.assign(
        strength=(strength / strength.groupby(words["theme"]).transform("max")).fillna(0),
        bridge=(bridge / bridge.max()).fillna(0),
        links_to=outside["theme"].astype("Int64"),
        via=pd.Series(via, words.index, dtype=object),
    )
    table = table.astype({"strength": float, "bridge": float}).round({"strength": 9, "bridge": 9})
    return table.reset_index().sort_values(
        ["theme", "strength", "lemma"], ascending=[True, False, True], ignore_index=True
    )


def _from_both_ends(edges: pd.DataFrame) -> pd.DataFrame:
    """Each edge twice, under its index: with each end as `lemma`, and the other as `neighbour`."""
    return pd.concat(
        [
            edges.assign(lemma=edges["source"], neighbour=edges["target"]),
            edges.assign(lemma=edges["target"], neighbour=edges["source"]),
        ]
    )
