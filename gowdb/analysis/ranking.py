"""The best words or phrases of each document, of each group of documents, or of them all."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce

import pandas as pd

from gowdb.analysis.groups import grouped, with_groups
from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import THREADS, Scoring
from gowdb.analysis.tables import joined, limit
from gowdb.parallel import ordered_map

_GROUP_BATCH = 500_000
"""Words whose scores the server holds at once."""
_GROUP_COLUMNS = ["rank", "score", "count", "documents", "lemma"]


def per_document(scope: Scope, scoring: Scoring, unit: str, top: int) -> Iterator[pd.DataFrame]:
    """The table of each document's best terms, a batch of documents at a time."""
    most, batches = limit(top), scoring.batches(scope)
    if not batches:
        yield pd.DataFrame(columns=["document", "rank", unit, "score", "count", "lemma"])
    for table in scoring.run(batches, "top", top=most):
        yield table.rename(columns={"text": unit})


def overall(scope: Scope, scoring: Scoring, unit: str, top: int) -> pd.DataFrame:
    """The best terms of the documents taken together."""
    return _spelled(scope, _together(scope, scoring, top), unit)


def per_group(scope: Scope, scoring: Scoring, unit: str, top: int, by: str) -> pd.DataFrame:
    """The best terms of the documents under each value of a field."""
    column, groups = grouped(scope, by)
    threads = 1 if scope.connection.trace or scoring.method.pack else THREADS
    with ThreadPoolExecutor(threads) as executor:
        rank = partial(_together, scoring=scoring, top=top)
        tables = list(ordered_map(executor, rank, groups.values(), 2 * threads))
    table = _spelled(scope, joined(tables or [rank(scope.only([]))]), unit)
    labels = [label for label, part in zip(groups, tables, strict=True) for _ in range(len(part))]
    return with_groups(table, column, labels)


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


def _spelled(scope: Scope, table: pd.DataFrame, unit: str) -> pd.DataFrame:
    table = table.reset_index(drop=True)
    table.insert(1, unit, spellings(scope, table["lemma"]))
    return table


def spellings(scope: Scope, lemmas: "pd.Series[str]") -> "pd.Series[str]":
    """How the corpus most often writes each of these words or phrases."""
    found = scope.run("catalog/spellings", lemmas=lemmas.unique().tolist())
    return lemmas.map(dict(zip(found["lemma"], found["text"], strict=True))).fillna(lemmas)
