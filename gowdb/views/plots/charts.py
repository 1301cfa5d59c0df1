"""The tables of `trend` and `contrast` as charts."""

import re
from datetime import date, timedelta
from itertools import cycle
from math import ceil
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from gowdb.errors import GowdbError, UsageError
from gowdb.palette import GREY, THEMES, tint
from gowdb.views.plots.figure import Plot, label, styled

_MARKERS = "osD^vP<X>*"
_MOST_BARS = 200
_MOST_MARKS = 60
_PERIOD = re.compile(r"([12]\d{3})-(?:Q([1-4])|W([0-4]\d|5[0-3])|(0[1-9]|1[0-2])(?:-([0-3]\d))?)")
_MEASURES = {"g2": "log-likelihood G²", "log-ratio": "log ratio", "simple-maths": "simple maths"}
_RATE = "uses per million tokens"


@styled()
def trend(table: pd.DataFrame) -> Plot:
    """Lines if the groups, which are the first column, have an order; otherwise bars."""
    require_rows(table)
    field = table.columns[0]
    groups, terms = list(table[field].unique()), list(table["term"].unique())
    if len(terms) > len(THEMES):
        raise UsageError(f"A chart holds up to {len(THEMES)} terms, not {len(terms)}.")
    series = [rows.reset_index(drop=True) for _, rows in table.groupby("term", sort=False)]
    xs = [_position(group) for group in groups]
    ordered = len(xs) > 1 and None not in xs
    height = 5.2 if ordered else height_for(len(groups) * (len(terms) + 0.6))
    figure = Plot(figsize=(9, height), layout="constrained")
    if ordered:
        axes, below = figure.subplots(2, sharex=True, height_ratios=[6, 1])
        handles = _lines(axes, pd.Index(xs), series)
        _sizes(below, pd.Index(xs), series[0])
    else:
        axes = figure.subplots()
        handles = _bars(axes, series)
    axes.set_title(f"By {label(field)}", loc="left")
    note = "with 95% intervals"
    if table["thin"].any():
        note += "; pale where there is little text"
    axes.set_title(note, loc="right", size=8.5, weight="normal")
    figure.legend(handles, [label(term) for term in terms], loc="outside right upper")
    return figure


def _position(group: object) -> Real | date | None:
    """Where a group lies on an axis, if it is a number, a date, or a period such as `2024-Q3`."""
    if isinstance(group, Real | date) and not isinstance(group, bool):
        return group
    if not (period := _PERIOD.fullmatch(str(group))):
        return None
    year, quarter, week, month, day = (int(part or 1) for part in period.groups())
    return date(year, max(month, 3 * quarter - 2), 1) + timedelta(days=day - 1, weeks=week - 1)


def _lines(axes: Axes, xs: "pd.Index[Any]", series: list[pd.DataFrame]) -> list[Artist]:
    """A line in a band for each term. A thin group stands off the line, and sets no scale."""
    if pd.api.types.is_integer_dtype(xs):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.ticklabel_format(axis="x", useOffset=False)
    thin = series[0]["thin"].to_numpy()
    top = _scale(series)
    every = ceil(len(xs) / _MOST_MARKS)
    lines: list[Artist] = []
    for rows, colour, marker in zip(series, THEMES, _MARKERS, strict=False):
        style: dict[str, Any] = {"color": colour, "marker": marker, "markersize": 4.5}
        solid, pale = rows[~thin], rows[thin]
        lines += axes.plot(xs[~thin], solid["per_million"], markevery=every, **style)
        axes.fill_between(xs[~thin], solid["low"], solid["high"], color=colour, alpha=0.15, lw=0)
        if thin.any():
            axes.vlines(xs[thin], pale["low"], pale["high"], color=colour, alpha=0.25, lw=1)
            axes.scatter(xs[thin], pale["per_million"], 20, colour, marker=marker, alpha=0.35)
    axes.set_ylim(-0.02 * top, top)
    axes.set_ylabel(_RATE)
    axes.grid(axis="y")
    return lines


