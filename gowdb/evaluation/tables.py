"""The measures of each document, and their means with intervals and a significance test."""

import warnings
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from gowdb.evaluation.measures import Floats, measures, measures_of_all

RANKING = ["method", "graph", "weight"]
"""The columns that say which ranking a row is about."""
RESAMPLES = 2000
_RESAMPLES_AT_ONCE = 50


def by_document(
    hits: Mapping[str, Sequence[bool]], gold: Mapping[str, set[str]], tops: Sequence[int]
) -> pd.DataFrame:
    """A row for each k in `tops` (0 is all) and each document of `gold`, ranked or not."""
    ranked = [hits.get(document, []) for document in gold]
    sizes = [len(terms) for terms in gold.values()]
    depth = max(tops)
    cut = measures([each[:depth] for each in ranked], sizes, depth)
    pieces = []
    for k in tops:
        source, column = (cut, k - 1) if k else (measures_of_all(ranked, sizes), 0)
        values = {name: array[:, column] for name, array in source._asdict().items()}
        pieces.append(pd.DataFrame({"k": k, "document": list(gold), "gold": sizes, **values}))
    return pd.concat(pieces, ignore_index=True).astype({"found": int})


def summary(documents: pd.DataFrame) -> pd.DataFrame:
    """For each ranking and k, the means of `by_document` tables that have the `RANKING` columns.

    `f_low` and `f_high` bound a 95% bootstrap interval for F. `p_value` is that of a two-sided
    paired t-test of F against the first ranking at the same k.
    """
    groups = documents.assign(hit=documents["found"] > 0).groupby(
        [*RANKING, "k"], sort=False, dropna=False
    )
    table = groups.agg(
        documents=("document", "size"),
        found=("found", "sum"),
        hit_rate=("hit", "mean"),
        precision=("precision", "mean"),
        recall=("recall", "mean"),
        f=("f", "mean"),
    ).reset_index()
    f = np.array([group.sort_values("document")["f"] for _, group in groups])
    table["f_low"], table["f_high"] = _interval(f)
    first = table.reset_index().groupby("k")["index"].transform("min").to_numpy()
    table["p_value"] = [
        np.nan if row == other else _p_value(f[row], f[other]) for row, other in enumerate(first)
    ]
    return table


def _interval(f: Floats) -> Floats:
    """The percentile interval of each row's mean. Every row is resampled alike, from one seed."""
    count, random = f.shape[1], np.random.default_rng(0)
    if count < 2:
        return np.full((2, len(f)), np.nan)
    means = [
        random.multinomial(count, np.full(count, 1 / count), _RESAMPLES_AT_ONCE) @ f.T / count
        for _ in range(RESAMPLES // _RESAMPLES_AT_ONCE)
    ]
    return np.percentile(np.concatenate(means), [2.5, 97.5], axis=0)


def _p_value(f: Floats, other: Floats) -> float:
    from scipy.stats import ttest_rel

    if len(f) < 2:
        return np.nan
    if np.array_equal(f, other):
        return 1.0
    with warnings.catch_warnings(action="ignore"):  # when every document differs by the same
        return float(ttest_rel(f, other).pvalue)
