"""`frequencies`: the word list, n-grams, what a pattern matches, and lists of terms."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from gowdb.analysis import terms
from gowdb.analysis.counting import Counting
from gowdb.analysis.frames import concatenated
from gowdb.analysis.groups import Groups, groups_of
from gowdb.analysis.lookup import TermList, Typed, runs_of
from gowdb.analysis.lookup.items import ANY_WORD
from gowdb.analysis.lookup.narrowed import narrowed, require_length
from gowdb.analysis.narrowing import excluded_forms
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import OneOrMore, Selection, as_list
from gowdb.analysis.term_lists import named
from gowdb.errors import UsageError
from gowdb.messages import option

_MATCHES = Counting(
    "commands/frequencies", "the commonest matches", ["match", "count", "documents"]
)


def frequencies(
    reader: Reader,
    selection: Selection,
    pattern: str | None,
    *,
    lists: Sequence[TermList],
    ngrams: int | None,
    pos: list[str],
    by: str | None,
    exclude: OneOrMore,
    top: int,
) -> pd.DataFrame:
    """The commonest matches, in all the documents or in each group of them."""
    require_length(ngrams)
    groups = groups_of(reader, selection, by)
    if lists and pattern is None:
        if ngrams or as_list(exclude):
            raise UsageError(
                f"For {option('ngrams')} or {option('exclude')}, name one of the lists."
            )
        return _of_lists(reader, selection, groups, lists, pos)
    typed = None if pattern is None else named(pattern, lists)
    parameters: dict[str, Any] = {"excluded": excluded_forms(reader, exclude).parameter}
    if length := _open_words(typed, ngrams):
        parameters |= {"matches": "terms/ngrams", "length": length, "pos": pos or None}
        return _MATCHES.commonest(reader, groups, parameters, scans=True, top=top)
    term = narrowed(reader, selection.among, typed, ngrams, pos)
    parameters |= {"matches": "terms/occurrences", "terms": [term.parameter]}
    table = _MATCHES.commonest(reader, groups, parameters, scans=term.scans, top=top)
    if table.empty and not parameters["excluded"]:
        terms.say_why_absent(reader, selection, term)
    return table


def _of_lists(
    reader: Reader, selection: Selection, groups: Groups, lists: Sequence[TermList], pos: list[str]
) -> pd.DataFrame:
    """Each list as one term, zeros included."""
    if groups.name:
        groups.show(reader)
    wanted = [narrowed(reader, selection.among, each, None, pos) for each in lists]
    terms.show_frequencies(reader, selection.among, wanted)
    tables = []
    for term in terms.counted(reader, selection, wanted):
        terms.announce(reader, selection, term, term.frequencies)
        counts = groups.counts_of_members(term.frequencies)
        rows = groups.members.assign(match=term.typed, count=counts, documents=counts > 0)
        tables.append(
            rows.groupby(["group", "match"], as_index=False)[["count", "documents"]].sum()
        )
    return _MATCHES.finished(concatenated(tables), groups)


def _open_words(typed: Typed | None, ngrams: int | None) -> int:
    """The length of the n-grams that are asked for, if they can be any words. Otherwise 0."""
    if typed is None:
        return ngrams or 1
    [run, *others] = runs_of(typed)
    return len(run) if set(run) == {ANY_WORD} and not (others or ngrams) else 0
