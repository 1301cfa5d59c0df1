"""The queries that Browser is given, each one statement made from the files of `cypher/`.

They leave `$corpus`, `$documents`, `$sentence` and `$word` to be bound.
"""

from collections.abc import Mapping
from typing import NamedTuple

from gowdb.analysis import methods
from gowdb.analysis.methods import METHODS
from gowdb.analysis.scoring import UNIT
from gowdb.store import statements
from gowdb.store.statements import inline, literal

_WORDS = 20
_PROJECTION = "gowdb-browser"
_KINDS = {
    "proximity": "Words that stand near each other.",
    "dependency": "Words that are close in the dependency tree.",
    "constituency": "Words that are close in the phrase-structure tree.",
}
_RANKINGS = {
    "twidf": "TW-IDF: well connected here, and rare elsewhere.",
    "tfidf": "TF-IDF: frequent here, and rare elsewhere.",
    "bm25": "BM25: the same, with less and less credit for each repetition.",
    "degree": "Degree: many strong edges.",
    "closeness": "Closeness: a short way from every other word.",
    "betweenness": "Betweenness: on the paths between other words.",
    "eigenvector": "Eigenvector: next to other central words.",
    "pagerank": "PageRank: where a random walk spends its time.",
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
            Query(f"{kind}_graph", f"{kind.capitalize()}. {caption}", document_graph(kind, _WORDS))
            for kind, caption in _KINDS.items()
        ],
        "Rankings": [_ranking(name, caption) for name, caption in _RANKINGS.items()],
        "Across documents": [
            file("two_documents", "Two documents, joined by the lemmas that they share."),
            file("word_across", "One word, and its company in each document."),
        ],
    }


def document_graph(graph: str, top: int) -> str:
    """The picture of a document's `top` words."""
    links = 1 if graph == "all" else 2
    chosen = {"kinds": methods.kinds(graph), "lemmas": None, "top": top, "links": links}
    return inline(statements.load("pictures/document_graph"), literals(chosen))


def _ranking(name: str, caption: str) -> Query:
    """The first document's keywords. A GDS score makes and drops its projection on the way."""
    method = METHODS[name]
    cypher = statements.load(f"scores/{method.file}", "top")
    documents = "$documents[..1]"
    if method.most_words:
        caption += f" For a document of up to {method.most_words:,} distinct words."
        documents = (
            f"[id IN {documents} WHERE EXISTS {{ (d:Document {{gowdb_key: $corpus + '/' + id}}) "
            f"WHERE d.gowdb_words <= {method.most_words} }}]"
        )
    if method.pack:
        drop = f"CALL () {{\n{statements.load('gds/drop')}\n}}"
        cypher = "\n".join(
            [
                f"OPTIONAL {drop}",  # one that an interrupted run left behind
                f"CALL () {{\n{statements.load('gds/project')}\n}}",
                "WITH edges WHERE edges > 0",
                f"CALL () {{\n{cypher}\n}}",
                "WITH collect([document, rank, text, score]) AS rows",
                drop,
                "UNWIND rows AS row",
                "RETURN row[0] AS document, row[1] AS rank, row[2] AS text, row[3] AS score",
            ]
        )
    values = {
        "kinds": ["PROXIMITY"],
        "weight": "weight",
        "top": 10,
        "projection": _PROJECTION,
        "property": "value",
        "lengths": method.edges == "lengths",
        "unit": UNIT,
        "wasserman_faust": True,
        "concurrency": 1,
    }
    expressions = literals(values) | {"documents": documents}
    return Query(name, caption, inline(cypher, expressions))


def literals(values: Mapping[str, object]) -> dict[str, str]:
    """Values as Cypher, for `inline`."""
    return {name: literal(value) for name, value in values.items()}
