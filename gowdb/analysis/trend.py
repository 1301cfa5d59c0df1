"""The use of terms from one group of documents to the next."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from gowdb import methods
from gowdb.analysis.concordance import tally
from gowdb.analysis.parts import Parts, default_min_count
from gowdb.analysis.scope import Scope
from gowdb.analysis.terms import Term
from gowdb.errors import UsageError

_RATES = ["term", "count", "per_million", "documents", "tokens"]


def rates(
    scope: Scope, terms: Sequence[Term], column: str, groups: dict[Any, Scope]
) -> pd.DataFrame:
    """Each term's count and rate in each group, also where it has no use."""
    counts: list[dict[str, int]] = [{} for _ in terms]
    for place, document, count in tally(scope, terms).to_numpy().tolist():
        counts[place][document] = count
    rows = []
    for term, found in zip(terms, counts, strict=True):
        for label, group in groups.items():
            uses = [found[id_] for id_ in group.documents if id_ in found]
            tokens = group.length()
            rate = 1e6 * sum(uses) / max(tokens, 1)
            rows.append((label, term.typed, sum(uses), rate, len(uses), tokens))
    return pd.DataFrame(rows, columns=[f"meta_{column}" if column in _RATES else column, *_RATES])


def movement(scope: Scope, groups: dict[Any, Scope], unit: str, top: int) -> pd.DataFrame:
    """The terms that rise most from the first group to the last, then those that fall most."""
    methods.choose("unit", unit, ("word", "phrase"))
    if len(groups) == 1:
        raise UsageError("The documents are all in one group. Choose a finer --by.")
    table = Parts(list(groups.values()) or [scope.only([])]).ranked(
        "movement", unit, "proximity", top, min_count=default_min_count(scope.length())
    )
    table["peak"] = table["peak"].map(dict(enumerate(groups)))
    numbers = ["count", "z", "early_per_million", "late_per_million"]
    return table[["direction", "term", *numbers, "peak", "lemma"]]
