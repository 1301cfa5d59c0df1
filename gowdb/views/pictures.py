"""What Browser and the plots both check before they draw."""

from typing import Any

from gowdb.analysis import terms
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection, WholeCorpus
from gowdb.errors import GowdbError, UsageError
from gowdb.messages import command

MOST_WORDS = 300
"""Browser draws no more nodes, and no more labels could be read."""


def size(top: int) -> int:
    """`top` as a number of words to draw."""
    if not 0 <= top <= MOST_WORDS:
        raise UsageError(
            f"A picture holds up to {MOST_WORDS} words, not {top}. "
            f"For more, use: {command('export')}"
        )
    return top or MOST_WORDS


def require_graph(reader: Reader, selection: Selection, graph: str) -> None:
    """Refuse a graph that the one selected document does not have."""
    reader.edge_types(graph)
    if not selection.words[selection.documents[0]]:
        raise GowdbError(f"{selection.documents[0]!r} has no word that the graphs keep.")


def sentence(reader: Reader, selection: Selection, index: int) -> dict[Any, Any]:
    """The `text`, `tree` and `tokens` of a sentence of the one selected document."""
    found = reader.table(
        "pictures/sentence_parse", documents=selection.documents, sentence=index
    ).to_dict("records")
    if not found:
        raise GowdbError(
            f"{selection.documents[0]!r} has no sentence {index}. Sentences are counted from 0."
        )
    return found[0]


def lemma(reader: Reader, typed: str) -> str:
    """The word of the graphs that a typed term stands for."""
    term = terms.find(reader, WholeCorpus(reader.corpus.tokens), typed)
    if not term.is_word:
        raise GowdbError(f"{typed!r} is not one word of the graphs, so it cannot be drawn.")
    return term.lemmas[0]
