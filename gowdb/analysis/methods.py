"""The ways to rank words, and the choices of graph and weight that each allows."""

from dataclasses import dataclass
from typing import Literal

from gowdb.errors import require_choice

GRAPHS = ("proximity", "dependency", "constituency", "all")
WEIGHTS = ("weight", "count", "distance", "none")


@dataclass(frozen=True)
class Method:
    """How a score in `cypher/scores/` is run."""

    file: str
    edges: Literal["unused", "strengths", "lengths"]
    takes_distance: bool = False
    pack: int = 0
    """Words in one GDS projection of several documents; 0 for a score in plain Cypher."""
    most_words: int = 0
    """The largest document that it takes, if there is a limit."""


METHODS = {
    "degree": Method("degree", "strengths"),
    "closeness": Method("closeness", "lengths", True, pack=800, most_words=5_000),
    "local-closeness": Method("closeness", "lengths", True, pack=800, most_words=5_000),
    "betweenness": Method("betweenness", "lengths", True, pack=3_000, most_words=20_000),
    "eigenvector": Method("eigenvector", "strengths"),
    "pagerank": Method("pagerank", "strengths", pack=32_000),
    "tfidf": Method("tfidf", "unused"),
    "bm25": Method("bm25", "unused"),
    "twidf": Method("twidf", "strengths", True),
}
HOPS = Method("closeness_hops", "lengths", pack=3_000)
KEYPHRASES = Method("keyphrases", "unused")


def kinds(graph: str) -> list[str]:
    """The relationship types that `--graph` stands for."""
    require_choice("graph", graph, GRAPHS)
    return [kind.upper() for kind in GRAPHS[:3] if graph in (kind, "all")]


def default_weight(preset: str, method: str) -> str:
    """The weight that a preset's paper uses for a method."""
    if preset == "boudin2013":
        return "none" if method == "degree" else "count"
    return "distance" if (preset, method) == ("boukhatem2023", "twidf") else "weight"
