"""The best words or phrases of each document, of each group of documents, or of them all."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce
from typing import cast

import pandas as pd

from gowdb.analysis import labels, patterns, terms
from gowdb.analysis.groups import grouped, with_groups
from gowdb.analysis.methods import KEYPHRASES, Method
from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.tables import joined, limit
from gowdb.messages import log
from gowdb.text.spelling import fold

_GROUP_BATCH = 150_000
"""Words whose scores the server holds at once."""
_SUBJECTS = Method("subjects", "unused")
_COUNTED = 1_000
"""Phrases of a group whose uses are looked for in the text."""
_GROUP_COLUMNS = ["rank", "score", "count", "documents", "lemma"]


def per_document(scope: Scope, scoring: Scoring, unit: str, top: int) -> Iterator[pd.DataFrame]:
    """The table of each document's best terms, a batch of documents at a time."""
    most, batches = limit(top), scoring.batches(scope)
    if not batches:
        yield pd.DataFrame(columns=["document", "rank", unit, "score", "count", "lemma"])
    for table in scoring.run(batches, "top", top=most):
        yield _distinct(scope, table).rename(columns={"text": unit})


def _distinct(scope: Scope, table: pd.DataFrame) -> pd.DataFrame:
    """The table with no label twice in one document."""
    doubled = table.assign(text=table["text"].map(fold)).duplicated(["document", "text"])
    affected = table[table["document"].isin(table["document"][doubled])]
    for _, rows in affected.groupby("document"):
        shown = labels.distinct(scope, dict(zip(rows["lemma"], rows["text"], strict=True)))
        table.loc[rows.index, "text"] = rows["lemma"].map(shown)
    return table


def overall(scope: Scope, scoring: Scoring, unit: str, top: int) -> pd.DataFrame:
    """The best terms of the documents taken together."""
    return _of_groups(scope, [scope], scoring, unit, top).reset_index(drop=True)


def per_group(scope: Scope, scoring: Scoring, unit: str, top: int, by: str) -> pd.DataFrame:
    """The best terms of the documents under each value of a field."""
    column, groups = grouped(scope, by)
    table = _of_groups(scope, list(groups.values()) or [scope.only([])], scoring, unit, top)
    labels = list(groups)
    return with_groups(table.reset_index(drop=True), column, [labels[i] for i in table.index])


def _of_groups(
    scope: Scope, groups: list[Scope], scoring: Scoring, unit: str, top: int
) -> pd.DataFrame:
    """Each group's best terms, indexed by the group's place."""
    if scoring.method == KEYPHRASES:
        scoring = replace(scoring, method=_SUBJECTS)
    rank = partial(_together, scoring=scoring, top=top)
    tables = map(rank, groups) if scoring.method.pack else scope.map(rank, groups)
    table = joined(part.assign(group=i) for i, part in enumerate(tables))
    table.insert(1, unit, labels.labelled(scope, table["lemma"]))
    if unit == "phrase":
        table = table.drop(columns=["count", "documents"]).join(_uses(scope, groups, table))
    return table.set_index("group")[["rank", unit, *_GROUP_COLUMNS[1:]]]


def _uses(scope: Scope, groups: list[Scope], table: pd.DataFrame) -> pd.DataFrame:
    """Each row's `count` and `documents`, from the text.

    Phrase nodes would miss the documents that have a phrase only inside a longer one.
    """
    counted = table[table["rank"] <= _COUNTED]
    if len(counted) < len(table):
        log.info("Uses are counted for the best %d phrases.", _COUNTED)
    lemmas = counted["lemma"].unique().tolist()
    found = dict(zip(lemmas, patterns.of_lemmas(scope, lemmas), strict=True))
    pieces = [pd.DataFrame({"count": [], "documents": []})]
    for place, rows in counted.groupby("group")["lemma"]:
        uses = terms.tally(groups[cast(int, place)], [found[lemma] for lemma in rows])
        totals = uses.groupby("term").agg(count=("count", "sum"), documents=("document", "nunique"))
        pieces.append(totals.reindex(range(len(rows)), fill_value=0).set_axis(rows.index))
    return pd.concat(pieces).astype("Int64")


def _together(scope: Scope, scoring: Scoring, top: int) -> pd.DataFrame:
    batches = scoring.batches(scope, _GROUP_BATCH)
    if not batches:
        return pd.DataFrame(columns=_GROUP_COLUMNS)
    most = limit(top if len(batches) == 1 else 0)
    pieces = scoring.run(batches, "group", top=most, members=len(scope.documents))
    table = reduce(_merged, pieces).round({"score": 12})
    table = table.sort_values(["score", "lemma"], ascending=[False, True]).head(limit(top))
    return table.assign(rank=range(1, len(table) + 1))[_GROUP_COLUMNS]


def _merged(one: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
    """Two batches' rows as if from one. Each took its own discount, but only the greater is due."""
    terms = joined([one, other]).groupby("lemma")
    table, greater = terms.sum(), terms["discount"].max()
    table["score"] += table["discount"] - greater
    return table.assign(discount=greater).reset_index()
