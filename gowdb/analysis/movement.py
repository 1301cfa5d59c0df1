"""`trend` with no term: the terms that rise, fall or burst."""

from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from gowdb.analysis import intervals, significance
from gowdb.analysis.bursts import Bursts
from gowdb.analysis.frames import column, concatenated, limit
from gowdb.analysis.groups import Groups
from gowdb.analysis.narrowing import NOTHING_EXCLUDED, Exclusion
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.analysis.subcorpora import Subcorpora, Subcorpus, default_min_count, shortlist
from gowdb.errors import UsageError, require_choice
from gowdb.messages import log, option

_MOVEMENT_COLUMNS = (
    "direction term count z early_per_million late_per_million peak lemma "
    "q early_low early_high late_low late_high early_tokens late_tokens"
)
_BURST_COLUMNS = (
    "burst_first burst_last burst_count burst_tokens burst_per_million other_per_million"
)
_FALSE_DISCOVERIES = 0.05
"""The share of the listed terms that may be expected to be noise."""


def rising_and_falling(
    reader: Reader, selection: Selection, groups: Groups, unit: str, top: int
) -> pd.DataFrame:
    """The terms that rise most from the first group to the last, then those that fall most.

    Only those are listed whose movement is more than noise.
    """
    if not _has_groups(groups, unit, top):
        return pd.DataFrame(columns=_MOVEMENT_COLUMNS.split())
    counted = _Counted(reader, selection, groups, unit, least_z=intervals.Z)
    table = _moving(counted, top, NOTHING_EXCLUDED)
    if table.empty:
        message = "No %s rises or falls by more than chance would have it (%d tested)."
        log.info(message, unit, len(counted.table))
    return counted.described(table, _MOVEMENT_COLUMNS.split())


def changes(
    reader: Reader, selection: Selection, groups: Groups, unit: str, top: int, exclusion: Exclusion
) -> pd.DataFrame:
    """The rows of `rising_and_falling`, then the bursts, from one count of the documents."""
    columns = [*_MOVEMENT_COLUMNS.split(), *_BURST_COLUMNS.split()]
    if not _has_groups(groups, unit, top):
        return pd.DataFrame(columns=columns)
    counted = _Counted(reader, selection, groups, unit, least_z=-1)
    moving, bursting = _moving(counted, top, exclusion), _bursting(counted, top, exclusion)
    if moving.empty:
        message = "No %s rises or falls by more than chance would have it (%d tested)%s."
        log.info(message, unit, len(counted.table), "" if len(bursting) else ", and none bursts")
    # Described apart, since a label depends on the other terms that it must be told from.
    table = concatenated(
        counted.described(rows, _MOVEMENT_COLUMNS.split()) for rows in (moving, bursting)
    )
    for name in _BURST_COLUMNS.split():
        values = column([None] * len(moving) + bursting[name].tolist())
        table[name] = values.astype(float) if name.endswith("per_million") else values
    return table


def _has_groups(groups: Groups, unit: str, top: int) -> bool:
    """Whether there is anything to count. Raises if the question cannot be asked."""
    require_choice("unit", unit, ("word", "phrase"))
    limit(top)
    if len(groups.selections) == 1:
        raise UsageError(f"The documents are all in one group. Choose a finer {option('by')}.")
    return bool(groups.selections)


