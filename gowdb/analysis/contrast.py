"""What marks some documents off from others."""

from collections.abc import Sequence

import pandas as pd

from gowdb.analysis.parts import Parts, default_min_count
from gowdb.analysis.scope import Many, Scope, listed
from gowdb.errors import UsageError, require_choice
from gowdb.messages import log

_NUMBERS = ["count", "other_count", "g2", "log_ratio", "simple_maths", "documents", "dp"]


def opposite(scope: Scope, corpus: Scope, against: Many) -> Scope:
    """The documents of a corpus that meet `against` (`rest` is no condition), less those chosen."""
    conditions = [condition for condition in listed(against) if condition != "rest"]
    other = corpus.select(where=conditions)
    if corpus.stored.name != scope.stored.name:
        if corpus.stored.recipe.rules != scope.stored.recipe.rules:
            log.warning(
                "The two corpora were built by different rules, which makes differences of its own."
            )
        return other
    rest = other.only(sorted(set(other.documents).difference(scope.documents)))
    if other.documents and not rest.documents:
        raise UsageError(
            "No documents are left to compare with. Choose a part with --where or --doc, "
            "and the other with --against."
        )
    return rest


def contrast(
    groups: Sequence[Scope],
    others: Sequence[Scope],
    unit: str,
    graph: str,
    measure: str,
    min_count: int | None,
    top: int,
) -> pd.DataFrame:
    """The terms that each group, by its place (`part`), uses more than all other documents."""
    require_choice("unit", unit, ("word", "phrase", "edge"))
    require_choice("measure", measure, ("g2", "log-ratio", "simple-maths"))
    if min_count is None:
        min_count = default_min_count(min(group.length() for group in groups))
    table = Parts(groups, others).ranked(
        "keyness", unit, graph, top, measure=measure, min_count=min_count
    )
    ends = ["one", "other"] if unit == "edge" else []
    return table[["part", "term", *_NUMBERS, "lopsided", *ends, "lemma"]]
