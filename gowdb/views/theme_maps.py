"""The part of the themes that a map has room for, in the report and in a plot."""

from collections import Counter

import pandas as pd

from gowdb.analysis.themes import Themes

_LINKS = 2
_BRIDGES = 16
_SEEN_FIRST = 100
"""About how many words a wide screen shows before a theme is chosen."""


def nodes(found: Themes, themes: int, most: int) -> pd.DataFrame:
    """At most so many rows of `found.nodes`, of so many themes, in the order in which to add them.

    Themes take turns, each beginning with its label, and a larger one's turn comes more often.
    """
    table = found.nodes[found.nodes["theme"] <= themes].sort_values(["theme", "in_label", "rank"])
    shares = table["theme"].map(found.themes.set_index("theme")["share"]).astype(float)
    turns = table.groupby("theme").cumcount() / shares**0.35
    return table.loc[turns.sort_values(kind="stable").index[:most]].reset_index(drop=True)


def edges(found: Themes, drawn: pd.DataFrame) -> pd.DataFrame:
    """Each drawn node's strongest edges to those before it, and the strongest between themes.

    `source` and `target` are places in `drawn`, the source being the earlier.
    """
    place = {lemma: i for i, lemma in enumerate(drawn["lemma"])}
    theme = drawn["theme"].tolist()
    links, bridges, rows = Counter[int](), 0, []
    by_weight = found.edges.sort_values("weight", ascending=False, kind="stable")
    for edge in by_weight.to_dict("records"):
        if edge["source"] not in place or edge["target"] not in place:
            continue
        earlier, later = sorted((place[edge["source"]], place[edge["target"]]))
        bridging = theme[earlier] != theme[later] and later < _SEEN_FIRST
        if links[later] < _LINKS or (bridging and bridges < _BRIDGES):
            links[later] += 1
            bridges += bridging
            rows.append(edge | {"source": earlier, "target": later})
    return pd.DataFrame(rows, columns=found.edges.columns)
