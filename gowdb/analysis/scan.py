"""A scan statistic: the short run of groups in which each term is furthest above chance.

The test counts documents, not occurrences. It asks how many of the documents that use a term most
lie in a run, and the chance of that is the same however the term clumps within documents.
docs/statistics.md gives the method in full.
"""

from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gowdb.analysis.intervals import Floats, Z
from gowdb.analysis.runs import Shares, Tally, running, widths

_COLUMNS = ["first", "last", "count", "tokens", "p"]
_FACTOR = 2
"""How many times the rate elsewhere is far above it."""
_FEWEST_DOCUMENTS = 3


def likeliest_runs(counts: pd.DataFrame, documents: pd.DataFrame) -> pd.DataFrame:
    """`first last count tokens p`, by term, for the terms that may have a burst.

    `documents` has `place group tokens evidence`, and `counts` has `term place count`. Every
    document counts in the rates, but only those that are `evidence` in the test. `p` allows for the
    runs that were tried, but not for the number of terms.
    """
    groups = int(documents["group"].max()) + 1
    counts, tried = counts.merge(documents, on="place"), widths(groups)
    if not (tried and counts["evidence"].any()):
        return pd.DataFrame(columns=_COLUMNS, dtype=int)
    sets = _TopDocuments(counts[counts["evidence"]], documents[documents["evidence"]], groups)
    rates = _Rates(counts, documents)
    runs = pd.concat([_likeliest(_runs(sets, rates, width)) for width in tried], ignore_index=True)
    runs = _likeliest(runs)
    runs = runs[_stands_out(runs, sets, tried)]
    tests = groups * len(tried) / sets.weight[runs["set"]]
    runs = runs.assign(p=np.minimum(_tail(runs, sets) * tests, 1))
    return runs.sort_values(["p", "set"]).drop_duplicates("term").set_index("term")[_COLUMNS]


class _Rates:
    """The terms' occurrences, and the tokens, in any run."""

    def __init__(self, counts: pd.DataFrame, documents: pd.DataFrame) -> None:
        term, group, count = (counts[name].to_numpy() for name in ("term", "group", "count"))
        self.tokens = running(np.bincount(documents["group"], documents["tokens"])).astype(int)
        self.counts = Tally(term, group, count, len(self.tokens) - 1)
        self.totals = np.bincount(term, count)


class _TopDocuments:
    """Numbered sets: a term's documents, the half of them with the highest rates, the quarter…

    The first shows the burst of a rare word, and the later ones that of a word which nearly every
    document has. Documents of equal rate stay together, so their order decides nothing.
    """

    def __init__(self, counts: pd.DataFrame, documents: pd.DataFrame, groups: int) -> None:
        term, group, count = (counts[name].to_numpy() for name in ("term", "group", "count"))
        rate = counts["count"] / counts["tokens"]
        rank = rate.groupby(term).rank(method="min", ascending=False).to_numpy()
        having = np.bincount(term)[term]
        halvings = np.log2(np.maximum(having / _FEWEST_DOCUMENTS, 1)).astype(int)
        deepest = np.minimum(np.log2(having / rank).astype(int), halvings)
        levels = [np.flatnonzero(deepest >= level) for level in range(deepest.max() + 1)]
        row = np.concatenate(levels)
        level = np.repeat(np.arange(len(levels)), list(map(len, levels)))
        _, first, set_ = np.unique(
            term[row] * len(levels) + level, return_index=True, return_inverse=True
        )
        self.groups, self.documents = groups, len(documents)
        self.term, self.size = term[row[first]], np.bincount(set_)
        self.members = Tally(set_, group[row], None, groups)

        later = halvings[row[first]]
        self.weight = np.where(later > 0, 0.5, 1) / np.where(level[first] > 0, later, 1)
        """Each set's part of its term's chance of error. The first has as much as all the later."""
        self._favours_long = np.bincount(set_, count[row] == 1) > 0
        mean_groups = np.bincount(set_, group[row]) / self.size
        self.by_documents, self.by_tokens = (
            Shares(np.bincount(documents["group"], sizes, groups), mean_groups)
            for sizes in (None, documents["tokens"])
        )

    def share(self, set_: Any, start: Any, end: Any) -> Floats:
        """The part of a set that a run has by chance, allowing for a trend.

        Where one occurrence is enough to be in the set, a long document is likelier to be, so the
        run's share of the tokens is taken if it is greater than its share of the documents.
        """
        of_tokens = self.by_tokens.allowing_for(set_, start, end) * self._favours_long[set_]
        return np.asarray(np.maximum(self.by_documents.allowing_for(set_, start, end), of_tokens))


