"""Precision-recall curves."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from gowdb.errors import GowdbError, UsageError
from gowdb.evaluation.tables import RANKING
from gowdb.views.palette import THEMES

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FORMATS = (".png", ".svg", ".pdf")
_DASHES = ("-", "--", ":", "-.")
_MARKED = 10
"""The k that has a dot on each curve."""


def check(path: str | os.PathLike[str]) -> None:
    """Refuse a file that could not be written, before the rankings are run."""
    if Path(path).suffix.lower() not in _FORMATS:
        raise UsageError(f"Name the plot with one of these endings: {', '.join(_FORMATS)}.")
    if not Path(path).parent.is_dir():
        raise GowdbError(f"There is no folder {Path(path).parent} to put the plot in.")


def figure(panels: Mapping[str, pd.DataFrame]) -> "Figure":
    """A panel for each titled table of `evaluate(curve=True)`. They share the first's legend."""
    from matplotlib.figure import Figure

    result = Figure(figsize=(2.4 + 3.6 * len(panels), 3.8), layout="constrained")
    row = result.subplots(1, len(panels), squeeze=False)[0]
    for axes, (title, table) in zip(row, panels.items(), strict=True):
        _draw(axes, table)
        axes.set_title(title, parse_math=False)
    row[0].set_ylabel("Precision")
    last = int(next(iter(panels.values()))["k"].max())
    result.legend(
        *row[0].get_legend_handles_labels(),
        loc="outside right center",
        title=f"k = 1 to {last}; dot at {min(last, _MARKED)}",
        frameon=False,
    )
    return result


def save(drawn: "Figure", path: str | os.PathLike[str]) -> None:
    drawn.savefig(path, dpi=130)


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
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
