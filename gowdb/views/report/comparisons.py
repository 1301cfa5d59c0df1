"""Trends over the fields that have an order, and contrasts between the groups of the others."""

from collections.abc import Iterator

import pandas as pd

from gowdb import palette
from gowdb.analysis import intervals, movement, trend
from gowdb.analysis.contrast import Keyness, key_terms
from gowdb.analysis.groups import Groups
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.analysis.subcorpora import Subcorpora, Subcorpus
from gowdb.analysis.terms import CountedTerm
from gowdb.analysis.themes import Themes
from gowdb.messages import log
from gowdb.views.report.fields import Field, shown
from gowdb.views.report.page import Item, items

_MOVERS = 5
_KEY_WORDS = 8


def trends(
    reader: Reader, selection: Selection, found: Themes, fields: list[Field]
) -> Iterator[tuple[Field, Item]]:
    """For each ordered field: its groups, each theme's share, and the words that move most."""
    for field in fields:
        groups = field.groups
        if not field.ordered or len(groups.labels) < 2:
            continue
        shares = []
        if len(found.edges):
            by_theme = found.shares_of(groups).groupby("theme")
            shares = [_series(rows, "share", 4) for _, rows in by_theme]
        moving = movement.rising_and_falling(reader, selection, groups, "word", _MOVERS)
        item = {
            "name": field.title,
            "labels": [shown(label) for label in groups.labels],
            "documents": groups.sizes["group_documents"].tolist(),
            "tokens": groups.sizes["tokens"].tolist(),
            "thin": groups.sizes["thin"].tolist(),
            "shares": shares[: len(palette.THEMES)],
            "moving": items(moving, "term", "direction", "count"),
        }
        yield field, item


def add_rates(field: Field, subjects: list[Item], terms: list[CountedTerm]) -> None:
    """Give each subject its term's occurrences per million tokens in each group."""
    for subject, rates in zip(subjects, trend.rates(terms, field.groups), strict=True):
        subject.setdefault("rates", []).append(_series(rates, "per_million", 1))


def _series(table: pd.DataFrame, column: str, places: int) -> Item:
    """What one chart draws: a value and its interval for each group, and the place of the peak."""
    columns = {"values": column, "low": "low", "high": "high"}
    series = {name: table[source].round(places).tolist() for name, source in columns.items()}
    return series | {"peak": intervals.peak(table[column], table["thin"])}


def contrasts(
    reader: Reader, selection: Selection, fields: list[Field]
) -> Iterator[tuple[list[Selection], Item]]:
    """For each other field: its largest groups, and the words that mark each off."""
    for field in fields:
        if field.ordered or len(field.groups.labels) < 2:
            continue
        by_size = sorted(field.groups.by_label.items(), key=lambda group: -len(group[1].documents))
        largest, rest = dict(by_size[: len(palette.THEMES)]), dict(by_size[len(palette.THEMES) :])
        if rest and all(len(group.documents) == 1 for group in largest.values()):
            log.info("No contrast by %s: no value is shared.", field.name)
            continue
        others = selection.only({id_ for group in rest.values() for id_ in group.documents})
        subcorpora = Subcorpora(
            [Subcorpus(reader, group) for group in largest.values()], [Subcorpus(reader, others)]
        )
        numbered = Groups("group", dict(enumerate(largest.values())))
        table = key_terms(subcorpora, Keyness(top=_KEY_WORDS), numbered)
        columns = ("count", "other_count", "g2", "log_ratio")
        groups = [
            {
                "label": str(shown(label)),
                "documents": len(group.documents),
                "terms": items(table[table["group"] == number], "term", *columns),
            }
            for number, (label, group) in enumerate(largest.items())
        ]
        yield numbered.selections, {"name": field.name, "groups": groups, "total": len(by_size)}
