"""The tables of `trend` and `contrast` as charts."""

import re
from datetime import date, timedelta
from itertools import cycle
from math import ceil
from numbers import Real

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from gowdb.errors import GowdbError, UsageError
from gowdb.views.palette import THEMES, tint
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
    _require(table)
    field = table.columns[0]
    groups, terms = list(table[field].unique()), list(table["term"].unique())
    if len(terms) > len(THEMES):
        raise UsageError(f"A chart holds up to {len(THEMES)} terms, not {len(terms)}.")
    rates = table.pivot_table("per_million", field, "term").reindex(index=groups, columns=terms)
    xs = [_position(group) for group in groups]
    ordered = len(xs) > 1 and None not in xs
    height = 4.5 if ordered else _height(len(groups) * (len(terms) + 0.6))
    figure = Plot(figsize=(9, height), layout="constrained")
    axes = figure.subplots()
    if ordered:
        _lines(axes, rates.set_axis(xs))
    else:
        _bars(axes, rates)
    axes.set_title(f"By {label(field)}", loc="left")
    handles = axes.lines if ordered else axes.patches[:: len(groups)]
    figure.legend(list(handles), [label(term) for term in terms], loc="outside right upper")
    return figure


def _position(group: object) -> Real | date | None:
    """Where a group lies on an axis, if it is a number, a date, or a period such as `2024-Q3`."""
    if isinstance(group, Real | date) and not isinstance(group, bool):
        return group
    if not (period := _PERIOD.fullmatch(str(group))):
        return None
    year, quarter, week, month, day = (int(part or 1) for part in period.groups())
    return date(year, max(month, 3 * quarter - 2), 1) + timedelta(days=day - 1, weeks=week - 1)


def _lines(axes: Axes, rates: pd.DataFrame) -> None:
    xs = list(rates.index)
    if pd.api.types.is_integer_dtype(rates.index):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.ticklabel_format(axis="x", useOffset=False)
    for term, colour, marker in zip(rates.columns, THEMES, _MARKERS, strict=False):
        every = ceil(len(xs) / _MOST_MARKS)
        axes.plot(xs, rates[term], color=colour, marker=marker, markersize=4.5, markevery=every)
    axes.set_ylim(bottom=-0.02 * axes.get_ylim()[1])
    axes.set_ylabel(_RATE)
    axes.grid(axis="y")


def _bars(axes: Axes, rates: pd.DataFrame) -> None:
    places = np.arange(len(rates)) * (len(rates.columns) + 0.6)
    for i, (term, colour) in enumerate(zip(rates.columns, THEMES, strict=False)):
        axes.barh(places + i, rates[term], height=0.92, color=colour)
    axes.set_yticks(places + (len(rates.columns) - 1) / 2, map(label, rates.index))
    _finish_bars(axes, places[-1] + len(rates.columns) - 1, _RATE)


@styled()
def contrast(table: pd.DataFrame, measure: str) -> Plot:
    """A block of bars for each part, which is the first column."""
    _require(table)
    field = table.columns[0]
    parts = table.groupby(field, sort=False)
    figure = Plot(figsize=(8, _height(len(table) + 1.5 * parts.ngroups)), layout="constrained")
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
    _finish_bars(axes, place, f"{_MEASURES[measure]} ({'; '.join(notes)})")
    return figure


def _finish_bars(axes: Axes, last: float, name: str) -> None:
    axes.set(xlabel=name, ylim=(last + 0.9, -0.9))
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def _height(bars: float) -> float:
    if bars > _MOST_BARS:
        raise UsageError(
            f"That makes more than {_MOST_BARS} bars. Choose fewer terms, or fewer groups."
        )
    return max(1.1 + 0.22 * bars, 2.4)


def _require(table: pd.DataFrame) -> None:
    if table.empty:
        raise GowdbError("There is nothing to draw: the table has no rows.")
