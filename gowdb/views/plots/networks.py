"""The marks of a drawn graph: words in boxes, and curved edges. A unit of the axes is an inch."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba
from matplotlib.text import Text

from gowdb.views.plots.figure import inches
from gowdb.views.plots.layout import Points


def boxes(texts: Iterable[str], sizes: Iterable[float]) -> Points:
    """The width and height that `word` takes for each text, at its type size."""
    sized = zip(texts, sizes, strict=True)
    return np.array([(inches(text, size) + size / 120, size / 45) for text, size in sized])


def word(axes: Axes, point: Points, text: str, size: float, ground: str) -> Text:
    """A word in a box of some colour."""
    box = {"boxstyle": "round,pad=0.25", "fc": ground, "lw": 0}
    return axes.text(point[0], point[1], text, size=size, ha="center", va="center", bbox=box)


def lines(
    axes: Axes, points: Points, edges: list[tuple[int, int, float]], colours: list[str]
) -> None:
    """Edges between points, thicker and darker for a greater weight."""
    most = max((weight for *_, weight in edges), default=1)
    shares = [weight / most for *_, weight in edges]
    coloured = zip(colours, shares, strict=True)
    axes.add_collection(
        LineCollection(
            [_bowed(points[a], points[b]) for a, b, _ in edges],
            linewidths=[0.6 + 2.6 * share for share in shares] or None,
            colors=[to_rgba(colour, 0.3 + 0.55 * share) for colour, share in coloured],
        )
    )


def _bowed(start: Points, end: Points) -> Points:
    """A slight curve, so that an edge that passes behind a word does not seem to end there."""
    along = np.linspace(0, 1, 16)[:, None]
    across = (end - start)[::-1] * [-1, 1]
    return start + along * (end - start) + 0.3 * along * (1 - along) * across
