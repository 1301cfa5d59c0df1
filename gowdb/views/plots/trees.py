"""A sentence's two trees: constituency above its words, and dependency below them."""

from itertools import accumulate, pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path

from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.errors import GowdbError
from gowdb.messages import option
from gowdb.palette import EDGES
from gowdb.text.model import Span
from gowdb.text.trees import from_brackets
from gowdb.views import pictures
from gowdb.views.plots.figure import Plot, inches, label, styled

MOST_TOKENS = 200
_WORD, _SMALL = 12, 8.5
"""Type sizes. Every other length here is in inches, from the middle of the line of words."""
_LEVEL, _ARC, _BELOW = 0.42, 0.27, -0.34
_CENTRED: dict[str, Any] = {"ha": "center", "va": "center"}
_CLEAR = {"boxstyle": "round,pad=0.15", "fc": "white", "lw": 0}


@styled()
def draw(reader: Reader, selection: Selection, index: int) -> Plot:
    """Draw a sentence of the one selected document. The words that the graphs keep are bold."""
    sentence = pictures.sentence(reader, selection, index)
    if len(sentence["tokens"]) > MOST_TOKENS:
        raise GowdbError(
            f"Sentence {index} has {len(sentence['tokens']):,} tokens, and a figure holds "
            f"{MOST_TOKENS}. Choose another {option('sentence')}."
        )
    tokens = sentence["tokens"]
    forms = [label(token["form"]) for token in tokens]
    widths = (max(inches(form, _WORD) * 1.15 + 0.2, 0.72) for form in forms)
    borders = list(accumulate(widths, initial=0.0))
    xs = [(left + right) / 2 for left, right in pairwise(borders)]
    figure = Plot()
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    for x, form, token in zip(xs, forms, tokens, strict=True):
        axes.text(x, 0, form, size=_WORD, weight="bold" if token["kept"] else "normal", **_CENTRED)
        axes.text(x, -0.21, label(token["pos"], 8), size=_SMALL - 1, alpha=0.7, **_CENTRED)
    top = _constituents(axes, xs, from_brackets(sentence["tree"] or "")) + 0.7
    bottom = _arcs(axes, xs, tokens) - 0.35
    title = f"{label(selection.documents[0], 60)}, sentence {index}"
    axes.text(0, top - 0.3, title, size=_WORD)
    right = max(borders[-1], inches(title, _WORD)) + 0.25
    axes.set(xlim=(-0.55, right), ylim=(bottom, top))
    for kind, y, end in (("constituency", 0.3, "bottom"), ("dependency", _BELOW, "top")):
        if (top if y > 0 else -bottom) > 1.2:
            axes.text(-0.3, y, kind, rotation=90, ha="center", va=end, size=9, color=EDGES[kind])
    figure.set_size_inches(right + 0.55, top - bottom)
    return figure


def _constituents(axes: Axes, xs: list[float], spans: list[Span]) -> float:
    """Draw each constituent over its children, and give the height of the highest."""
    colour = EDGES["constituency"]
    tops = {i: (x, 0.15) for i, x in enumerate(xs)}  # of the subtrees so far, by first token
    for start, end, name in reversed(spans):
        children = [tops.pop(i) for i in range(start, end) if i in tops]
        x, y = (children[0][0] + children[-1][0]) / 2, max(y for _, y in children) + _LEVEL
        for child_x, child_y in children:  # a fork, then straight down, so no lines cross
            axes.plot([x, child_x, child_x], [y - 0.08, y - 0.27, child_y], color=colour, lw=1.1)
        axes.text(
            x, y, label(name, 8), size=10, color=colour, weight="bold", bbox=_CLEAR, **_CENTRED
        )
        tops[start] = (x, y)
    return max(y for _, y in tops.values())


def _arcs(axes: Axes, xs: list[float], tokens: list[dict[str, Any]]) -> float:
    """Draw an arrow from each governor, below the shorter ones, and give the lowest depth."""
    colour = EDGES["dependency"]
    used = [0] * len(xs)  # the deepest level between each token and the next
    arcs = [(token["head"], i) for i, token in enumerate(tokens) if token["head"] >= 0]
    for head, token in sorted(arcs, key=lambda arc: abs(arc[0] - arc[1])):
        left, right = sorted((head, token))
        level = max(used[left:right]) + 1
        used[left:right] = [level] * (right - left)
        y = _BELOW - level * _ARC
        start = xs[head] + (0.04 + 0.1 / level) * (1 if token > head else -1)
        corners = [(start, _BELOW), (start, y), (xs[token], y), (xs[token], _BELOW)]
        axes.add_patch(
            FancyArrowPatch(path=Path(corners), arrowstyle="-|>", mutation_scale=10, color=colour)
        )
        middle = (start + xs[token]) / 2
        axes.text(middle, y - 0.09, label(tokens[token]["relation"], 12), size=_SMALL, **_CENTRED)
    return _BELOW - max(used) * _ARC
