"""Trends over the fields that have an order, and contrasts between the groups of the others."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from gowdb.analysis import trend
from gowdb.analysis.contrast import contrast
from gowdb.analysis.scope import Scope
from gowdb.analysis.terms import Term
from gowdb.analysis.themes import Themes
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
            shares = table.groupby("theme")["share"].agg(lambda s: s.round(4).tolist()).tolist()
        moving = trend.movement(found.scope, field.groups, "word", _MOVERS)
        yield (
            field,
            {
                "name": field.title,
                "labels": [shown(label) for label in field.groups],
                "shares": shares[: len(palette.THEMES)],
                "moving": items(moving, "term", "direction", "count"),
            },
        )


def add_rates(scope: Scope, field: Field, subjects: list[Item], terms: list[Term]) -> None:
    """Give each subject its term's uses per million tokens in each group."""
    rates = trend.rates(scope, terms, field.name, field.groups)["per_million"].round(1).tolist()
    size = len(field.groups)
    for i, subject in enumerate(subjects):
        subject.setdefault("rates", []).append(rates[i * size : (i + 1) * size])


def contrasts(scope: Scope, fields: list[Field]) -> Iterator[tuple[list[Scope], Item]]:
    """For each other field: its largest groups, and the words that mark each off."""
    for field in fields:
        if field.ordered or len(field.groups) < 2:
            continue
        ranked = sorted(field.groups.items(), key=lambda group: -len(group[1].documents))
        largest, rest = dict(ranked[: len(palette.THEMES)]), dict(ranked[len(palette.THEMES) :])
        if rest and len(ranked[0][1].documents) == 1:
            logging.getLogger("gowdb").info("No contrast by %s: no value is shared.", field.name)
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
