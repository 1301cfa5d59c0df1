"""Bursts: short runs of groups in which a term is far more frequent than elsewhere."""

from typing import Any

import numpy as np
import pandas as pd

from gowdb.analysis import scan
from gowdb.analysis.intervals import Floats

_GREATEST_P = 0.05
"""A burst must also pass as a test of its term alone, whatever the other terms do."""
_SHUFFLES = 2


class Bursts:
    """The bursts of some terms, each with its false discovery rate among them.

    `counts` has `term place count`, the terms being numbered from 0. `documents` has `place group
    tokens` for each document of each group, and `thin` says which groups are too small to be
    evidence. A document that is in several groups is evidence in the first.
    """

    def __init__(self, counts: pd.DataFrame, documents: pd.DataFrame, thin: Any) -> None:
        evidence = ~np.asarray(thin, bool)[documents["group"]]
        evidence[evidence] = ~documents["place"][evidence].duplicated().to_numpy()
        self._documents = documents[["place", "group", "tokens"]].assign(evidence=evidence)
        self._terms = counts["term"].nunique()
        runs = _runs(counts, self._documents)
        self._found = np.sort(runs["p"].to_numpy(float))
        self._by_chance = self._in_shuffles(counts) if len(runs) else np.empty(0)
        self.table = self._judged(runs, counts)
        """By term: `first last count tokens other_count other_tokens g2 q`."""

    def recounted(self, counts: pd.DataFrame) -> pd.DataFrame:
        """Like `table`, from better counts of a few of the terms, which may be numbered anew."""
        return self._judged(_runs(counts, self._documents), counts)

    def _in_shuffles(self, counts: pd.DataFrame) -> Floats:
        """The p-values that arise when the documents are dealt to the groups at random.

        The legacy generator is used because its stream is the same in every version of NumPy.
        """
        chance, documents = np.random.RandomState(0), self._documents
        evidence, found = documents["evidence"].to_numpy(), []
        for _ in range(_SHUFFLES):
            group = documents["group"].to_numpy().copy()
            group[evidence] = chance.permutation(group[evidence])
            found.append(_runs(counts, documents.assign(group=group))["p"].to_numpy(float))
        return np.sort(np.concatenate(found))

    def _q_values(self, p_values: Floats) -> Floats:
        """The least false discovery rate of a list that reaches down to each p-value.

        Benjamini and Hochberg expect p times the number of terms to be false. Overlapping runs make
        that many times too much, so the number in the shuffles is taken where it is less.
        """

        def rate(p: Floats) -> Floats:
            in_shuffles = (1 + np.searchsorted(self._by_chance, p, "right")) / _SHUFFLES
            listed = np.maximum(np.searchsorted(self._found, p, "right"), 1)
            return np.asarray(np.minimum(p * self._terms, in_shuffles) / listed)

        least_from = np.minimum.accumulate(np.append(rate(self._found), 1)[::-1])[::-1]
        return np.minimum(rate(p_values), least_from[np.searchsorted(self._found, p_values)])

    def _judged(self, runs: pd.DataFrame, counts: pd.DataFrame) -> pd.DataFrame:
        from scipy.special import rel_entr  # slow to import, and only this command needs it

        times = counts["place"].map(self._documents["place"].value_counts())
        total = (counts["count"] * times).groupby(counts["term"]).sum()[runs.index].to_numpy()
        tokens = self._documents["tokens"].sum()
        count, share = runs["count"].to_numpy(), runs["tokens"].to_numpy() / tokens
        g2 = 2 * (rel_entr(count, total * share) + rel_entr(total - count, total * (1 - share)))
        return runs.drop(columns="p").assign(
            other_count=total - count,
            other_tokens=tokens - runs["tokens"],
            g2=g2,
            q=self._q_values(runs["p"].to_numpy(float)),
        )


def _runs(counts: pd.DataFrame, documents: pd.DataFrame) -> pd.DataFrame:
    runs = scan.likeliest_runs(counts, documents)
    return runs[runs["p"] <= _GREATEST_P]