def _sizes(axes: Axes, xs: "pd.Index[Any]", rows: pd.DataFrame) -> None:
    """The amount of text in each group."""
    axes.vlines(xs, 0, rows["tokens"], color=GREY, lw=min(8, 300 / len(xs)))
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_locator(MaxNLocator(2, integer=True))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.set_ylabel("tokens")


def _bars(axes: Axes, series: list[pd.DataFrame]) -> list[Artist]:
    """A bar with its interval for each term, between each group's name and its size."""
    groups = series[0]
    places = np.arange(len(groups)) * (len(series) + 0.6)
    for i, (rows, colour) in enumerate(zip(series, THEMES, strict=False)):
        fills = [tint(colour, 0.4 if thin else 1) for thin in rows["thin"]]
        axes.barh(places + i, rows["per_million"], height=0.92, color=fills)
        axes.hlines(places + i, rows["low"], rows["high"], color="black", alpha=0.6, lw=1)
    middles = places + (len(series) - 1) / 2
    axes.set_yticks(middles, map(label, groups.iloc[:, 0]))
    for middle, tokens in zip(middles, groups["tokens"], strict=True):
        size = f"{tokens:,} tokens"
        axes.text(1.01, middle, size, size=8.5, va="center", transform=axes.get_yaxis_transform())
    axes.set_xlim(0, _scale(series))
    finish_bars(axes, places[-1] + len(series) - 1, _RATE)
    return [Patch(color=colour) for colour in THEMES[: len(series)]]


def _scale(series: list[pd.DataFrame]) -> float:
    """Where the axis ends: after the intervals of the groups that are not thin, within reason."""
    solid = pd.concat(series).query("not thin")
    highest, rate = float(solid["high"].max()), float(solid["per_million"].max())
    return 1.05 * min(highest, 2 * rate or highest)


@styled()
def contrast(table: pd.DataFrame, measure: str) -> Plot:
    """A block of bars for each part, which is the first column."""
    require_rows(table)
    field = table.columns[0]
    parts = table.groupby(field, sort=False)
    figure = Plot(figsize=(8, height_for(len(table) + 1.5 * parts.ngroups)), layout="constrained")
    axes = figure.subplots()
    ticks: list[tuple[float, str]] = []
    place = -1.5
    for (part, rows), colour in zip(parts, cycle(THEMES)):
        heading = label(part if field == "part" else f"{field}: {part}", 70)
        axes.text(
            0.005,
            place + 1.5,
            heading,
            weight="bold",
            va="center",
            transform=axes.get_yaxis_transform(),
        )
        places = place + 2.5 + np.arange(len(rows))
        fills = [tint(colour, 0.4 if lopsided else 1) for lopsided in rows["lopsided"]]
        bars = axes.barh(places, rows[measure.replace("-", "_")], color=fills)
        counts = zip(rows["count"], rows["other_count"], strict=True)
        axes.bar_label(bars, [f"{a:,} : {b:,}" for a, b in counts], padding=3, size=8.5)
        ticks += zip(places, (label(term, 40) for term in rows["term"]), strict=True)
        place = places[-1]
    axes.set_yticks(*zip(*ticks, strict=True))
    axes.margins(x=0.16)
    notes = ["beside each bar, its uses here : elsewhere"]
    if table["lopsided"].any():
        notes.append("pale if mostly in one document")
    finish_bars(axes, place, f"{_MEASURES[measure]} ({'; '.join(notes)})")
    return figure


def finish_bars(axes: Axes, last: float, name: str) -> None:
    axes.set(xlabel=name, ylim=(last + 0.9, -0.9))
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def height_for(bars: float) -> float:
    if bars > _MOST_BARS:
        raise UsageError(
            f"That makes more than {_MOST_BARS} bars. Choose fewer terms, or fewer groups."
        )
    return max(1.1 + 0.22 * bars, 2.4)


def require_rows(table: pd.DataFrame) -> None:
    if table.empty:
        raise GowdbError("There is nothing to draw: the table has no rows.")
