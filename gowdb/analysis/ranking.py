"""The best words or phrases of each document, of each group of documents, or of them all."""

from collections.abc import Iterator

import pandas as pd

from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.tables import joined, limit

_GROUP_BATCH = 500_000
"""Words whose scores the server holds at once."""


def per_document(scope: Scope, scoring: Scoring, unit: str, top: int) -> Iterator[pd.DataFrame]:
    """The table of each document's best terms, a batch of documents at a time."""
    most, batches = limit(top), scoring.batches(scope)
    if not batches:
        yield pd.DataFrame(columns=["document", "rank", unit, "score", "count", "lemma"])
    for table in scoring.run(batches, "top", top=most):
        yield table.rename(columns={"text": unit})


def overall(scope: Scope, scoring: Scoring, unit: str, top: int) -> pd.DataFrame:
    """The best terms of the documents taken together."""
    batches = scoring.batches(scope, _GROUP_BATCH)
    if not batches:
        return pd.DataFrame(columns=["rank", unit, "score", "count", "documents", "lemma"])
    most = limit(top if len(batches) == 1 else 0)
    table = joined(scoring.run(batches, "group", top=most, members=len(scope.documents)))
    table = table.groupby("lemma", as_index=False).sum().round({"score": 9})
    table = table.sort_values(["score", "lemma"], ascending=[False, True]).head(limit(top))
    table.insert(0, "rank", range(1, len(table) + 1))
    table.insert(1, unit, spellings(scope, table["lemma"]))
    return table[["rank", unit, "score", "count", "documents", "lemma"]].reset_index(drop=True)


def spellings(scope: Scope, lemmas: "pd.Series[str]") -> "pd.Series[str]":
    """How the corpus most often writes each of these words or phrases."""
    found = scope.run("catalog/spellings", lemmas=lemmas.unique().tolist())
    return lemmas.map(dict(zip(found["lemma"], found["text"], strict=True))).fillna(lemmas)
