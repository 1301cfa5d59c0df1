"""The queries of Browser's guide, each one statement made from the files of `cypher/`.

They leave `$corpus`, `$documents`, `$sentence` and `$word` open. The guide is public, so it cannot
hold those values, and `about_the_chosen` has each query read them from the database.
"""

import re
from typing import NamedTuple

from gowdb.analysis.methods import METHODS
from gowdb.analysis.scoring import Scoring
from gowdb.store import statements
from gowdb.text.edge_kinds import EDGE_KINDS

_WORDS = 20
_CHOICES = ("corpus", "documents", "sentence", "word")
_ABOUT_KINDS = {
    "proximity": "Words that stand near each other.",
    "dependency": "Words that are close in the dependency tree.",
    "constituency": "Words that are close in the phrase-structure tree.",
}


class Query(NamedTuple):
    name: str
    caption: str
    cypher: str
    columns: str
    """Those of its columns that the guide shows."""


def chapters() -> dict[str, list[Query]]:
    """The guide's queries, under the title of each page."""
    return {
        "The model": [
            Query(
                "model",
                "From the corpus down to two tokens, and their words.",
                _filled("pictures/model"),
                "top, text, arc, tokens, words, edges, phrase",
            )
        ],
        "A sentence": [
            Query(
                "sentence_tree",
                "Its dependency tree.",
                _filled("pictures/sentence_tree"),
                "token, arc, governor",
            ),
            Query(
                "sentence_parse",
                "Its constituency tree, in brackets, if it has one.",
                _filled("pictures/sentence_parse"),
                "text, tree",
            ),
        ],
        "A document's graphs": [
            Query(
                f"{kind}_graph",
                f"{kind.capitalize()}. {_ABOUT_KINDS.get(kind, '')}",
                document_graph([kind.upper()], _WORDS),
                "note, word, edge, other",
            )
            for kind in EDGE_KINDS
        ],
        "Rankings": [_ranking(name) for name in METHODS],
        "Across documents": [
            Query(
                "two_documents",
                "Two documents, joined by the lemmas that they share.",
                _filled("pictures/two_documents"),
                "nodes, edges",
            ),
            Query(
                "word_across",
                "One word, and its neighbours in each document.",
                word_across(["PROXIMITY"], _WORDS),
                "path, neighbours",
            ),
        ],
    }


def choosing() -> list[Query]:
    """The queries of the last page, which show and change what the others are about."""
    return [
        Query(
            "chosen",
            "What the queries are now about:",
            "RETURN " + ", ".join(f"${name} AS {name}" for name in _CHOICES),
            ", ".join(_CHOICES),
        ),
        Query(
            "documents",
            "The documents to choose from:",
            "MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->(d)\n"
            "RETURN d.id AS document, d.tokens AS tokens ORDER BY document LIMIT 1000",
            "document, tokens",
        ),
        Query(
            "choose",
            "Click the text, and fill in ids, a sentence's number (from 0) or a lemma:",
            _filled("store/choose_in_browser"),
            "result, documents, sentence, lemma",
        ),
    ]


def document_graph(kinds: list[str], top: int) -> str:
    """The picture of a document's `top` words."""
    links = 2 if len(kinds) == 1 else 1
    return _filled("pictures/document_graph", kinds=kinds, lemmas=None, top=top, links=links)


def word_across(kinds: list[str], top: int) -> str:
    """The picture of one word in several documents."""
    return _filled("pictures/word_across", kinds=kinds, top=top)


def about_the_chosen(query: Query) -> str:
    """A query's Cypher, made to find out first what it is about, so that it needs no parameter."""
    starting_point = " ".join(_filled("pictures/starting_point", choice={}).split())
    body = statements.inline(query.cypher, {name: f"chosen.{name}" for name in _CHOICES})
    # A subquery sees only the variables that it names.
    body = re.sub(r"\bCALL \((?=\w)", "CALL (chosen, ", body).replace("CALL ()", "CALL (chosen)")
    return f"CALL () {{ {starting_point} }} CALL (chosen) {{\n{body}\n}}\nRETURN {query.columns}"


def _filled(name: str, **parameters: object) -> str:
    return statements.with_values(statements.load(name, parameters), parameters)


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
    scoring = Scoring("word", name, method, ["PROXIMITY"], "weight")
    cypher = _filled("commands/keywords", top=10, **scoring.parameters())
    cypher = statements.inline(cypher, {"batches": f"[{documents}]"})
    return Query(name, caption, cypher, "document, rank, text AS word, score")
