"""The uses of a term, or of a pair of words, in their context."""

import re
from typing import Any

import pandas as pd

from gowdb.analysis import grammar
from gowdb.analysis.patterns import Term
from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import graph_kinds
from gowdb.analysis.tables import limit
from gowdb.analysis.terms import Found
from gowdb.errors import UsageError, require_choice

_WORD = re.compile(r"\w+")


def lines(
    scope: Scope, term: Term, sort: str = "text", width: int = 60, top: int = 0
) -> pd.DataFrame:
    """One line for each use of a word or phrase."""
    return _lines(scope, term, ["lines"], {}, sort, width, top)


def pair_lines(
    scope: Scope,
    term: Found,
    other: Found,
    graph: str = "proximity",
    sort: str = "text",
    width: int = 60,
    top: int = 0,
) -> pd.DataFrame:
    """One line for each pair of tokens that the edges between two terms count."""
    # A partner is a token that the graphs keep. Between two such words either can be the term.
    rarer = term.is_of_graphs and other.is_of_graphs and other.count < term.count
    if rarer or (term.is_word and not other.is_word):
        term, other = other, term
    parameters = joining(scope, term, graph) | _partner(other, None, False)
    scope = scope.only(sorted(set(other.uses["document"])))
    return _lines(scope, term, ["partners", "pair_lines"], parameters, sort, width, top)


def relation_lines(
    scope: Scope,
    term: Found,
    other: Found,
    relation: str,
    negated: bool = False,
    sort: str = "text",
    width: int = 60,
    top: int = 0,
) -> pd.DataFrame:
    """One line for each use that a row of the term's sketch counts."""
    parameters = grammar.parameters(scope) | _partner(other, relation, negated)
    return _lines(scope, term, ["grammar", "pair_lines"], parameters, sort, width, top)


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


def _partner(other: Found, relation: str | None, negated: bool) -> dict[str, Any]:
    """The parameters of `wrappers/pair_lines.cypher`."""
    if not (other.lemmas or other.unknown):
        raise UsageError(f"--with takes one word, and {other.typed!r} is a phrase.")
    others = other.uses[["lemma", "form"]].drop_duplicates().to_dict("records")
    if other.is_of_graphs:  # `[have]` is also the light verb, where the graphs have a noun too
        others = [{"lemma": lemma, "form": ""} for lemma in other.lemmas]
    return {"others": others, "relation": relation, "negated": negated}


def _lines(
    scope: Scope,
    term: Term,
    wrappers: list[str],
    parameters: dict[str, Any],
    sort: str,
    width: int,
    top: int,
) -> pd.DataFrame:
    require_choice("sort", sort, ("text", "left", "right"))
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
