"""Precision-recall curves."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from gowdb.errors import GowdbError
from gowdb.evaluation.tables import RANKING
from gowdb.palette import THEMES
from gowdb.views.files import FIGURES, format_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from gowdb.views.plots.figure import Plot

_DASHES = ("-", "--", ":", "-.")
_LEGEND_LINE = 0.22
"""Inches."""
_MARKED = 10
"""The k that has a dot on each curve."""


def check(path: str | os.PathLike[str]) -> None:
    """Refuse a file that could not be written, before the rankings are run."""
    format_of(Path(path), None, FIGURES)
    if not Path(path).parent.is_dir():
        raise GowdbError(f"There is no folder {Path(path).parent} to put the plot in.")


def figure(panels: Mapping[str, pd.DataFrame]) -> "Plot":
    """A panel for each titled table of `evaluate(curve=True)`. They share the first's legend."""
    from gowdb.views.plots.figure import Plot, label, styled

    last = int(next(iter(panels.values()))["k"].max())
    with styled():
        plot = Plot(figsize=(3 + 3 * len(panels), 3.6), layout="constrained")
        row = plot.subplots(1, len(panels), squeeze=False)[0]
        for axes, (title, table) in zip(row, panels.items(), strict=True):
            _draw(axes, table)
            axes.set_title(label(title))
        row[0].set_ylabel("Precision")
        handles, labels = row[0].get_legend_handles_labels()
        title = f"k = 1 to {last}; dot at {min(last, _MARKED)}"
        plot.legend(handles, labels, loc="outside right center", title=title)
    plot.set_figheight(max(plot.get_figheight(), 0.6 + _LEGEND_LINE * len(labels)))
    return plot


def _draw(axes: "Axes", table: pd.DataFrame) -> None:
    varying = [name for name in RANKING[1:] if table.groupby("method")[name].nunique().max() > 1]
    for i, (_, curve) in enumerate(table.groupby(RANKING, sort=False, dropna=False)):
        axes.plot(
            curve["recall"],
            curve["precision"],
            label=", ".join(curve[["method", *varying]].iloc[0].dropna()),
            color=THEMES[i % len(THEMES)],
            linestyle=_DASHES[i // len(THEMES) % len(_DASHES)],
            marker="o",
            markersize=4,
            markevery=[min(len(curve), _MARKED) - 1],
        )
    axes.set(xlabel="Recall", xlim=(0, None), ylim=(0, None))
    axes.grid()
