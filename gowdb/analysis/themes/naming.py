"""Which of a theme's words and phrases name it."""

import pandas as pd

from gowdb import languages
from gowdb.analysis.themes.node_graphs import NodeGraphs
from gowdb.text.spelling import fold

_LENGTH = 3
_PHRASE_FACTOR = 1.5
_LEAST_MARK = 0.02
"""Added to every mark, so that strength decides where long documents have all the themes."""


def places(nodes: pd.DataFrame, graphs: NodeGraphs, language: str) -> "pd.Series[float]":
    """For each of the themes' nodes, its place in its theme's label from 1, or NaN.

    Nouns, names and phrases come before other words and lone letters, and then the greater

        merit = strength x sqrt(mark + 0.02), times 1.5 for a phrase

    A node is passed over if it shares a word with one that the label has.
    """
    marks = nodes["lemma"].map(_marks(nodes, graphs)).astype(float)
    merit = nodes["strength"] * (marks + _LEAST_MARK) ** 0.5
    merit = merit.mask(nodes["is_phrase"], merit * _PHRASE_FACTOR).round(9)
    is_letter = nodes["lemma"].map(lambda text: len(text) == 1 and text != text.swapcase())
    ranked = nodes.assign(names=(nodes["nominal"] > 0.5) & ~is_letter.astype(bool), merit=merit)
    ranked = ranked.sort_values(["names", "merit", "lemma"], ascending=[False, False, True])
    known = languages.language(language)
    found = {}
    for _, candidates in ranked.groupby("theme"):
        said: list[set[str]] = []
        for row, lemma, spelling in candidates[["lemma", "word"]].itertuples():
            words = {word.lstrip("@#") for word in fold(f"{lemma} {spelling}").split()}
            words -= known.of | known.articles
            if all(map(words.isdisjoint, said)):
                said.append(words)
                found[row] = len(said)
            if len(said) == _LENGTH:
                break
    return pd.Series(found, index=nodes.index, dtype=float)


def _marks(nodes: pd.DataFrame, graphs: NodeGraphs) -> "pd.Series[float]":
    """By lemma, how far a node marks off the documents of its theme, from 0 to 1.

    With p the theme's share of the other nodes' occurrences in a document, averaged over the node's
    occurrences, and q that share in all the documents: mark = (p - q) / (1 - q), or 0 if less.
    """
    uses = graphs.counts_of(nodes["lemma"]).merge(nodes[["lemma", "theme"]])
    nodes = nodes.set_index("lemma")

    def others(table: pd.DataFrame, *by: str) -> "pd.Series[int]":
        counts = table["count"]
        return (table.groupby(list(by))["count"].transform("sum") if by else counts.sum()) - counts

    shares = others(uses, "document", "theme") / others(uses, "document").clip(lower=1)
    p = (shares * uses["count"]).groupby(uses["lemma"]).sum() / nodes["count"]
    q = others(nodes, "theme") / others(nodes)
    return ((p - q) / (1 - q)).where(p - q > 0, 0)
