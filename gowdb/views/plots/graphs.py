"""A document's graphs-of-words."""

from math import sqrt

import networkx as nx
import numpy as np
import pandas as pd

from gowdb.analysis import ranking
from gowdb.analysis.reader import Reader
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.selection import Selection
from gowdb.palette import EDGES, tint
from gowdb.views import pictures
from gowdb.views.plots import layout, networks
from gowdb.views.plots.figure import Plot, label, styled

_LINKS = 3
_POINTS = (9, 17)
"""The type sizes of the lowest and the highest score."""
_MARGIN, _HEADING, _NOTE = 0.25, 0.45, 0.35
_NARROWEST = 5.6


def draw(
    reader: Reader, selection: Selection, graph: str, method: str, weight: str | None, top: int
) -> Plot:
    """The document's best words and their strongest edges, with a panel for each kind."""
    pictures.require_graph(reader, selection, graph)
    scoring = Scoring.choose(reader, "word", method, graph, weight)
    words = ranking.per_document(reader, selection, scoring, pictures.size(top))
    rows = reader.table(
        "pictures/document_graph",
        documents=selection.documents,
        kinds=scoring.kinds,
        lemmas=words["lemma"].tolist(),
        top=len(words),
        links=_LINKS,
    ).dropna(subset="edge")
    place = {lemma: i for i, lemma in enumerate(words["lemma"])}
    edges: dict[str, list[tuple[int, int, float]]] = {kind.lower(): [] for kind in scoring.kinds}
    for word, edge, other, kind in rows[["word", "edge", "other", "kind"]].to_numpy():
        edges[kind.lower()].append((place[word["lemma"]], place[other["lemma"]], edge["weight"]))
    [document] = selection.documents
    note = (
        f"{len(words)} of {selection.words[document]:,} words, sized by {scoring.name}; "
        f"the {_LINKS} strongest edges of each"
    )
    return _figure(label(document, 40), words, edges, note)


@styled()
def _figure(
    title: str, words: pd.DataFrame, edges: dict[str, list[tuple[int, int, float]]], note: str
) -> Plot:
    scores = words["score"].fillna(0).to_numpy(float)
    shares = (scores - scores.min()) / (np.ptp(scores) or 1)
    sizes = np.interp(shares, (0, 1), _POINTS)
    texts = [label(word) for word in words["word"]]
    boxes = networks.boxes(texts, sizes)
    union: nx.Graph[int] = nx.empty_graph(len(words))
    union.add_edges_from(sorted((a, b) for panel in edges.values() for a, b, _ in panel))
    side = sqrt(len(words))
    across, down = (1.45, 0.95) if len(edges) == 1 else (0.85, 0.95)
    points = layout.place(union, boxes, side * across, side * down)
    low, high = layout.bounds(points, boxes)
    width, height = high - low + 2 * _MARGIN
    width = max(width, _NARROWEST)
    points += np.array([width, height]) / 2 - (low + high) / 2
    full_height = height + _HEADING + _NOTE
    figure = Plot(figsize=(width * len(edges), full_height))
    for i, (kind, panel) in enumerate(edges.items()):
        axes = figure.add_axes(
            (i / len(edges), _NOTE / full_height, 1 / len(edges), height / full_height)
        )
        axes.set(xlim=(0, width), ylim=(0, height))
        axes.set_axis_off()
        axes.set_title(f"{title}: {kind}", color=EDGES[kind], weight="bold")
        networks.lines(axes, points, sorted(panel), [EDGES[kind]] * len(panel))
        for point, text, size, share in zip(points, texts, sizes, shares, strict=True):
            networks.word(axes, point, text, size, tint(EDGES[kind], 0.08 + 0.3 * share))
    figure.text(0.5, 0.15 / full_height, note, ha="center", size=8.5, alpha=0.75)
    return figure
