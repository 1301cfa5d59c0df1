"""The map of the themes: their strongest words and phrases, coloured by theme."""

from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, Patch

from gowdb.analysis.frames import limit
from gowdb.analysis.themes import Themes
from gowdb.palette import GREY, theme_colour, tint
from gowdb.views import theme_maps
from gowdb.views.plots import layout, networks
from gowdb.views.plots.figure import Plot, inches, label, styled

_MOST_WORDS, _MOST_THEMES = 300, 30
_POINTS = (9, 16)
"""The type sizes of the rarest and the most frequent word."""
_LEGEND_POINTS, _NUMBER_POINTS = 9.5, 7
_MARGIN, _HEADING, _NOTE, _LEGEND_ROW, _SWATCH = 0.3, 0.45, 0.35, 0.21, 0.7
_NARROWEST, _ASPECT = 7.5, 1.5


@styled()
def draw(found: Themes, top: int) -> Plot:
    """A map of `top` words and phrases, at most 300, of the 30 largest themes at most.

    Each theme that is drawn has a line in the legend. Those past the palette are grey, so every
    theme also has its number on the map.
    """
    if found.themes.empty:
        figure = Plot(figsize=(_NARROWEST, 1.5))
        figure.text(0.5, 0.5, "These documents have too few words to make themes.", ha="center")
        return figure
    nodes = theme_maps.nodes(found, _MOST_THEMES, min(limit(top), _MOST_WORDS))
    edges = theme_maps.edges(found, nodes)
    themes = found.themes[found.themes["theme"].isin(nodes["theme"])]
    texts = [label(word) for word in nodes["word"]]
    counts = np.log(nodes["count"].to_numpy(float))
    sizes = np.interp((counts - counts.min()) / (np.ptp(counts) or 1), (0, 1), _POINTS)
    boxes = networks.boxes(texts, sizes)
    graph: nx.Graph[int] = nx.empty_graph(len(nodes))
    graph.add_edges_from(sorted(zip(edges["source"], edges["target"], strict=True)))
    points = layout.in_clusters(graph, nodes["theme"].tolist(), boxes, _ASPECT)

    entries = [
        f"{theme}  {label(name, 60)}  ({_percent(share)})"
        for theme, name, share in themes[["theme", "label", "share"]].to_numpy()
    ]
    entry_width = max(inches(entry, _LEGEND_POINTS) for entry in entries) + _SWATCH
    low, high = layout.bounds(points, boxes)
    width, height = high - low + 2 * _MARGIN
    width = max(width, _NARROWEST, entry_width)
    points += np.array([width, height]) / 2 - (low + high) / 2
    columns = min(int(width // entry_width), len(entries))
    below = _NOTE + _LEGEND_ROW * -(-len(entries) // columns) + 0.1
    full_height = height + _HEADING + below
    figure = Plot(figsize=(width, full_height))
    axes = figure.add_axes((0, below / full_height, 1, height / full_height))
    axes.set(xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    axes.set_title("Themes", weight="bold")
    _edges(axes, points, edges, nodes["theme"].tolist())
    for point, text, size, theme, is_named in zip(
        points, texts, sizes, nodes["theme"], nodes["in_label"].notna(), strict=True
    ):
        networks.word(axes, point, text, size, _ground(theme, is_named=is_named))
    for theme in themes["theme"]:
        own = (nodes["theme"] == theme).to_numpy()
        _field(axes, *layout.bounds(points[own], boxes[own]), theme)
    figure.legend(
        [Patch(color=_ground(theme, is_named=True)) for theme in themes["theme"]],
        entries,
        loc="lower center",
        bbox_to_anchor=(0.5, _NOTE / full_height),
        ncols=columns,
        fontsize=_LEGEND_POINTS,
        borderaxespad=0,
    )
    note = (
        f"{len(nodes)} of {len(found.words):,} words and phrases, in {len(themes)} of "
        f"{len(found.themes)} themes, sized by count. A share is of all the themes' occurrences."
    )
    figure.text(0.5, 0.15 / full_height, note, ha="center", size=8.5, alpha=0.75)
    return figure


def _percent(share: float) -> str:
    return f"{share:.1%}" if share >= 0.0005 else "under 0.1%"


def _ground(theme: int, *, is_named: bool) -> str:
    """Deeper for the words of the label."""
    return tint(theme_colour(theme - 1), 0.45 if is_named else 0.18)


def _edges(axes: Axes, points: layout.Points, edges: pd.DataFrame, themes: list[int]) -> None:
    """In its theme's colour, or pale between two themes."""
    weighted = list(zip(edges["source"], edges["target"], edges["weight"] ** 0.5, strict=True))
    colours = [
        theme_colour(themes[a] - 1) if themes[a] == themes[b] else tint(GREY, 0.6)
        for a, b, _ in weighted
    ]
    networks.lines(axes, points, weighted, colours)


def _field(axes: Axes, low: layout.Points, high: layout.Points, theme: int) -> None:
    """A pale ground for a theme's words, with its number at the corner."""
    margin, colour = layout.CLUSTER_MARGIN, theme_colour(theme - 1)
    (x, y), (width, height) = low, high - low
    look: dict[str, Any] = {"fc": tint(colour, 0.05), "ec": tint(colour, 0.35), "lw": 0.7}
    axes.add_patch(FancyBboxPatch((x, y), width, height, f"round,pad={margin}", zorder=0, **look))
    disc = {"boxstyle": "circle,pad=0.2", "fc": "white", "ec": colour, "lw": 0.9}
    corner = x - 0.7 * margin, y + height + 0.7 * margin
    axes.text(*corner, str(theme), size=_NUMBER_POINTS, ha="center", va="center", bbox=disc)
