"""Trends over the fields that have an order, and contrasts between the groups of the others."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from gowdb.analysis import intervals, trend
from gowdb.analysis.contrast import contrast
from gowdb.analysis.scope import Scope
from gowdb.analysis.terms import Found
from gowdb.analysis.themes import Themes
from gowdb.messages import log
from gowdb.views import palette
from gowdb.views.report.fields import Field, shown
from gowdb.views.report.page import Item, items

_MOVERS = 5
_MARKERS = 8


def trends(found: Themes, fields: list[Field]) -> Iterator[tuple[Field, Item]]:
    """For each ordered field: its groups, each theme's share, and the words that move most."""
    for field in fields:
        if not field.ordered or len(field.groups) < 2:
            continue
        shares = []
        if len(found.edges):
            table = replace(found, by=field.by).shares
            shares = [_series(rows, "share", 4) for _, rows in table.groupby("theme")]
        sizes = intervals.sizes(intervals.members(field.groups.values()))
        moving = trend.movement(found.scope, field.groups, "word", _MOVERS)
        yield (
            field,
            {
                "name": field.title,
                "labels": [shown(label) for label in field.groups],
                "documents": sizes["group_documents"].tolist(),
                "tokens": sizes["tokens"].tolist(),
                "thin": sizes["thin"].tolist(),
                "shares": shares[: len(palette.THEMES)],
                "moving": items(moving, "term", "direction", "count"),
            },
        )


def add_rates(field: Field, subjects: list[Item], terms: list[Found]) -> None:
    """Give each subject its term's uses per million tokens in each group."""
    for subject, term in zip(subjects, terms, strict=True):
        rates = trend.rates([term], field.name, field.groups)
        subject.setdefault("rates", []).append(_series(rates, "per_million", 1))


def _series(table: pd.DataFrame, column: str, places: int) -> Item:
    """What one chart draws: a value and its interval for each group, and the place of the peak."""
    columns = {"values": column, "low": "low", "high": "high"}
    series = {name: table[source].round(places).tolist() for name, source in columns.items()}
    return series | {"peak": intervals.peak(table[column], table["thin"])}


def contrasts(scope: Scope, fields: list[Field]) -> Iterator[tuple[list[Scope], Item]]:
    """For each other field: its largest groups, and the words that mark each off."""
    for field in fields:
        if field.ordered or len(field.groups) < 2:
            continue
        ranked = sorted(field.groups.items(), key=lambda group: -len(group[1].documents))
        largest, rest = dict(ranked[: len(palette.THEMES)]), dict(ranked[len(palette.THEMES) :])
        if rest and len(ranked[0][1].documents) == 1:
            log.info("No contrast by %s: no value is shared.", field.name)
            continue
        others = scope.only({id_ for group in rest.values() for id_ in group.documents})
        parts = list(largest.values())
        table = contrast(parts, [others], "word", "proximity", "g2", None, _MARKERS)
        columns = ("count", "other_count", "g2", "log_ratio")
        groups = [
            {
                "label": str(shown(label)),
                "documents": len(group.documents),
                "terms": items(table[table["part"] == part], "term", *columns),
            }
            for part, (label, group) in enumerate(largest.items())
        ]
        yield parts, {"name": field.name, "groups": groups, "total": len(ranked)}
