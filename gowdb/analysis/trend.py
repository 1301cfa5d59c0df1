"""`trend`: the rates of terms from one group of documents to the next."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from gowdb.analysis import intervals, significance, terms
from gowdb.analysis.frames import concatenated, limit
from gowdb.analysis.groups import Groups, grouped, require_order
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.analysis.subcorpora import Subcorpora, Subcorpus, default_min_count, shortlist
from gowdb.analysis.terms import CountedTerm
from gowdb.errors import UsageError, require_choice
from gowdb.messages import log, option

_RATE_COLUMNS = "term count per_million documents tokens low high group_documents thin"
_MOVEMENT_COLUMNS = (
    "direction term count z early_per_million late_per_million peak lemma "
    "q early_low early_high late_low late_high early_tokens late_tokens"
)
_FALSE_DISCOVERIES = 0.05
"""The share of the listed terms that may be expected to be noise."""


def trend(
    reader: Reader, selection: Selection, typed: Sequence[str], *, by: str, unit: str, top: int
) -> pd.DataFrame:
    """The rates of some terms in each group or, given none, the terms that rise and fall most."""
    groups = grouped(reader, selection, by)
    groups.show(reader)
    if not typed:
        require_order(reader, by)
        return rising_and_falling(reader, selection, groups, unit, top)
    found = terms.find_all(reader, selection, list(dict.fromkeys(typed)))
    terms.show_frequencies(reader, selection.among, found)
    table = concatenated(rates(found, groups))
    return groups.labelled(table, list(range(len(groups.selections))) * len(found))


def rates(found: Sequence[CountedTerm], groups: Groups) -> list[pd.DataFrame]:
    """For each term, its count, rate and interval in every group, also where it does not occur."""
    members, tables = groups.members, []
    for term in found:
        counts = groups.counts_of_members(term.frequencies)
        table = _per_million(members["group"], counts, members["tokens"]).join(groups.sizes)
        documents = np.bincount(members["group"], counts > 0).astype(int)
        tables.append(table.assign(term=term.typed, documents=documents)[_RATE_COLUMNS.split()])
    return tables


def rising_and_falling(
    reader: Reader, selection: Selection, groups: Groups, unit: str, top: int
) -> pd.DataFrame:
    """The terms that rise most from the first group to the last, then those that fall most.

    Only those are listed whose movement is more than noise.
    """
    require_choice("unit", unit, ("word", "phrase"))
    most, columns = limit(top), _MOVEMENT_COLUMNS.split()
    if len(groups.selections) == 1:
        raise UsageError(f"The documents are all in one group. Choose a finer {option('by')}.")
    if not groups.selections:
        return pd.DataFrame(columns=columns)
    subcorpora = Subcorpora([Subcorpus(reader, each) for each in groups.selections])
    places = [subcorpora.place(reader, document) for document in groups.members["document"]]
    members = groups.members.assign(place=places)
    parameters = subcorpora.parameters | {
        "counts": f"counts/{unit}_counts",
        "min_count": default_min_count(selection.length),
        "least_z": intervals.Z,
    }
    table = reader.step("commands/trend", f"how far each {unit} rises (z)", **parameters)
    tested = len(table)
    if unit == "phrase":
        candidates = _best(_with_q_values(table, members, tested), shortlist(top))
        parameters |= subcorpora.phrases_in_text(list(candidates["lemma"]))
        table = reader.step("commands/trend", "z again, by those occurrences", **parameters)
    table = _with_q_values(table, members, tested)
    table = _best(table[table["q"] <= _FALSE_DISCOVERIES], most)
    if table.empty:
        log.info(
            "No %s rises or falls by more than chance would have it (%d tested).", unit, tested
        )
        return pd.DataFrame(columns=columns)
    courses = pd.DataFrame(
        _course(pd.Series(counts, places), members, groups)
        for places, counts in zip(table["places"], table["counts"], strict=True)
    )
    spellings = subcorpora.labels(list(table["lemma"]))
    return table.join(courses).assign(term=table["lemma"].map(spellings))[columns]


def _with_q_values(table: pd.DataFrame, members: pd.DataFrame, tested: int) -> pd.DataFrame:
    """The rows of `commands/trend.cypher` that may move, with their `direction` and `q`."""
    table = table[table["places"].notna()].reset_index(drop=True)
    if table.empty:
        return table.assign(direction="", q=1.0)
    counts = table[["places", "counts"]].explode(["places", "counts"]).astype(int)
    counts = counts.set_axis(["place", "count"], axis="columns").reset_index(names="term")
    p_values = significance.trend_p_values(counts.merge(members, on="place"), members)
    return table.assign(
        direction=np.where(table["z"] > 0, "rising", "falling"),
        q=significance.q_values(np.asarray(p_values.sort_index(), np.float64), tested),
    )


def _best(table: pd.DataFrame, most: int) -> pd.DataFrame:
    """In each direction the terms that move furthest. Noise and lopsided terms come last."""
    table = table.assign(size=table["z"].abs(), noise=table["q"] > _FALSE_DISCOVERIES)
    ascending = {"direction": False, "noise": True, "lopsided": True, "size": False, "lemma": True}
    table = table.sort_values(list(ascending), ascending=list(ascending.values()))
    return table.groupby("direction").head(most).reset_index(drop=True)


def _course(by_place: "pd.Series[int]", members: pd.DataFrame, groups: Groups) -> dict[str, Any]:
    """A term's peak, and its rates in the earlier and the later half of the groups."""
    counts = members["place"].map(by_place).fillna(0)
    group, tokens = members["group"], members["tokens"]
    by_group = np.bincount(group, counts) / np.maximum(np.bincount(group, tokens), 1)
    course = {"peak": groups.labels[intervals.peak(by_group, groups.sizes["thin"])]}
    is_late = group >= len(groups.labels) // 2
    halves = _per_million(is_late, counts, tokens)
    halves["tokens"] = np.bincount(is_late, tokens).astype(int)
    for half, row in zip(("early", "late"), halves.to_dict("records"), strict=True):
        course |= {f"{half}_{name}": row[name] for name in ("per_million", "low", "high", "tokens")}
    return course


def _per_million(group: Any, counts: Any, tokens: Any) -> pd.DataFrame:
    """`count per_million low high` for each group, from the figures of its documents."""
    table = intervals.proportions(group, counts, tokens)
    table[["proportion", "low", "high"]] *= 1e6
    return table.rename(columns={"proportion": "per_million"})
