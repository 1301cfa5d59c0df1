"""The uses of a term, or of a pair of words, in their context."""

import re
from collections.abc import Sequence
from typing import Any

import pandas as pd

from gowdb import methods
from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import graph_kinds
from gowdb.analysis.tables import limit
from gowdb.analysis.terms import Term
from gowdb.errors import UsageError

_WORD = re.compile(r"\w+")


def lines(
    scope: Scope, term: Term, sort: str = "text", width: int = 60, top: int = 0
) -> pd.DataFrame:
    """One line for each use of a word or phrase."""
    return _lines(scope, term, ["lines"], {}, sort, width, top)


def pair_lines(
    scope: Scope,
    term: Term,
    other: Term,
    graph: str = "proximity",
    sort: str = "text",
    width: int = 60,
    top: int = 0,
) -> pd.DataFrame:
    """One line for each pair of tokens that the edges between two terms count."""
    if term.is_word and (other.documents < term.documents or not other.is_word):
        term, other = other, term
    parameters = joining(scope, term, graph) | _partner(other, None, False)
    found = tally(scope, [other])["document"]
    return _lines(scope.only(found), term, ["partners", "pair_lines"], parameters, sort, width, top)


def relation_lines(
    scope: Scope,
    term: Term,
    other: Term,
    relation: str,
    negated: bool = False,
    sort: str = "text",
    width: int = 60,
    top: int = 0,
) -> pd.DataFrame:
    """One line for each use that a row of the term's sketch counts."""
    parameters = _partner(other, relation, negated)
    return _lines(scope, term, ["grammar", "pair_lines"], parameters, sort, width, top)


def tally(scope: Scope, terms: Sequence[Term]) -> pd.DataFrame:
    """`term document count`: how many lines each term, by its place, has in each document."""
    return scope.run(
        "terms/uses", "tally", terms=[term.parameter for term in terms], documents=scope.among
    )


def joining(scope: Scope, term: Term, graph: str) -> dict[str, Any]:
    """The parameters of `wrappers/partners.cypher`."""
    rules = scope.stored.recipe.rules
    return {
        "kinds": graph_kinds(scope, graph),
        "own": list(term.lemmas),
        "rules": {
            "window": rules.window,
            "every_token": rules.window_over != "kept",
            "across_sentences": rules.across_sentences,
            "reach": rules.reach,
        },
    }


def _partner(other: Term, relation: str | None, negated: bool) -> dict[str, Any]:
    if other.known and not other.lemmas:
        raise UsageError(f"--with takes one word, and {other.typed!r} is a phrase.")
    return {"lemmas": list(other.lemmas), "relation": relation, "negated": negated}


def _lines(
    scope: Scope,
    term: Term,
    wrappers: list[str],
    parameters: dict[str, Any],
    sort: str,
    width: int,
    top: int,
) -> pd.DataFrame:
    methods.choose("sort", sort, ("text", "left", "right"))
    if width < 0:
        raise UsageError(f"width must be 0 (the whole sentence) or more, not {width}.")
    fetched = limit(top if sort == "text" else 0)
    found = scope.run(
        "terms/uses",
        *wrappers,
        terms=[term.parameter],
        documents=scope.among,
        top=fetched,
        **parameters,
    )
    rows = [
        (document, sentence, text[:start], text[start:end], text[end:])
        for document, sentence, text, start, end in found.to_numpy().tolist()
    ]
    if sort == "left":
        rows.sort(key=lambda row: _WORD.findall(row[2][-200:].casefold())[::-1])
    elif sort == "right":
        rows.sort(key=lambda row: _WORD.findall(row[4][:200].casefold()))
    return pd.DataFrame(
        [
            (document, sentence, _cut(left[::-1], width)[::-1], match, _cut(right, width))
            for document, sentence, left, match, right in rows[: limit(top)]
        ],
        columns=["document", "sentence", "left", "match", "right"],
    )


def _cut(text: str, width: int) -> str:
    """The whole words that fit in so many characters."""
    text = text.strip()
    if not width or len(text) <= width:
        return text
    return text[: width + 1].rpartition(" ")[0] or text[:width]
