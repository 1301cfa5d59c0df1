"""How sure a figure by group is: its interval, and whether the group has enough text to peak."""

from collections.abc import Iterable
from statistics import NormalDist

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from gowdb.analysis.scope import Scope

Floats = NDArray[np.float64]

Z = NormalDist().inv_cdf(0.975)
"""For intervals of 95%."""
_FEW_TOKENS = 200


def members(groups: Iterable[Scope]) -> pd.DataFrame:
    """`group document tokens`: each document of each group, which is given by its place."""
    rows = [
        (place, id_, group.tokens[id_])
        for place, group in enumerate(groups)
        for id_ in group.documents
    ]
    table = pd.DataFrame(rows, columns=["group", "document", "tokens"])
    return table.astype({"group": int, "tokens": int})


def sizes(documents: pd.DataFrame) -> pd.DataFrame:
    """`tokens group_documents thin` for each group of a table of `members`.

    A group is thin with under a tenth of the mean group's tokens, or with under half and under 200.
    """
    table = documents.groupby("group").agg(
        tokens=("tokens", "sum"), group_documents=("tokens", "size")
    )
    mean = table["tokens"].mean()
    return table.assign(thin=table["tokens"] < max(mean / 10, min(mean / 2, _FEW_TOKENS)))


def proportions(group: ArrayLike, count: ArrayLike, size: ArrayLike) -> pd.DataFrame:
    """`count proportion low high` for each group, from the count and the size of each document.

    The interval is Wilson's, with the sizes divided by the dispersion: how many times more the
    documents of one group vary than they would if each use were independent of the others.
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


def peak(values: ArrayLike, thin: ArrayLike) -> int:
    """The place of the group with the greatest value, among those that are not thin."""
    return int(np.argmax(np.where(thin, -np.inf, values)))
