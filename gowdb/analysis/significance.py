"""Which trends are more than noise, given that words clump in documents and that many are tried."""

import numpy as np
import pandas as pd

from gowdb.analysis.intervals import Floats

_SLOPES = np.sinh(np.linspace(-7, 7, 2801))
"""The changes in the logarithm of a rate, from the first group to the last, that are tried."""
_FEWEST_DOCUMENTS = 3
_TYPICAL = 0.25
"""The quantile of the terms' dispersions that is taken as typical."""
_BORROWED = 6
"""The degrees of freedom that a term's dispersion gains from that of the other terms."""


def trend_p_values(counts: pd.DataFrame, documents: pd.DataFrame) -> "pd.Series[float]":
    """For each term, the p-value of a quasi-likelihood test for a log-linear trend in its rate.

    `documents` has `group tokens` for every document, and `counts` has `term group tokens count`
    for each that has a term. The likelihood ratio of the trend to a constant rate is divided by the
    dispersion of the documents' counts about the trend. A term of a document or two has no trend.
    """
    from scipy.special import fdtrc  # slow to import, and only this command needs it

    lengths = documents["tokens"].to_numpy(float)
    tokens, squares = (
        np.bincount(documents["group"], weights) for weights in (lengths, lengths**2)
    )
    times = np.linspace(-0.5, 0.5, len(tokens))

    # Under each slope: a token's share of the occurrences at time 0, the mean time of an
    # occurrence, and the sum of the squares of the documents' shares.
    scales, means, concentrations = np.empty((3, len(_SLOPES)))
    for i, slope in enumerate(_SLOPES):
        rates = np.exp(slope * times)
        scales[i] = 1 / (rates @ tokens)
        shares = rates * scales[i]
        means[i], concentrations[i] = (shares * tokens) @ times, shares**2 @ squares

    place, terms = pd.factorize(counts["term"])
    count, time = counts["count"].to_numpy(float), times[counts["group"]]
    total = np.bincount(place, count)
    mean_time = np.bincount(place, count * time) / total
    fit = np.searchsorted(np.maximum.accumulate(means), mean_time).clip(max=len(_SLOPES) - 1)
    ratio = 2 * total * (_SLOPES[fit] * mean_time + np.log(scales[fit] * tokens.sum()))

    share = counts["tokens"].to_numpy() * scales[fit][place] * np.exp(_SLOPES[fit][place] * time)
    residuals = np.bincount(place, count**2 - 2 * count * total[place] * share)
    residuals += total**2 * concentrations[fit]
    dispersion = np.maximum(residuals / np.maximum(total * (1 - concentrations[fit]), 1e-3), 1)

    # A few documents can fit a trend by luck, so a low dispersion is drawn towards that of the
    # other terms. As in a negative binomial, what is above 1 grows with the count in a document.
    per_document = total * concentrations[fit]
    typical = 1 + np.quantile((dispersion - 1) / per_document, _TYPICAL) * per_document
    freedom = 1 / concentrations[fit] - 1 + _BORROWED
    dispersion += np.maximum(typical - dispersion, 0) * _BORROWED / freedom

    spread = np.bincount(place) >= min(_FEWEST_DOCUMENTS, len(documents) // 2)
    statistic = np.where(spread, np.maximum(ratio, 0) / dispersion, 0)
    return pd.Series(fdtrc(1, freedom, statistic), terms, dtype=float)


def q_values(p_values: Floats, tested: int) -> Floats:
    """Benjamini and Hochberg's false discovery rates, for the best of so many tests."""
    order = np.argsort(p_values)
    rates = p_values[order] * tested / np.arange(1, len(order) + 1)
    q = np.empty(len(order))
    q[order] = np.minimum.accumulate(rates[::-1])[::-1]
    return np.minimum(q, 1)
