"""The words that a term goes with: along the edges of a graph, or in grammatical relations."""

import math
from typing import Any

import pandas as pd

from gowdb.analysis import grammar
from gowdb.analysis.concordance import joining
from gowdb.analysis.labels import labelled
from gowdb.analysis.scope import Scope
from gowdb.analysis.tables import limit
from gowdb.analysis.terms import Found
from gowdb.errors import require_choice
from gowdb.languages.schemes import SCHEMES
from gowdb.messages import log

_ROW = ["relation", "negated", "lemma"]
_GRAMMAR = ["terms/uses", "grammar", "company"]


def collocates(
    scope: Scope, term: Found, graph: str, measure: str, min_count: int | None, top: int
) -> pd.DataFrame:
    """The words that a graph joins to a term, the most strongly associated first."""
    require_choice("measure", measure, ("log-dice", "mi"))
    uses = term.count
    files = (
        ["statistics/neighbours"] if term.is_of_graphs else ["terms/uses", "partners", "company"]
    )
    least = _floor(uses) if min_count is None else min_count
    table = _associated(scope, term, files, uses, least, joining(scope, term, graph))
    if measure == "mi" and min_count is None:
        # MI is highest for the rarest words, so each must be more than one passage's accident.
        attested = table[(table["count"] > least) & (table["documents"] > min(least, 2))]
        table = attested if len(attested) else table
    score = measure.replace("-", "_")
    table = table.sort_values([score, "count", "lemma"], ascending=[False, False, True])
    columns = ["word", "count", "log_dice", "mi", "frequency", "documents", "lemma"]
    return _named(scope, table.head(limit(top)))[columns]


def sketch(scope: Scope, term: Found, min_count: int | None, top: int) -> pd.DataFrame:
    """The best partners in each relation, the relations with most pairs first."""
    least = _sketch_floor(term.count, min_count)
    table = _associated(scope, term, _GRAMMAR, term.count, least, grammar.parameters(scope))
    if table.empty and term.count:
        _tell_why_empty(scope, term, least)
    table = _by_relation(table.assign(pairs=table["count"]), "log_dice")
    # A light verb has no logDice, and takes a place if it is among the commonest partners.
    rows = [table["relation"], table["negated"]]
    common = table["count"].groupby(rows).rank("first", ascending=False) <= limit(top)
    first = table["log_dice"].isna() & common
    place = (~first).groupby(rows).rank("first")
    table = table[place <= limit(top)]
    return _named(scope, table)[["relation", "negated", "word", "count", "log_dice", "lemma"]]


def sketch_difference(
    scope: Scope, other: Scope, term: Found, min_count: int | None, top: int
) -> pd.DataFrame:
    """In each relation, the partners that are most one part's, then those most the other's.

    The term has its uses in both parts.
    """
    uses = [
        int(term.uses["count"][term.uses["document"].isin(part.documents)].sum())
        for part in (scope, other)
    ]
    rules = grammar.parameters(scope)
    ours, theirs = (
        part.run(*_GRAMMAR, terms=[term.parameter], **rules)[[*_ROW, "count"]]
        for part in (scope, other)
    )
    table = ours.merge(theirs.rename(columns={"count": "other_count"}), how="outer", on=_ROW)
    for column in ("count", "other_count"):
        table[column] = table[column].astype(float).fillna(0).astype(int)
    floors = [_sketch_floor(n, min_count) for n in uses]
    table = table[(table["count"] >= floors[0]) | (table["other_count"] >= floors[1])]
    if table.empty and term.count:
        _tell_why_empty(scope, term, min(floors))
    # Pairs beyond what each part would have if its uses of the term were like the other's.
    pairs = table["count"] + table["other_count"]
    share = uses[0] / max(sum(uses), 1)
    spread = (pairs * share * (1 - share)) ** 0.5 if all(uses) else 1
    table = table.assign(
        pairs=pairs, difference=((table["count"] - pairs * share) / spread).round(9)
    )
    table = _by_relation(table, "difference")
    rows = table.groupby(["relation", "negated"])
    first = (rows.cumcount() < limit(top)) & (table["difference"] >= 0)
    last = (rows.cumcount(ascending=False) < limit(top)) & (table["difference"] < 0)
    table = table[first | last]
    for part, n, column in zip((scope, other), uses, ("log_dice", "other_log_dice"), strict=True):
        scored = _associated(part, term, _GRAMMAR, n, 1, rules | {"partners": list(table["lemma"])})
        scores = scored[[*_ROW, "log_dice"]].rename(columns={"log_dice": column})
        table = table.merge(scores, how="left", on=_ROW)
    columns = ["count", "other_count", "log_dice", "other_log_dice", "difference", "lemma"]
    return _named(scope, table)[["relation", "negated", "word", *columns]]


def _tell_why_empty(scope: Scope, term: Found, least: int) -> None:
    """Say why a term that has uses has no sketch."""
    documents = sorted(set(term.uses["document"]))
    labels = [row["label"] for row in scope.look_up("terms/parser_labels", documents=documents)]
    if not set(labels) - {"dep"}:
        why = "its documents have no dependency parse"
    elif not grammar.knows(labels):
        why = (
            f"the parser's labels ({', '.join(labels[:5])}) are unknown. gowdb reads those of "
            f"{', '.join(SCHEMES)}"
        )
    elif least > 1:
        why = f"no partner has {least} pairs with it. Try --min-count 1"
    else:
        why = (
            "no use of it is in a relation with a word that the graphs keep, or with be, do or "
            "have. `collocates` lists its neighbours"
        )
    log.warning("%r has no sketch: %s.", term.typed, why)


def _floor(uses: int) -> int:
    """The fewest pairs worth showing: 1, then 2 from 16 uses, 3 from 64, up to 5."""
    return min(max(int(math.log2(uses + 0.5) / 2), 1), 5)


def _sketch_floor(uses: int, min_count: int | None) -> int:
    return max(_floor(uses) - 1, 1) if min_count is None else min_count


def _associated(
    scope: Scope, term: Found, files: list[str], uses: int, min_count: int, more: dict[str, Any]
) -> pd.DataFrame:
    more = {"partners": None} | more
    table = scope.run(
        *files,
        *("frequencies", "association"),
        terms=[term.parameter],
        uses=uses,
        length=scope.length(),
        min_count=min_count,
        documents=scope.among,
        **more,
    )
    return table.astype({"log_dice": float, "mi": float})


def _by_relation(table: pd.DataFrame, score: str) -> pd.DataFrame:
    table = table.assign(pairs=table.groupby("relation")["pairs"].transform("sum"))
    order = {"pairs": False, "relation": True, "negated": True, score: False, "lemma": True}
    return table.sort_values(list(order), ascending=list(order.values()))


def _named(scope: Scope, table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(word=labelled(scope, table["lemma"])).reset_index(drop=True)
