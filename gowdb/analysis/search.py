"""Documents ranked by the terms that they hold."""

from collections.abc import Sequence

import pandas as pd

from gowdb.analysis.scope import Scope
from gowdb.analysis.tables import limit
from gowdb.analysis.terms import Found, find_all
from gowdb.errors import UsageError, require_choice
from gowdb.messages import log


def search(scope: Scope, typed: Sequence[str], method: str, top: int) -> pd.DataFrame:
    """The best documents. If no document has any term, phrases are taken word by word."""
    require_choice("method", method, ("bm25", "twidf"))
    if not typed:
        raise UsageError("Give at least one term to search for.")
    table = _hits(scope, find_all(scope, typed), method, top)
    words = [word for text in typed for word in _words(text)]
    if table.empty and len(words) > len(typed):
        log.info("No document has that phrase. Searching for its words.")
        found = find_all(scope, [word.strip("?!,;:") or word for word in words])
        table = _hits(scope, [term for term in found if term.is_word] or found, method, top)
    table.insert(1, "rank", range(1, len(table) + 1))
    return table


def _words(text: str) -> list[str]:
    """The words of a phrase. One in double quotes or in brackets is wanted just as it is."""
    return [text] if text.strip()[0] in '"“„[' else text.split()


def _hits(scope: Scope, terms: list[Found], method: str, top: int) -> pd.DataFrame:
    # Two terms that find the same uses, such as `owner` and `owners`, count once.
    distinct = {
        frozenset(term.uses.drop(columns="term").itertuples(index=False)): term.parameter
        for term in terms
        if term.count
    }
    return scope.run(
        "terms/uses",
        "hits",
        terms=list(distinct.values()),
        documents=None,
        among=scope.among,
        method=method,
        top=limit(top),
    )
