"""`search`: documents ranked by the terms that they contain."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from gowdb.analysis.frames import limit
from gowdb.analysis.lookup.syntax import is_plain
from gowdb.analysis.methods import SEARCH_METHODS
from gowdb.analysis.pasting import Columns
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Documents
from gowdb.analysis.terms import CountedTerm, find_few
from gowdb.errors import UsageError, require_choice
from gowdb.messages import log


def search(
    reader: Reader, documents: Documents, typed: Sequence[str], *, method: str, top: int
) -> pd.DataFrame:
    """The best documents. If no document has any term, phrases are taken word by word."""
    require_choice("method", method, SEARCH_METHODS)
    if not typed:
        raise UsageError("Give at least one term to search for.")
    terms = find_few(reader, documents, typed)
    words = [word for text in typed for word in _words(text)]
    if not any(term.count for term in terms) and len(words) > len(typed):
        log.info("No document has that phrase. Searching for its words.")
        terms = find_few(reader, documents, [word.strip("?!,;:") or word for word in words])
        terms = [term for term in terms if term.is_word] or terms
    parameters = {
        "terms": _distinct(terms),
        "among": documents.among,
        "method": method,
        "top": limit(top),
    }
    reader.show("commands/search", parameters, "the best documents", Columns())
    return reader.table("commands/search", **parameters)


def _words(text: str) -> list[str]:
    """The words of a phrase. A pattern, or a phrase in double quotes, is wanted just as it is."""
    return text.split() if is_plain(text) else [text]


def _distinct(terms: list[CountedTerm]) -> list[dict[str, Any]]:
    """The terms' parameters, once for those that find the same, as `owner` and `owners` do."""
    by_occurrences = {
        frozenset(term.frequencies.drop(columns="term").itertuples(index=False)): term.parameter
        for term in terms
        if term.count
    }
    return list(by_occurrences.values())