class _Counted:
    """Every term that is frequent enough, with its counts by document if |z| exceeds `least_z`."""

    def __init__(
        self, reader: Reader, selection: Selection, groups: Groups, unit: str, *, least_z: float
    ) -> None:
        self.groups, self.unit, self._reader = groups, unit, reader
        self._subcorpora = Subcorpora([Subcorpus(reader, each) for each in groups.selections])
        places = [self._subcorpora.place(reader, id_) for id_ in groups.members["document"]]
        self.members = groups.members.assign(place=places)
        self._parameters = self._subcorpora.parameters | {
            "counts": f"counts/{unit}_counts",
            "min_count": default_min_count(selection.length),
            "least_z": least_z,
        }
        gives = f"how far each {unit} rises (z)"
        self.table = reader.step("commands/trend", gives, **self._parameters)

    def in_text(self, phrases: pd.DataFrame) -> pd.DataFrame:
        """Like `table`, for some phrases, counted also where they stand inside longer ones."""
        parameters = self._parameters | self._subcorpora.phrases_in_text(list(phrases["lemma"]))
        return self._reader.step("commands/trend", "z again, by those occurrences", **parameters)

    def described(self, table: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
        """Some rows of `table`, each with its term's label and course."""
        if table.empty:
            return pd.DataFrame(columns=columns)
        courses = pd.DataFrame(
            _course(pd.Series(counts, places), self.members, self.groups)
            for places, counts in zip(table["places"], table["counts"], strict=True)
        )
        spellings = self._subcorpora.labels(list(table["lemma"]))
        return table.join(courses).assign(term=table["lemma"].map(spellings))[columns]


def _moving(counted: _Counted, top: int, exclusion: Exclusion) -> pd.DataFrame:
    """The rows of the terms that rise or fall."""

    def judged(table: pd.DataFrame) -> pd.DataFrame:
        return _with_q_values(table, counted.members, len(counted.table))

    table = judged(counted.table)
    if counted.unit == "phrase":
        # A phrase's q depends on those that are counted with it. So the same ones are counted
        # whatever is excluded, and any that replace the excluded are judged afterwards.
        usual = _best(table, shortlist(top))
        wanted = _best(_without(table, exclusion), shortlist(top))
        in_text = counted.in_text(usual)
        table = judged(in_text)
        if len(more := wanted[~wanted["lemma"].isin(usual["lemma"])]):
            both = judged(concatenated([in_text, counted.in_text(more)]))
            table = concatenated([table, both[both["lemma"].isin(more["lemma"])]])
    return _best(_without(table[table["q"] <= _FALSE_DISCOVERIES], exclusion), limit(top))


def _bursting(counted: _Counted, top: int, exclusion: Exclusion) -> pd.DataFrame:
    """The rows of the terms that burst, the greatest burst first. Lopsided terms come last."""

    def best(table: pd.DataFrame, found: pd.DataFrame, most: int) -> pd.DataFrame:
        found = found.rename(columns={"count": "burst_count", "tokens": "burst_tokens"})
        table = _without(table.join(found, how="inner"), exclusion)
        table = table.assign(noise=table["q"] > _FALSE_DISCOVERIES)
        ascending = {"noise": True, "lopsided": True, "g2": False, "lemma": True}
        return table.sort_values(list(ascending), ascending=list(ascending.values())).head(most)

    table = counted.table
    bursts = Bursts(_by_document(table), counted.members, counted.groups.sizes["thin"])
    found = bursts.table
    if counted.unit == "phrase" and len(candidates := best(table, found, shortlist(top))):
        table = counted.in_text(candidates)
        found = bursts.recounted(_by_document(table))
    table = best(table, found[found["q"] <= _FALSE_DISCOVERIES], limit(top))
    return table.reset_index(drop=True).assign(
        direction="burst",
        burst_first=pd.Series([counted.groups.labels[g] for g in table["first"]], dtype=object),
        burst_last=pd.Series([counted.groups.labels[g] for g in table["last"]], dtype=object),
        burst_per_million=lambda rows: 1e6 * rows["burst_count"] / rows["burst_tokens"],
        other_per_million=lambda rows: 1e6 * rows["other_count"] / rows["other_tokens"],
    )


def _without(table: pd.DataFrame, exclusion: Exclusion) -> pd.DataFrame:
    return table.loc[np.array([not exclusion.covers(lemma) for lemma in table["lemma"]], bool)]


def _by_document(table: pd.DataFrame) -> pd.DataFrame:
    """`term place count` from rows of `commands/trend.cypher`, a term being a row's number."""
    columns = {"place": table["places"], "count": table["counts"]}
    return pd.DataFrame(
        {"term": np.repeat(np.arange(len(table)), list(map(len, table["places"])))}
        | {name: np.fromiter(chain.from_iterable(lists), int) for name, lists in columns.items()}
    )


def _with_q_values(table: pd.DataFrame, members: pd.DataFrame, tested: int) -> pd.DataFrame:
    """The rows of `commands/trend.cypher` that may move, with their `direction` and `q`."""
    table = table[table["z"].abs() > intervals.Z].reset_index(drop=True)
    if table.empty:
        return table.assign(direction="", q=1.0)
    p_values = significance.trend_p_values(_by_document(table).merge(members, on="place"), members)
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
    halves = intervals.per_million(is_late, counts, tokens)
    halves["tokens"] = np.bincount(is_late, tokens).astype(int)
    for half, row in zip(("early", "late"), halves.to_dict("records"), strict=True):
        course |= {f"{half}_{name}": row[name] for name in ("per_million", "low", "high", "tokens")}
    return course
