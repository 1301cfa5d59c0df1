"""The tables of `topics` as charts."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator, PercentFormatter

from gowdb.analysis.frames import limit
from gowdb.errors import UsageError
from gowdb.palette import INK, THEMES
from gowdb.views.plots.charts import finish_bars, height_for, require_rows
from gowdb.views.plots.figure import Plot, inches, label, styled

_LONGEST_LABEL = 48
_MOST_GROUPS = 60
_MOST_GROUPS_WITH_FIGURES = 20


@styled()
def sizes(table: pd.DataFrame, top: int) -> Plot:
    """A bar for each of the largest topics."""
    require_rows(table)
    rows = table.head(limit(top))
    figure = Plot(figsize=(9, height_for(len(rows) + 1)), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(range(len(rows)), rows["documents"], color=THEMES[0])
    figures = zip(rows["documents"], rows["share"], strict=True)
    axes.bar_label(bars, [f"{n:,} ({share:.1%})" for n, share in figures], padding=3, size=8.5)
    axes.set_yticks(range(len(rows)), _names(rows))
    axes.margins(x=0.18)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.set_title(_title(len(rows), len(table)), loc="left")
    finish_bars(axes, len(rows) - 1, "documents")
    return figure


@styled()
def shares(table: pd.DataFrame, top: int) -> Plot:
    """A grid with a row for each of the largest topics, and a column for each group."""
    require_rows(table)
    field = table.columns[0]
    topics, groups = table.drop_duplicates("topic"), table.drop_duplicates(field)
    if len(groups) > _MOST_GROUPS:
        raise UsageError(f"A chart holds up to {_MOST_GROUPS} groups, not {len(groups)}.")
    rows = topics.head(limit(top))
    grid = table["share"].to_numpy(float).reshape(len(groups), len(topics)).T[: len(rows)]
    counted = zip(groups[field], groups["group_documents"], strict=True)
    headings = [f"{label(group, 20)} ({documents:,})" for group, documents in counted]
    size = (min(5.5 + 0.6 * len(groups), 16), 1 + height_for(1.3 * len(rows)))
    figure = Plot(figsize=size, layout="constrained")
    axes = figure.subplots()
    colours = LinearSegmentedColormap.from_list("shares", ["white", THEMES[0]])
    highest = grid.max() or 1
    cells = axes.pcolormesh(grid, cmap=colours, vmin=0, vmax=highest, edgecolors="white", lw=1)
    if len(groups) <= _MOST_GROUPS_WITH_FIGURES:
        for (row, column), share in np.ndenumerate(grid):
            ink = "white" if share > 0.65 * highest else INK
            text = "<1%" if 0 < share < 0.005 else f"{share:.0%}"
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=8.5, color=ink)
    else:
        figure.colorbar(cells, format=PercentFormatter(1), shrink=0.6)
    fits = max(inches(heading, 10) for heading in headings) < 0.55
    slant: dict[str, Any] = (
        {} if fits else {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    )
    axes.set_xticks(np.arange(len(groups)) + 0.5, headings, **slant)
    axes.set_yticks(np.arange(len(rows)) + 0.5, _names(rows))
    axes.set(ylim=(len(rows), 0), xlabel=f"{label(field)} (documents)")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    figure.suptitle(f"{_title(len(rows), len(topics))}: the share of each group's documents")
    return figure


def _names(rows: pd.DataFrame) -> list[str]:
    numbered = zip(rows["topic"], rows["label"], strict=True)
    return [f"{label(name, _LONGEST_LABEL)}  {number:>2}" for number, name in numbered]


def _title(drawn: int, total: int) -> str:
    return "Topics" if drawn == total else f"The {drawn} largest of {total} topics"
