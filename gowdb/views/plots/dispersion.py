"""`plot dispersion`: a row for each document, and a tick where a term occurs in it."""

from math import inf

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gowdb.analysis import terms
from gowdb.analysis.groups import grouped
from gowdb.analysis.lookup import Typed
from gowdb.analysis.positions import positions
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.errors import GowdbError, UsageError
from gowdb.palette import GREY, THEMES, tint
from gowdb.views.plots.figure import Plot, inches, label, styled

_ROW = 0.24
"""Inches, while the rows fit in `_TALLEST`."""
_TALLEST = 9.0
_LINE = 0.135
"""The inches that a row needs for a label and a count of its own."""
_TYPE = 8
"""Points."""
_MOST_ROWS = 600
"""Beyond this a row is about a point high, and those without a tick give way."""
_SHORTEST_TICK = 3.0
"""Points."""
_MOST_VECTORS = 20_000
"""More ticks than this are an image within an SVG or PDF, which would otherwise be slow to open."""
_GROUND = tint(GREY, 0.14)


def draw(reader: Reader, selection: Selection, *, typed: list[Typed], by: str | None) -> Plot:
    """A panel for each term, whose rows are the documents in the order of their ids or of `by`."""
    typed = list(dict.fromkeys(typed))
    if not typed:
        raise UsageError("Name the terms to draw.")
    rows, field = pd.DataFrame({"document": selection.documents}), None
    if by:
        groups = grouped(reader, selection, by)
        rows, field = groups.members[["document", "group"]], groups.name
        rows = rows.assign(label=rows["group"].map(dict(enumerate(map(label, groups.labels)))))
        if rows["document"].nunique() < len(selection.documents):
            selection = selection.only(sorted(set(rows["document"])))
    if rows.empty:
        raise GowdbError("There is nothing to draw: no document is chosen.")
    found = terms.find_few(reader, selection, typed)
    if len(found) > len(THEMES):
        raise UsageError(f"A chart holds up to {len(THEMES)} terms, not {len(found)}.")
    return chart(rows, positions(reader, selection, found), [term.typed for term in found], field)


@styled()
def chart(rows: pd.DataFrame, found: pd.DataFrame, names: list[str], field: str | None) -> Plot:
    """The figure of a table of `positions`.

    `rows` has each `document` in order and, if there is a field, its `group` and `label`.
    """
    chosen = rows["document"].nunique()
    note = "position in the document, as a share of its tokens"
    if len(rows) > _MOST_ROWS and 0 < (having := found["document"].nunique()) < chosen:
        rows = rows[rows["document"].isin(found["document"])]
        which = "the term" if len(names) == 1 else "any of the terms"
        note += f"\nNot drawn: {chosen - having:,} of {chosen:,} documents, without {which}"
    rows = rows.reset_index(drop=True).reset_index(names="row")
    height = min(len(rows) * _ROW, _TALLEST) if len(rows) > 1 else 2 * _ROW
    pitch, width = height / len(rows), max(7.5 / len(names), 2.7)
    places, labels = _row_labels(rows, pitch)
    margin = max(inches(text, _TYPE) for text in labels)
    size = (margin + 0.5 + width * len(names), height + 1.05 + 0.15 * note.count("\n"))
    figure = Plot(figsize=size, layout="constrained")
    panels = figure.subplots(1, len(names), sharey=True, squeeze=False)[0]
    for number, (axes, name) in enumerate(zip(panels, names, strict=True)):
        own = found[found["term"] == number]
        ticks = own.merge(rows, on="document")
        _ground(axes, rows, pitch)
        _ticks(axes, ticks, THEMES[number], pitch, height * width)
        if pitch >= _LINE:
            _counts(axes, np.bincount(ticks["row"], minlength=len(rows)).tolist())
        _heading(axes, label(name, int(10 * width)), len(own), own["document"].nunique(), chosen)
    panels[0].set_yticks(places, labels, size=_TYPE)
    panels[0].set_ylim(len(rows) - 0.5, -0.5)
    if field and len(rows) > 1:
        panels[0].set_ylabel(label(field))
    figure.supxlabel(note, size=9)
    return figure


def _row_labels(rows: pd.DataFrame, pitch: float) -> tuple[list[float], list[str]]:
    """Each document's name if there is room, or else as many groups' or documents' as fit."""
    if "group" not in rows:
        named = rows.assign(label=rows["document"].map(label))
    elif pitch >= _LINE:
        named = rows.assign(label=rows["label"] + " · " + rows["document"].map(label))
    else:
        named = rows.groupby("group").agg(row=("row", "mean"), label=("label", "first"))
    apart = 0 if pitch >= _LINE else (1 if len(named) <= _TALLEST / _LINE else 2) * _LINE / pitch
    places, labels, last = [], [], -inf
    for place, text in zip(named["row"], named["label"], strict=True):
        if place - last >= apart:
            places.append(last := place)
            labels.append(text)
    return places, labels


def _ground(axes: Axes, rows: pd.DataFrame, pitch: float) -> None:
    """A strip for each document or, where they are too narrow, for every other group."""
    if pitch >= _LINE:
        axes.barh(rows["row"], 1, height=0.8, color=_GROUND)
    elif "group" in rows and rows["group"].nunique() <= _TALLEST / _LINE:
        spans = rows.groupby("group")["row"].agg(["mean", "size"])[::2]
        axes.barh(spans["mean"], 1, height=spans["size"], color=_GROUND)
    axes.set_xlim(0, 1)
    axes.set_xticks([0, 0.5, 1], ["0", "50%", "100%"], size=_TYPE)
    axes.tick_params(axis="y", length=0 if pitch >= _LINE else 2)
    axes.spines[["left", "right"]].set_visible(pitch < _LINE)


def _ticks(axes: Axes, ticks: pd.DataFrame, colour: str, pitch: float, area: float) -> None:
    """A tick in the middle of each occurrence's first token, paler if they would fill the panel."""
    length, thickness = max(72 * pitch * (0.8 if pitch >= _LINE else 1), _SHORTEST_TICK), 0.8
    layers = len(ticks) * length * thickness / (area * 72**2)
    axes.plot(
        (ticks["position"] + 0.5) / ticks["length"],
        ticks["row"],
        linestyle="none",
        marker="|",
        markersize=length,
        markeredgewidth=thickness,
        color=colour,
        alpha=max(0.5 / max(layers, 0.5), 0.02),
        clip_on=False,
        in_layout=False,
        zorder=3,
        rasterized=len(ticks) > _MOST_VECTORS,
    )


def _counts(axes: Axes, counts: list[int]) -> None:
    for row, count in enumerate(counts):
        axes.annotate(
            f"{count:,}",
            (1, row),
            (4, 0),
            textcoords="offset points",
            size=_TYPE,
            va="center",
            color=None if count else GREY,
        )


def _heading(axes: Axes, name: str, uses: int, having: int, chosen: int) -> None:
    axes.set_title(name, loc="left", size=11, pad=16)
    summary = f"{uses:,} {'use' if uses == 1 else 'uses'}"
    if chosen > 1:
        summary += f" in {having:,} of {chosen:,} documents"
    axes.annotate(summary, (0, 1), (0, 4), "axes fraction", "offset points", size=_TYPE)
