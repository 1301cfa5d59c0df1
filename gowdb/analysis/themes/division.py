"""The division of the corpus graph into themes."""

from typing import NamedTuple

import pandas as pd

from gowdb.analysis.frames import concatenated
from gowdb.analysis.narrowing import Exclusion
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.analysis.themes import corpus_graph, node_graphs, phrase_nodes
from gowdb.analysis.themes.node_graphs import NodeGraphs

SMALLEST = 3
"""Words in a theme."""


class Division(NamedTuple):
    """The fields of `Themes` that have these names, without spellings or labels."""

    nodes: pd.DataFrame
    edges: pd.DataFrame
    graphs: NodeGraphs
    phrases: pd.DataFrame


def divide(
    reader: Reader,
    selection: Selection,
    kinds: list[str],
    words: int | None,
    exclusion: Exclusion,
    resolution: float,
) -> Division:
    """The themes among at most so many words and phrases. No token counts for two of them."""
    vocabulary = corpus_graph.vocabulary(reader, selection, words, exclusion)
    lemmas, is_phrase = vocabulary["lemma"].tolist(), vocabulary["is_phrase"]
    places = {lemma: i for i, lemma in enumerate(lemmas) if not is_phrase[i]}
    phrases = set(vocabulary["lemma"][is_phrase])
    unwanted = {text for text in exclusion.texts if " " in text}
    of_words = node_graphs.stored(reader, selection, lemmas, places, kinds)
    found = phrase_nodes.occurrences(reader, selection, sorted(phrases | unwanted))
    contexts = phrase_nodes.contexts(reader, selection, found, places, kinds)
    while True:
        taken = phrase_nodes.disjoint(found, unwanted)
        graphs = of_words.with_phrases(taken, contexts)
        nodes, edges = _divided(reader, vocabulary, graphs, resolution)
        # A phrase that is in no theme gives its tokens back, or no table would account for them.
        if not (strays := set(taken["lemma"]) - set(nodes["lemma"]) - unwanted):
            return Division(nodes, edges, graphs, taken)
        found = found[~found["lemma"].isin(strays)]


def _divided(
    reader: Reader, vocabulary: pd.DataFrame, graphs: NodeGraphs, resolution: float
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The nodes that are in a theme, with their own counts, and the edges between them."""
    own = graphs.counts.groupby("node")["count"].agg(count="sum", documents="size")
    own = own.reindex(vocabulary.index, fill_value=0)
    nodes = vocabulary.assign(
        count=own["count"],
        documents=own["documents"],
        in_phrases=(vocabulary["count"] - own["count"]).mask(vocabulary["is_phrase"], 0),
        information=vocabulary["information"] * own["count"] / vocabulary["count"],
    )
    edges = corpus_graph.edges(graphs)
    communities = corpus_graph.communities(reader, nodes["lemma"].tolist(), edges, resolution)
    themes = [nodes.iloc[places] for places in communities if len(places) >= SMALLEST]
    themes.sort(key=lambda members: -members["count"].sum())
    numbered = [members.assign(theme=theme) for theme, members in enumerate(themes, 1)]
    nodes = concatenated(numbered or [nodes.head(0).assign(theme=0)])
    is_inside = edges["source"].isin(nodes["lemma"]) & edges["target"].isin(nodes["lemma"])
    edges = edges[is_inside].reset_index(drop=True)
    nodes = corpus_graph.with_ties(nodes, edges)
    return nodes.assign(rank=nodes.groupby("theme").cumcount() + 1), edges
