"""`--terms`: which named lists a question is about."""

import os
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from gowdb.analysis.lookup import TermList, Typed
from gowdb.errors import UsageError
from gowdb.readers.term_lists import lists_in_table, read_term_lists, split_terms

Source = str | os.PathLike[str] | Mapping[str, str | Iterable[str]] | pd.DataFrame | None
"""A file of lists, the terms of each by its name, or a table."""


def term_lists(source: Source) -> list[TermList]:
    """The lists of a source, in its order. None has none."""
    if source is None:
        return []
    if isinstance(source, pd.DataFrame):
        lists = lists_in_table(list(map(str, source.columns)), source.to_numpy().tolist())
    elif isinstance(source, Mapping):
        lists = {str(name): _terms(name, terms) for name, terms in source.items()}
        if not lists:
            raise UsageError("There are no lists of terms in an empty mapping.")
    else:
        lists = read_term_lists(source)
    return [TermList(name, tuple(dict.fromkeys(terms))) for name, terms in lists.items()]


def with_lists(typed: Sequence[str], lists: Sequence[TermList]) -> list[Typed]:
    """The typed terms, with the name of a list standing for it. If none does, all lists follow."""
    by_name = {each.name.casefold(): each for each in lists}
    named: list[Typed] = [by_name.get(text.strip().casefold(), text) for text in typed]
    return named if any(isinstance(each, TermList) for each in named) else [*named, *lists]


def named(typed: str, lists: Sequence[TermList]) -> Typed:
    """The one term of a command. If there are lists, it must be the name of one."""
    found = with_lists([typed], lists)[0]
    if lists and not isinstance(found, TermList):
        names = ", ".join(each.name for each in lists)
        raise UsageError(f"There is no list {typed!r}. The lists are: {names}.")
    return found


def _terms(name: object, terms: str | Iterable[str]) -> list[str]:
    if isinstance(terms, str):
        terms = split_terms(terms)
    found = list(terms) if isinstance(terms, Iterable) else []
    if not found or not all(isinstance(term, str) for term in found):
        raise UsageError(f"The list {name!r} must have one or more terms, each of them text.")
    return found
