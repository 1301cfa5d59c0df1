"""The queries that Browser is given, each one statement made from the files of `cypher/`.

They leave `$corpus`, `$documents`, `$sentence` and `$word` to be bound.
"""

from collections.abc import Mapping
from typing import NamedTuple

from gowdb.analysis.methods import METHODS
from gowdb.analysis.scoring import Scoring
from gowdb.store import statements
from gowdb.store.statements import inline, literal

_WORDS = 20
_KINDS = {
    "proximity": "Words that stand near each other.",
    "dependency": "Words that are close in the dependency tree.",
    "constituency": "Words that are close in the phrase-structure tree.",
}


class Query(NamedTuple):
    name: str
    caption: str
    cypher: str


def chapters() -> dict[str, list[Query]]:
    """The guide's queries, under the title of each page."""

    def file(name: str, caption: str) -> Query:
        return Query(name, caption, inline(statements.load(f"pictures/{name}"), {}))

    return {
        "The model": [file("model", "From the corpus down to two tokens, and their words.")],
        "A sentence": [
            file("sentence_tree", "Its dependency tree."),
            file("sentence_parse", "Its constituency tree, in brackets."),
        ],
        "A document's graphs": [
            Query(
                f"{kind}_graph",
                f"{kind.capitalize()}. {caption}",
                document_graph([kind.upper()], _WORDS),
            )
            for kind, caption in _KINDS.items()
        ],
        "Rankings": [_ranking(name) for name in METHODS if name != "local-closeness"],
        "Across documents": [
            file("two_documents", "Two documents, joined by the lemmas that they share."),
            file("word_across", "One word, and its company in each document."),
        ],
    }


def document_graph(kinds: list[str], top: int) -> str:
    """The picture of a document's `top` words."""
    chosen = {"kinds": kinds, "lemmas": None, "top": top, "links": 2 if len(kinds) == 1 else 1}
    return statements.with_values(statements.load("pictures/document_graph"), chosen)


def _ranking(name: str) -> Query:
    """The first document's keywords."""
    method = METHODS[name]
    caption, documents = method.summary, "$documents[..1]"
    if method.most_words:
        caption += f" For a document of up to {method.most_words:,} distinct words."
        documents = (
            f"[id IN {documents} WHERE EXISTS {{ (d:Document {{gowdb_key: $corpus + '/' + id}}) "
            f"WHERE d.gowdb_words <= {method.most_words} }}]"
        )
    parameters = Scoring("word", name, method, ["PROXIMITY"], "weight").parameters() | {"top": 10}
    cypher = statements.with_values(statements.load("commands/keywords", parameters), parameters)
    return Query(name, caption, inline(cypher, {"batches": f"[{documents}]"}))


def literals(values: Mapping[str, object]) -> dict[str, str]:
    """Values as Cypher, for `inline`."""
    return {name: literal(value) for name, value in values.items()}
