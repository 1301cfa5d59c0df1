"""The use of terms from one group of documents to the next."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from gowdb.analysis import intervals, significance
from gowdb.analysis.groups import with_groups
from gowdb.analysis.parts import Parts, default_min_count, shortlist
from gowdb.analysis.scope import Scope
from gowdb.analysis.tables import joined, limit
from gowdb.analysis.terms import Found
from gowdb.errors import UsageError, require_choice
from gowdb.messages import log

_RATES = [
    *("term", "count", "per_million", "documents", "tokens"),
    *("low", "high", "group_documents", "thin"),
]
_MOVEMENT = [
    *("direction", "term", "count", "z", "early_per_million", "late_per_million", "peak", "lemma"),
    *("q", "early_low", "early_high", "late_low", "late_high", "early_tokens", "late_tokens"),
]
_FALSE_DISCOVERIES = 0.05
"""The share of the listed terms that may be expected to be noise."""


def rates(terms: Sequence[Found], column: str, groups: dict[Any, Scope]) -> pd.DataFrame:
    """Each term's count, rate and interval in each group, also where it has no use."""
    documents = intervals.members(groups.values())
    sizes = intervals.sizes(documents)
    tables = []
    for term in terms:
        by_document = term.uses.groupby("document")["count"].sum()
        counts = by_document.reindex(documents["document"], fill_value=0).to_numpy(int)
        table = _per_million(documents["group"], counts, documents["tokens"])
        having = np.bincount(documents["group"], counts > 0).astype(int)
        tables.append(table.join(sizes).assign(term=term.typed, documents=having))
    return with_groups(joined(tables)[_RATES], column, list(groups) * len(terms))


def movement(scope: Scope, groups: dict[Any, Scope], unit: str, top: int) -> pd.DataFrame:
    """The terms that rise most from the first group to the last, then those that fall most.

    Only those are listed whose movement is more than noise.
    """
    require_choice("unit", unit, ("word", "phrase"))
    most = limit(top)
    if len(groups) == 1:
        raise UsageError("The documents are all in one group. Choose a finer --by.")
    if not groups:
        return pd.DataFrame(columns=_MOVEMENT)
    parts = Parts(list(groups.values()))
    documents = intervals.members(groups.values())
    documents["place"] = documents["document"].map(parts.places(scope))
    options = {"min_count": default_min_count(scope.length()), "least_z": intervals.Z}
    table = parts.run(f"statistics/{unit}_counts", "movement", **options)
    tested = len(table)
    if unit == "phrase":
        candidates = _best(_tested(table, documents, tested), shortlist(top))
        counts = parts.counted_in_text(list(candidates["lemma"]))
        table = parts.run("statistics/given_counts", "movement", counts=counts, **options)
    table = _tested(table, documents, tested)
    table = _best(table[table["q"] <= _FALSE_DISCOVERIES], most)
    if table.empty:
        log.info(
            "No %s rises or falls by more than chance would have it (%d tested).", unit, tested
        )
        return pd.DataFrame(columns=_MOVEMENT)
    thin = intervals.sizes(documents)["thin"]
    courses = pd.DataFrame([_course(uses, documents, thin) for uses in table["uses"]])
    return table.join(courses).assign(
        term=table["lemma"].map(parts.labels(list(table["lemma"]))),
        peak=courses["peak"].map(dict(enumerate(groups))),
    )[_MOVEMENT]


def _tested(table: pd.DataFrame, documents: pd.DataFrame, tested: int) -> pd.DataFrame:
    """The rows of `wrappers/movement.cypher` that may move, with their `direction` and `q`."""
    table = table[table["uses"].notna()].reset_index(drop=True)
    if table.empty:
        return table.assign(direction="", q=1.0)
    uses = pd.DataFrame([use for uses in table["uses"] for use in uses], columns=["place", "count"])
    uses["term"] = table.index.repeat(table["uses"].map(len))
    p_values = significance.trend_p_values(uses.merge(documents, on="place"), documents)
    return table.assign(
        direction=np.where(table["z"] > 0, "rising", "falling"),
        q=significance.q_values(np.asarray(p_values.sort_index(), np.float64), tested),
    )


def _best(table: pd.DataFrame, most: int) -> pd.DataFrame:
    """In each direction the terms that move furthest. Noise and lopsided terms come last."""
    table = table.assign(size=table["z"].abs(), noise=table["q"] > _FALSE_DISCOVERIES)
    order = {"direction": False, "noise": True, "lopsided": True, "size": False, "lemma": True}
    table = table.sort_values(list(order), ascending=list(order.values()))
    return table.groupby("direction").head(most).reset_index(drop=True)


def _course(
    uses: list[list[int]], documents: pd.DataFrame, thin: "pd.Series[bool]"
) -> dict[str, Any]:
    """A term's peak, and its rates in the earlier and the later half of the groups."""
    by_place = pd.DataFrame(uses, columns=["place", "count"]).set_index("place")["count"]
    counts = documents["place"].map(by_place).fillna(0)
    group, tokens = documents["group"], documents["tokens"]
    by_group = np.bincount(group, counts) / np.maximum(np.bincount(group, tokens), 1)
    course: dict[str, Any] = {"peak": intervals.peak(by_group, thin)}
    late = group >= len(thin) // 2
    halves = _per_million(late, counts, tokens).assign(tokens=np.bincount(late, tokens).astype(int))
    for half, row in zip(("early", "late"), halves.to_dict("records"), strict=True):
        course |= {f"{half}_{name}": row[name] for name in ("per_million", "low", "high", "tokens")}
    return course


def _per_million(group: Any, counts: Any, tokens: Any) -> pd.DataFrame:
    """`count per_million low high` for each group, from the figures of its documents."""
    table = intervals.proportions(group, counts, tokens)
    table[["proportion", "low", "high"]] *= 1e6
    return table.rename(columns={"proportion": "per_million"})
