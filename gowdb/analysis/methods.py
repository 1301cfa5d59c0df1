"""The choices that the analyses offer: methods of ranking, graphs, weights, measures and views.

The command line imports this module for its help, so it imports nothing that is slow.
"""

from dataclasses import dataclass
from typing import Literal

from gowdb.text.edge_kinds import EDGE_KINDS

GRAPHS = (*EDGE_KINDS, "all")
WEIGHTS = ("weight", "count", "distance", "none")

# In each of these, the first is the default.
KEYNESS_MEASURES = ("g2", "log-ratio", "simple-maths")
ASSOCIATION_MEASURES = ("log-dice", "mi")
SEARCH_METHODS = ("bm25", "twidf", "hybrid")
SIMILAR_METHODS = ("words", "semantic")
CONCORDANCE_SORTS = ("text", "left", "right")
THEME_VIEWS = ("themes", "words", "bridges", "documents", "sentences", "edges")
TOPIC_VIEWS = ("topics", "documents")
COMPARE_VIEWS = ("summary", "words", "edges")
EXPLAIN_VIEWS = ("all", "parts", "edges", "sentences")


@dataclass(frozen=True)
class Method:
    """How a score in `cypher/scores/` is run."""

    file: str
    edges: Literal["unused", "strengths", "lengths"]
    """What the value of an edge means to it."""
    summary: str = ""
    takes_distance: bool = False
    uses_gds: bool = False
    batch_words: int = 0
    """For a costly score, how many words of several documents one statement takes.

    Batches run side by side. A GDS projection costs 25 ms however small it is, while the cost of
    shortest paths grows with the square of its size.
    """
    most_words: int = 0
    """The distinct words in the largest document that it takes, if there is a limit."""


def _closeness(summary: str) -> Method:
    return Method(
        "closeness",
        "lengths",
        summary,
        takes_distance=True,
        uses_gds=True,
        batch_words=800,
        most_words=5_000,
    )


METHODS = {
    "degree": Method("degree", "strengths", "Degree: many strong edges."),
    "closeness": _closeness("Closeness: a short way from every other word."),
    "local-closeness": _closeness("Local closeness: a short way from the words within reach."),
    "betweenness": Method(
        "betweenness",
        "lengths",
        "Betweenness: on the paths between other words.",
        takes_distance=True,
        uses_gds=True,
        batch_words=3_000,
        most_words=20_000,
    ),
    "eigenvector": Method(
        "eigenvector", "strengths", "Eigenvector: next to other central words.", batch_words=1_500
    ),
    "pagerank": Method(
        "pagerank",
        "strengths",
        "PageRank: where a random walk spends its time.",
        uses_gds=True,
        batch_words=32_000,
    ),
    "tfidf": Method("tfidf", "unused", "TF-IDF: frequent here, and rare elsewhere."),
    "bm25": Method("bm25", "unused", "BM25: as TF-IDF, with less credit for each repetition."),
    "twidf": Method(
        "twidf",
        "strengths",
        "TW-IDF: well connected here, and rare elsewhere.",
        takes_distance=True,
    ),
}
CLOSENESS_BY_HOPS = Method("closeness_hops", "lengths", uses_gds=True, batch_words=3_000)
KEYPHRASES = Method("keyphrases", "unused")
SUBJECTS = Method("subjects", "unused")


def default_weight(preset: str, method: str) -> str:
    """The weight that a preset's paper uses for a method."""
    if preset == "boudin2013":
        return "none" if method == "degree" else "count"
    return "distance" if (preset, method) == ("boukhatem2023", "twidf") else "weight"
