"""A graph to export, as a table of words and a table of edges."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from gowdb.analysis import ranking, themes
from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.tables import joined, limit
from gowdb.errors import GowdbError
from gowdb.messages import log

_CORPUS_WORDS = 500
"""Of several documents without themes, unless another number is asked for."""
_BATCH = 50_000
_MERGED = {"weight": "sum", "count": "sum", "distance": "min", "documents": "sum"}


class Network(NamedTuple):
    words: pd.DataFrame
    """`id label count documents`, a column for each score, and `theme theme_label`."""
    edges: pd.DataFrame
    """`source target weight count documents` and, outside the graph of themes, `distance`."""


def build(
    scope: Scope,
    graph: str,
    methods: Sequence[str | None],
    weight: str | None,
    top: int | None,
    with_themes: bool,
) -> Network:
    """The graph of the scope's documents together.

    Nearly all the frequent words of a corpus meet somewhere, so by default several documents give
    the sparse graph in which their themes were found.
    """
    scorings = [Scoring.choose(scope, "word", method, graph, weight) for method in methods]
    if not any(scope.words[id_] for id_ in scope.documents):
        raise GowdbError("There is no graph to export: no document with words was chosen.")
    scored = {scoring.name: _scores(scope, scoring) for scoring in scorings}
    words = scored[scorings[0].name].rename(columns={"lemma": "id", "word": "label"})
    words = words.sort_values(["count", "id"], ascending=[False, True], ignore_index=True)
    words = words[["id", "label", "count", "documents"]].copy()
    for name, table in scored.items():
        words[name.replace("-", "_")] = words["id"].map(table.set_index("lemma")["score"])
    several = len(scope.documents) > 1
    if with_themes:
        found = themes.find(scope, graph=graph)
        members = found.words.set_index("lemma")
        words["theme"] = words["id"].map(members["theme"]).fillna(0).astype(int)
        words["theme_label"] = words["id"].map(members["label"]).fillna("")
        if several and top is None and len(members):
            _tell(f"the {len(members):,} words of the themes, and their strongest edges", words)
            return Network(words[words["theme"] > 0], found.edges)
    if several and top is None and len(words) > _CORPUS_WORDS:
        _tell(f"the {_CORPUS_WORDS} most frequent words", words)
        top = _CORPUS_WORDS
    words = words.head(limit(top or 0))
    return Network(words, _edges(scope, scorings[0].kinds, words["id"].tolist()))


def _tell(kept: str, words: pd.DataFrame) -> None:
    log.info(f"Kept {kept}. --top 0 keeps all {len(words):,} words and every edge.")


def _scores(scope: Scope, scoring: Scoring) -> pd.DataFrame:
    if len(scope.documents) > 1:
        return ranking.overall(scope, scoring, "word", 0)
    return joined(ranking.per_document(scope, scoring, "word", 0)).assign(documents=1)


def _edges(scope: Scope, kinds: list[str], lemmas: list[str]) -> pd.DataFrame:
    table = joined(
        batch.run("exports/merged_edges", kinds=kinds, lemmas=lemmas)
        for batch in scope.batches(words=_BATCH)
    )
    return table.groupby(["source", "target"], as_index=False).agg(_MERGED).round({"weight": 9})