def _runs(sets: _TopDocuments, rates: _Rates, width: int) -> pd.DataFrame:
    """The runs of a width in which a set's documents and its term's rate are both far above chance.

    A run need only start where the set has a document, so the work grows with the counts and not
    with terms times groups. Likewise `last` is the last of its groups that has one.
    """
    members = sets.members
    end = np.minimum(members.groups + width, sets.groups)
    after = members.cell(members.rows, end)
    hits = members.sums[after] - members.sums[:-1]
    cells = np.flatnonzero(hits >= _FEWEST_DOCUMENTS)
    share = sets.share(members.rows[cells], members.groups[cells], end[cells])
    is_far = _is_far_above(hits[cells], sets.size[members.rows[cells]], share)
    cells, share = cells[is_far], share[is_far]

    set_, first, last = members.rows[cells], members.groups[cells], members.groups[after[cells] - 1]
    term = sets.term[set_]
    count = rates.counts.between(term, first, last + 1)
    tokens = rates.tokens[last + 1] - rates.tokens[first]
    runs = pd.DataFrame({"set": set_, "term": term, "first": first, "last": last}).assign(
        hits=hits[cells],
        share=share,
        count=count,
        tokens=tokens,
        score=_log_likelihood_ratio(hits[cells], sets.size[set_], share, sets.documents),
    )
    return runs.loc[_is_far_above(count, rates.totals[term], tokens / rates.tokens[-1])]


def _is_far_above(inside: Any, total: Any, share: Any) -> NDArray[np.bool_]:
    """Whether the rate in a share of the whole is `_FACTOR` times that in the rest, or more."""
    return np.asarray((inside * (1 - share) >= _FACTOR * (total - inside) * share) & (share < 1))


def _log_likelihood_ratio(hits: Any, size: Any, share: Any, documents: int) -> Floats:
    """Of the table of documents in and out of a set and of a run. It is quicker than `_tail`."""
    from scipy.special import rel_entr  # slow to import, and only this command needs it

    ratio, level = np.zeros(len(hits)), size / documents
    for members, among in ((hits, share * documents), (size - hits, (1 - share) * documents)):
        ratio += rel_entr(members, among * level)
        ratio += rel_entr(np.maximum(among - members, 0), among * (1 - level))
    return ratio


def _likeliest(runs: pd.DataFrame) -> pd.DataFrame:
    return runs.loc[runs.groupby("set")["score"].idxmax()]


def _stands_out(runs: pd.DataFrame, sets: _TopDocuments, tried: list[int]) -> NDArray[np.bool_]:
    """Whether each run is clearly above the groups before it, and also above those after it.

    A step up to a new level fits no log-linear trend, but it is no burst, since it does not end.
    The best of many runs on that level is above the rest of it by luck, hence the strict bound.
    A run at the edge cannot be seen to end, and so must be brief.
    """
    set_, first, last, hits = (runs[name].to_numpy() for name in ("set", "first", "last", "hits"))
    end, everything = last + 1, sets.groups
    is_inner = (sets.by_documents.level(0, first) > 0) & (
        sets.by_documents.level(end, everything) > 0
    )
    stands_out = is_inner | (end - first <= max(everything // 10, 1))
    strict = NormalDist().inv_cdf(1 - 0.05 / (everything * len(tried)))
    for reach, least_z in ((tried[-1], Z), (everything, strict)):
        before, after = (
            (np.maximum(first - reach, 0), first),
            (end, np.minimum(end + reach, everything)),
        )
        for side in (before, after):
            beside = sets.members.between(set_, *side)
            for shares in (sets.by_documents, sets.by_tokens):
                here, there = shares.level(first, end), shares.level(*side)
                excess = hits * there - beside * here
                stands_out &= excess >= least_z * np.sqrt((hits + beside) * here * there)
    return np.asarray(stands_out)


def _tail(runs: pd.DataFrame, sets: _TopDocuments) -> Floats:
    """The hypergeometric probability that a run has so many of a set's documents, or more.

    A share need not be a whole number of documents, so factorials are taken by the gamma function.
    """
    from scipy.special import gammaln

    def log_choose(n: Any, k: Any) -> Any:
        return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)

    size, hits = sets.size[runs["set"]], runs["hits"].to_numpy()
    drawn = np.round(runs["share"].to_numpy() * sets.documents, 6)
    outcomes = np.minimum(size, np.ceil(drawn).astype(int)) - hits + 1
    run = np.repeat(np.arange(len(runs)), outcomes)
    hit = hits[run] + np.arange(len(run)) - running(outcomes)[run]
    logs = log_choose(size[run], hit) + log_choose(sets.documents - size[run], drawn[run] - hit)
    logs -= log_choose(sets.documents, drawn)[run]
    return np.bincount(run, np.exp(logs), len(runs)).astype(np.float64)
