"""A graph to export, as a table of words and a table of edges."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from gowdb.analysis import ranking, themes
from gowdb.analysis.frames import concatenated, limit
from gowdb.analysis.reader import Reader
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.selection import Selection
from gowdb.errors import GowdbError
from gowdb.messages import log, option

_CORPUS_WORDS = 500
"""Of several documents without themes, unless another number is asked for."""
_BATCH = 50_000
_MERGED = {"weight": "sum", "count": "sum", "distance": "min", "documents": "sum"}


class Network(NamedTuple):
    words: pd.DataFrame
    """`id label count documents`, a column for each score, and `theme theme_label`."""
    edges: pd.DataFrame
    """`source target weight count documents` and, outside the graph of themes, `distance`."""


class GraphSettings(NamedTuple):
    """The settings of `Corpus.export` that choose the graph and its scores."""

    graph: str
    methods: Sequence[str]
    weight: str | None
    top: int | None
    with_themes: bool


def build(reader: Reader, selection: Selection, settings: GraphSettings) -> Network:
    """The graph of the selected documents together.

    Nearly all the frequent words of a corpus meet somewhere, so by default several documents give
    the sparse graph in which their themes were found.
    """
    graph, methods, weight, top, with_themes = settings
    scorings = [Scoring.choose(reader, "word", each, graph, weight) for each in methods or [""]]
    if not any(selection.words[id_] for id_ in selection.documents):
        raise GowdbError("There is no graph to export: no document with words was chosen.")
    scored = {scoring.name: _scores(reader, selection, scoring) for scoring in scorings}
    words = scored[scorings[0].name].rename(columns={"lemma": "id", "word": "label"})
    words = words.sort_values(["count", "id"], ascending=[False, True], ignore_index=True)
    words = words[["id", "label", "count", "documents"]].copy()
    for name, table in scored.items():
        words[name.replace("-", "_")] = words["id"].map(table.set_index("lemma")["score"])
    several = len(selection.documents) > 1
    if with_themes:
        found = themes.find(reader, selection, graph=graph)
        if several and top is None and len(found.words):
            kept = f"the {len(found.words):,} words and phrases of the themes"
            _tell(f"{kept}, and their strongest edges", words)
            return Network(_nodes(found, words), found.edges)
        words = _with_themes(words, _themes_of_words(found))
    if several and top is None and len(words) > _CORPUS_WORDS:
        _tell(f"the {_CORPUS_WORDS} most frequent words", words)
        top = _CORPUS_WORDS
    words = words.head(limit(top or 0))
    return Network(words, _edges(reader, selection, scorings[0].kinds, words["id"].tolist()))


def _nodes(found: themes.Themes, words: pd.DataFrame) -> pd.DataFrame:
    """The themes' words and phrases with their own counts. A phrase has no word's score."""
    nodes = found.words.rename(columns={"label": "theme_label"})
    nodes = nodes.rename(columns={"lemma": "id", "word": "label"})
    own = ["label", "count", "documents"]
    table = nodes[["id", *own]].merge(words.drop(columns=own), how="left")
    table = table.sort_values(["count", "id"], ascending=[False, True], ignore_index=True)
    return _with_themes(table, found.words)


def _themes_of_words(found: themes.Themes) -> pd.DataFrame:
    """Rows of `found.words`. A word that is no node has that of its commonest phrase."""
    phrases = found.words[found.nodes["is_phrase"]]
    phrases = phrases.sort_values(["count", "lemma"], ascending=[False, True])
    parts = phrases.assign(lemma=phrases["lemma"].map(str.split)).explode("lemma")
    return concatenated([found.words, parts]).drop_duplicates("lemma")


def _with_themes(words: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    members = members.set_index("lemma")
    return words.assign(
        theme=words["id"].map(members["theme"]).fillna(0).astype(int),
        theme_label=words["id"].map(members["label"]).fillna(""),
    )


def _tell(kept: str, words: pd.DataFrame) -> None:
    log.info(f"Kept {kept}. {option('top', 0)} keeps all {len(words):,} words and every edge.")


def _scores(reader: Reader, selection: Selection, scoring: Scoring) -> pd.DataFrame:
    if len(selection.documents) > 1:
        return ranking.of_all(reader, selection, scoring, 0)
    return ranking.per_document(reader, selection, scoring, 0).assign(documents=1)


def _edges(
    reader: Reader, selection: Selection, kinds: list[str], lemmas: list[str]
) -> pd.DataFrame:
    table = concatenated(
        reader.table("exports/merged_edges", documents=batch.documents, kinds=kinds, lemmas=lemmas)
        for batch in selection.batches(words=_BATCH)
    )
    return table.groupby(["source", "target"], as_index=False).agg(_MERGED).round({"weight": 9})
