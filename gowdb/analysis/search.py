"""`search`: documents ranked by the terms that they contain."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from gowdb.analysis import questions, vectors
from gowdb.analysis.frames import limit
from gowdb.analysis.lookup import resolve
from gowdb.analysis.lookup.syntax import is_plain
from gowdb.analysis.methods import SEARCH_METHODS
from gowdb.analysis.pasting import Columns
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Documents
from gowdb.analysis.terms import CountedTerm, announce, counted_if_few, find_few
from gowdb.errors import UsageError, require_choice
from gowdb.messages import log


def search(
    reader: Reader, documents: Documents, typed: Sequence[str], *, method: str, top: int
) -> pd.DataFrame:
    """The best documents. If no document has any term, phrases are taken word by word."""
    require_choice("method", method, SEARCH_METHODS)
    if not typed:
        raise UsageError("Give at least one term to search for.")
    terms, vector = _distinct(_terms(reader, documents, typed)), None
    if method == "hybrid":
        vector = vectors.of_text(reader, documents.among, " ".join(typed))
    parameters = {
        "terms": terms,
        "among": documents.among,
        "method": "bm25" if method == "hybrid" else method,
        "vector": vector,
        "top": limit(top),
    }
    reader.show("commands/search", parameters, "the best documents", Columns())
    return reader.table("commands/search", **parameters)


def _terms(reader: Reader, documents: Documents, typed: Sequence[str]) -> list[CountedTerm]:
    """The terms as typed or, if no document has any, the words of those that are plain text."""
    resolved = resolve(reader, documents.among, typed)
    terms = counted_if_few(reader, documents, resolved, announced=False)
    plain = [text for text in typed if is_plain(text)]
    by_word = not any(term.count for term in terms) and any(len(t.split()) > 1 for t in plain)
    for text, term in zip(typed, terms, strict=True):
        if not (by_word and text in plain):
            announce(reader, documents, term, term.frequencies)
    if not by_word:
        return terms
    log.info("No document has that phrase. Searching for its words.")
    return find_few(reader, documents, questions.terms_of(reader, plain))


def _distinct(terms: list[CountedTerm]) -> list[dict[str, Any]]:
    """The terms' parameters, once for those that find the same, as `owner` and `owners` do."""
    by_occurrences = {
        frozenset(term.frequencies.drop(columns="term").itertuples(index=False)): term.parameter
        for term in terms
        if term.count
    }
    return list(by_occurrences.values())
