"""Sums over runs of neighbouring groups, for many runs at once.

A run is given by `start`, its first group, and `end`, the group after its last.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gowdb.analysis.intervals import Floats

Ints = NDArray[np.int64]

_SLOPES = np.sinh(np.linspace(-6, 6, 241))
"""The changes in the logarithm of a rate, from the first group to the last, that are tried."""


def widths(groups: int) -> list[int]:
    """The numbers of groups in the short runs that are tried: 1, 2, 3, 4, 6, 8, 12, 16, 24…

    A run is short if it has up to a tenth of the groups, or up to a third and at most 3.
    """
    longest = max(groups // 10, min(groups // 3, 3))
    ladder = {step << power for power in range(longest.bit_length()) for step in (1, 3)}
    return sorted(width for width in ladder if width <= longest)


def running(values: Any) -> Any:
    """Along the last axis, the sum of the values before each place, and then of all."""
    return np.insert(np.cumsum(values, axis=-1), 0, 0, axis=-1)


class Tally:
    """A table of rows by groups, of which only the cells that have something are stored."""

    def __init__(self, row: Any, group: Any, value: Any, groups: int) -> None:
        self._stride = groups + 1
        self._keys, cell = np.unique(row * self._stride + group, return_inverse=True)
        self.sums: Ints = running(np.bincount(cell, value)).astype(np.int64)
        """The sum of the cells before each."""
        self.rows, self.groups = np.divmod(self._keys, self._stride)

    def cell(self, row: Any, group: Any) -> Ints:
        """The number of cells before a group of a row."""
        return np.asarray(np.searchsorted(self._keys, row * self._stride + group), np.int64)

    def between(self, row: Any, start: Any, end: Any) -> Ints:
        """The sum of a row over a run."""
        return self.sums[self.cell(row, end)] - self.sums[self.cell(row, start)]


class Shares:
    """The share of some events that a run has by chance, given the size of each group.

    For each of `mean_groups`, a log-linear trend is fitted under which the events have that mean.
    """

    def __init__(self, sizes: Any, mean_groups: Any) -> None:
        shares = np.exp(np.outer(_SLOPES, np.linspace(-0.5, 0.5, len(sizes)))) * sizes
        shares /= shares.sum(axis=1, keepdims=True)
        means = np.maximum.accumulate(shares @ np.arange(len(sizes)))
        self._fits = np.searchsorted(means, mean_groups).clip(max=len(_SLOPES) - 1)
        self._sloped, self._level = running(shares), running(sizes / sizes.sum())

    def level(self, start: Any, end: Any) -> Floats:
        """Under a constant rate."""
        return np.asarray(self._level[end] - self._level[start])

    def allowing_for(self, trend: Any, start: Any, end: Any) -> Floats:
        """Under the trend of that number, or under a constant rate if that gives more."""
        fit = self._fits[trend]
        sloped = self._sloped[fit, end] - self._sloped[fit, start]
        return np.asarray(np.maximum(sloped, self.level(start, end)))
