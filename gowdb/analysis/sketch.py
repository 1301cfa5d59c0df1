"""`sketch`: the words that stand in each grammatical relation to a term."""

from typing import Any

import pandas as pd

from gowdb.analysis import grammar, labels
from gowdb.analysis.collocates import default_min_pairs
from gowdb.analysis.frames import limit
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Documents, OneOrMore, Selection, select_others
from gowdb.analysis.terms import CountedTerm, find_few
from gowdb.messages import log, option

_COLUMNS = ["relation", "negated", "word", "count", "log_dice", "lemma"]
_DIFFERENCE_COLUMNS = [
    "relation",
    "negated",
    "word",
    "count",
    "other_count",
    "log_dice",
    "other_log_dice",
    "difference",
    "lemma",
]


def sketch(
    reader: Reader, documents: Documents, typed: str, *, min_count: int | None, top: int
) -> pd.DataFrame:
    """The best partners in each relation, the relations with most pairs first."""
    [term] = find_few(reader, documents, [typed])
    side = _side(documents, term.count, min_count)
    parameters = grammar.parameters(reader) | side | {"terms": [term.parameter], "top": limit(top)}
    table = labels.table_of_words(reader, "commands/sketch", parameters, _COLUMNS)
    if table.empty and term.count:
        _say_why_empty(reader, term, side["min_count"])
    return table.astype({"log_dice": float})


def sketch_difference(
    reader: Reader,
    selection: Selection,
    typed: str,
    *,
    against: OneOrMore,
    min_count: int | None,
    top: int,
) -> pd.DataFrame:
    """In each relation, the partners most typical of the selection, then those of the others."""
    others = select_others(reader, selection, against)
    both = selection.joined(others)
    [term] = find_few(reader, both, [typed])
    by_document = term.frequencies.groupby("document")["count"].sum()
    ours, theirs = (
        _side(part, int(by_document.reindex(part.documents).sum()), min_count)
        for part in (selection, others)
    )
    parameters = grammar.parameters(reader) | {
        "terms": [term.parameter],
        "documents": both.documents,
        "ours": ours | {"documents": selection.documents},
        "theirs": theirs | {"documents": others.documents},
        "top": limit(top),
    }
    name = "commands/sketch_difference"
    table = labels.table_of_words(reader, name, parameters, _DIFFERENCE_COLUMNS)
    if table.empty and term.count:
        _say_why_empty(reader, term, min(ours["min_count"], theirs["min_count"]))
    return table.astype({"log_dice": float, "other_log_dice": float, "difference": float})


def _side(documents: Documents, occurrences: int, min_count: int | None) -> dict[str, Any]:
    """Pairs in a relation are rarer than neighbours, so by default a sketch asks for one fewer."""
    if min_count is None:
        min_count = max(default_min_pairs(occurrences) - 1, 1)
    return {
        "documents": documents.among,
        "tokens": documents.length,
        "occurrences": occurrences,
        "min_count": min_count,
    }


def _say_why_empty(reader: Reader, term: CountedTerm, min_count: int) -> None:
    """Say why a term that occurs has no sketch."""
    if unusable := grammar.why_unusable(reader, term.documents):
        why = unusable
    elif min_count > 1:
        why = f"no partner has {min_count} pairs with it. Try {option('min_count', 1)}"
    else:
        why = (
            "no use of it is in a relation with a word that the graphs keep, or with be, do or "
            "have. `collocates` lists its neighbours"
        )
    log.warning("%r has no sketch: %s.", term.typed, why)
