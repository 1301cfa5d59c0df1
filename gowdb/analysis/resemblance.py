"""Near copies by Broder's resemblance: Jaccard's index of two texts' sets of shingles.

Pairs are found by prefix filtering (Bayardo et al. 2007), which misses none: two sets that share
most of their members must share one of their rarest.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from gowdb.text.spelling import fold

Shingles = NDArray[np.int64]

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = regex.compile(rf"[\w--[{_UNSPACED}]]+|[{_UNSPACED}\p{{S}}]", regex.VERSION1)
"""A symbol such as an emoji is a word, and so is a character of a script that has no spaces."""
_EDGE = 0
"""Stands before a text's first word and after its last, so that one word gives shingles too."""
_ROUNDING = 1e-9


class NearCopy(NamedTuple):
    """A text and the one that it resembles, by their places in a list."""

    copy: int
    original: int
    similarity: float


class Shingler:
    """Gives a text's distinct pairs of adjacent words, each as a number."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(count(_EDGE + 1).__next__)

    def shingles(self, text: str) -> Shingles:
        words = _WORD.findall(fold(text)) or [text]
        numbers = np.array([_EDGE, *map(self._numbers.__getitem__, words), _EDGE], np.int64)
        return np.unique(numbers[:-1] << 32 | numbers[1:])


def near_copies(texts: Sequence[Shingles], least: float) -> Iterator[NearCopy]:
    """Going from the longest text down, each that resembles an earlier one that is no copy.

    So a copy always resembles its original itself, and not just another copy.
    """
    if not texts:
        return
    ranked = _Ranked(texts)
    originals_with: dict[int, list[int]] = defaultdict(list)
    for text in np.argsort(-ranked.sizes, kind="stable").tolist():
        # To resemble a longer text, it must have a greater share in common than for a shorter.
        telling = ranked.rarest(text, in_common=2 * least / (1 + least))
        candidates = sorted({each for rank in telling for each in originals_with.get(rank, ())})
        if candidates:
            similarities = ranked.similarities(text, candidates)
            best = int(similarities.argmax())
            if similarities[best] >= least - _ROUNDING:
                yield NearCopy(text, candidates[best], float(similarities[best]))
                continue
        for rank in ranked.rarest(text, in_common=least):
            originals_with[rank].append(text)


class _Ranked:
    """Texts whose shingles are numbered from the rarest up."""

    def __init__(self, texts: Sequence[Shingles]) -> None:
        from scipy.sparse import csr_array

        self.sizes = np.array([len(text) for text in texts])
        _, shingles, frequencies = np.unique(
            np.concatenate(texts), return_inverse=True, return_counts=True
        )
        ranks = np.argsort(np.argsort(frequencies, kind="stable"))
        starts = np.concatenate([[0], self.sizes.cumsum()])
        self._matrix = csr_array((np.ones(len(shingles), np.int32), ranks[shingles], starts))
        self._matrix.sort_indices()
        self._first_shared = int((frequencies == 1).sum())
        self._marks = np.zeros(len(frequencies), np.int32)

    def rarest(self, text: int, *, in_common: float) -> list[int]:
        """Enough shingles that another text with that share of this one's must have one of them."""
        ranks = self._of(text)
        prefix = ranks[: len(ranks) - ceil(in_common * len(ranks) - _ROUNDING) + 1]
        return prefix[prefix >= self._first_shared].tolist()  # type: ignore[no-any-return]

    def similarities(self, text: int, others: list[int]) -> NDArray[np.float64]:
        self._marks[self._of(text)] = 1
        shared = self._matrix[others] @ self._marks
        self._marks[self._of(text)] = 0
        return shared / (self.sizes[text] + self.sizes[others] - shared)  # type: ignore[no-any-return]

    def _of(self, text: int) -> Shingles:
        start, end = self._matrix.indptr[text : text + 2]
        return self._matrix.indices[start:end]  # type: ignore[no-any-return]
