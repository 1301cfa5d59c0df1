"""What Browser and the plots both check before they draw."""

from typing import Any

from gowdb.analysis import terms
from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import graph_kinds
from gowdb.errors import GowdbError, UsageError

MOST_WORDS = 300
"""Browser draws no more nodes, and no more labels could be read."""


def size(top: int) -> int:
    """`--top` as a number of words to draw."""
    if not 0 <= top <= MOST_WORDS:
        raise UsageError(
            f"A picture holds up to {MOST_WORDS} words, not {top}. For more, use: gowdb export"
        )
    return top or MOST_WORDS


def require_graph(scope: Scope, graph: str) -> None:
    """Refuse a graph that the scope's one document does not have."""
    graph_kinds(scope, graph)
    if not scope.words[scope.documents[0]]:
        raise GowdbError(f"{scope.documents[0]!r} has no word that the graphs keep.")


def sentence(scope: Scope, index: int) -> dict[Any, Any]:
    """The `text`, `tree` and `tokens` of a sentence of the scope's one document."""
    found = scope.run("pictures/sentence_parse", sentence=index).to_dict("records")
    if not found:
        raise GowdbError(
            f"{scope.documents[0]!r} has no sentence {index}. Sentences are counted from 0."
        )
    return found[0]


def lemma(scope: Scope, typed: str) -> str:
    """The word of the graphs that a typed term stands for."""
    term = terms.find(scope, typed)
    if not term.is_word:
        raise GowdbError(f"{typed!r} is not one word of the graphs, so it cannot be drawn.")
    return term.lemmas[0]
