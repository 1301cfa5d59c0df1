"""How sure a figure by group is: its confidence interval, and which group can be its peak."""

from statistics import NormalDist

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

Z = NormalDist().inv_cdf(0.975)
"""For intervals of 95%."""


def proportions(group: ArrayLike, count: ArrayLike, size: ArrayLike) -> pd.DataFrame:
    """`count proportion low high` for each group, from the count and the size of each document.

    The interval is Wilson's, with the sizes divided by the dispersion: how many times more the
    documents of one group vary than they would if each occurrence were independent of the others.
    """
    places = np.asarray(group, dtype=int)
    counts, lengths = np.asarray(count, dtype=float), np.asarray(size, dtype=float)
    total, length = np.bincount(places, counts), np.bincount(places, lengths)
    proportion = total / np.maximum(length, 1)
    p = np.minimum(proportion, 1)
    variances = (p * (1 - p))[places] * lengths
    others = 1 - lengths / np.maximum(length, 1)[places]
    # A document that is alone in its group shows no variation, and is taken to vary as expected.
    alone = np.sum(variances[others == 0])
    observed = np.sum((counts - proportion[places] * lengths) ** 2) + alone
    expected = np.sum(variances * others) + alone
    n = length / (max(observed / expected, 1) if expected > 0 else 1)
    middle = (n * p + Z**2 / 2) / (n + Z**2)
    half = Z * np.sqrt(n * p * (1 - p) + Z**2 / 4) / (n + Z**2)
    return pd.DataFrame(
        {
            "count": total.astype(int),
            "proportion": proportion,
            "low": np.where(total > 0, np.minimum(middle - half, proportion), 0),
            "high": np.maximum(middle + half, proportion),
        }
    )


def per_million(group: ArrayLike, counts: ArrayLike, tokens: ArrayLike) -> pd.DataFrame:
    """`count per_million low high` for each group, from the figures of its documents."""
    table = proportions(group, counts, tokens)
    table[["proportion", "low", "high"]] *= 1e6
    return table.rename(columns={"proportion": "per_million"})


def peak(values: ArrayLike, thin: ArrayLike) -> int:
    """The place of the group with the greatest value, among those that are not thin."""
    return int(np.argmax(np.where(thin, -np.inf, values)))
