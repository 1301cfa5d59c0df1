"""Themes: the communities of the corpus graph, and the tables that describe them."""

from dataclasses import dataclass
from functools import cached_property
from math import isfinite, sqrt
from typing import Any

import pandas as pd

from gowdb.analysis import intervals, projections
from gowdb.analysis.groups import grouped, with_groups
from gowdb.analysis.labels import labelled
from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import graph_kinds
from gowdb.analysis.tables import joined, limit
from gowdb.errors import UsageError
from gowdb.messages import log
from gowdb.store.connection import Transaction

MOST_WORDS = 1_000
"""The server holds every pair of the graph's words at once."""
_FEWEST_WORDS, _WORDS = 30, 600
"""By default the graph has twice the root of the number of tokens, within these bounds."""
_NEIGHBOURS = 8
_SMALLEST = 3
"""Words in a theme."""
_LABEL, _LISTED, _BRIDGES = 3, 10, 3
_SOURCES = 8
"""Typical documents in which typical sentences are sought."""
_SHARES = ["theme", "count", "share", "low", "high", "tokens", "group_documents", "thin"]


@dataclass(frozen=True)
class Themes:
    """The themes of some documents. Each table is fetched when it is first used.

    Themes are numbered from 1, the most used first. `edges` is the corpus graph:
    `source target weight count documents`, its ends being lemmas.
    """

    scope: Scope
    edges: pd.DataFrame
    _members: pd.DataFrame
    by: str | None = None
    examples: int = 3

    @cached_property
    def themes(self) -> pd.DataFrame:
        """`theme label share size words bridges document`: one row a theme."""
        words, bridges = self.words.groupby("theme"), self.bridges.groupby("theme")
        table = pd.DataFrame(
            {
                "share": words["count"].sum() / self.words["count"].sum(),
                "size": words.size(),
                "words": words["word"].agg(lambda names: list(names)[:_LISTED]),
                "bridges": bridges["word"].agg(lambda names: list(names)[:_BRIDGES]),
                "document": self._typical.groupby("theme")["document"].first(),
            }
        )
        table["bridges"] = table["bridges"].map(
            lambda found: found if isinstance(found, list) else []
        )
        return self._labelled(table.rename_axis("theme").reset_index())

    @cached_property
    def words(self) -> pd.DataFrame:
        """`theme label rank word count documents strength bridge links_to lemma`."""
        columns = ["theme", "rank", "word", "count", "documents", "strength", "bridge", "links_to"]
        return self._labelled(self._members[[*columns, "lemma"]])

    @cached_property
    def bridges(self) -> pd.DataFrame:
        """`rank word bridge theme label links_to other_label via lemma`, the widest first."""
        table = self._members[self._members["bridge"] > 0]
        table = table.sort_values(["bridge", "lemma"], ascending=[False, True], ignore_index=True)
        written = dict(zip(self._members["lemma"], self._members["word"], strict=True))
        table = table.assign(
            rank=range(1, len(table) + 1),
            label=table["theme"].map(self._labels),
            other_label=table["links_to"].map(self._labels),
            via=table["via"].map(lambda via: [written[lemma] for lemma in via if lemma]),
        )
        return table[
            ["rank", "word", "bridge", "theme", "label", "links_to", "other_label", "via", "lemma"]
        ]

    @cached_property
    def documents(self) -> pd.DataFrame:
        """`theme label rank document share score`: each theme's most typical documents."""
        return self._labelled(self._typical[self._typical["rank"] <= limit(self.examples)])

    @cached_property
    def sentences(self) -> pd.DataFrame:
        """`theme label rank document sentence text`: each theme's most typical sentences."""
        sources = self._typical.groupby("theme")["document"].agg(list).tolist()
        return self._labelled(
            self.scope.run(
                "themes/typical_sentences",
                themes=self._strengths,
                sources=sources,
                top=limit(self.examples),
            )
        )

    @cached_property
    def shares(self) -> pd.DataFrame:
        """The field of `by`, then `theme label count share low high tokens group_documents thin`.

        Zeros are included. `low` and `high` are the 95% interval of the share.
        """
        if not self.by:
            raise UsageError("Shares need a field to group by, as in by='year:10'.")
        column, groups = grouped(self.scope, self.by)
        themes = [[lemma for lemma, _ in theme] for theme in self._strengths]
        used = self.scope.run("themes/theme_shares", themes=themes, documents=self.scope.among)
        documents = intervals.members(groups.values())
        sizes = intervals.sizes(documents)

        def by_document(rows: pd.DataFrame) -> "pd.Series[int]":
            counts = rows.groupby("document")["count"].sum()
            return counts.reindex(documents["document"], fill_value=0)

        totals = by_document(used)
        tables = [
            intervals.proportions(documents["group"], by_document(rows), totals)
            .rename(columns={"proportion": "share"})
            .join(sizes)
            .assign(theme=theme, group=range(len(groups)))
            for theme, rows in used.groupby("theme")
        ]
        table = joined([pd.DataFrame(columns=["group", *_SHARES]), *tables])
        table = table.sort_values(["group", "theme"])[["group", *_SHARES]]
        labels = list(groups)
        values = [labels[place] for place in table.pop("group")]
        return with_groups(self._labelled(table), column, values)

    @cached_property
    def _typical(self) -> pd.DataFrame:
        return self.scope.run(
            "themes/typical_documents",
            themes=self._strengths,
            mean_length=self.scope.length() / max(len(self.scope.documents), 1),
            top=max(limit(self.examples), _SOURCES),
        )

    @cached_property
    def _strengths(self) -> list[Any]:
        themes = self._members.groupby("theme")
        return [words[["lemma", "strength"]].to_numpy().tolist() for _, words in themes]

    @cached_property
    def _labels(self) -> dict[Any, str]:
        themes = self._members.groupby("theme")["word"]
        return {theme: ", ".join(words.head(_LABEL)) for theme, words in themes}

    def _labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        table = table.reset_index(drop=True)
        table.insert(1, "label", table["theme"].map(self._labels))
        return table


def find(
    scope: Scope,
    *,
    graph: str = "proximity",
    resolution: float = 1.0,
    words: int | None = None,
    by: str | None = None,
    examples: int = 3,
) -> Themes:
    """Build the corpus graph of at most so many words, and divide it into themes."""
    kinds = graph_kinds(scope, graph)
    if not (isfinite(resolution) and resolution > 0):
        raise UsageError(f"The resolution must be above 0, not {resolution}.")
    if words is not None and not _SMALLEST <= words <= MOST_WORDS:
        raise UsageError(f"The graph takes {_SMALLEST} to {MOST_WORDS:,} words, not {words}.")
    vocabulary = scope.run(
        "themes/vocabulary",
        tokens=scope.length(),
        words=words or min(_WORDS, max(_FEWEST_WORDS, int(2 * sqrt(scope.length())))),
    )
    edges = scope.run(
        "themes/corpus_graph",
        kinds=kinds,
        lemmas=vocabulary["lemma"].tolist(),
        neighbours=_NEIGHBOURS,
    )
    communities = _communities(scope, _numbered(edges, vocabulary), float(resolution))
    kept = [vocabulary.iloc[places] for places in communities if len(places) >= _SMALLEST]
    kept.sort(key=lambda members: -members["count"].sum())
    if scope.documents and not kept:
        log.warning("These documents have too few words to make themes.")
    numbered = [members.assign(theme=theme) for theme, members in enumerate(kept, 1)]
    vocabulary = pd.concat(numbered or [vocabulary.head(0).assign(theme=0)], ignore_index=True)
    inside = edges["source"].isin(vocabulary["lemma"]) & edges["target"].isin(vocabulary["lemma"])
    edges = edges[inside].reset_index(drop=True)
    return Themes(scope, edges, _tied(scope, vocabulary, edges), by, examples)


def _numbered(edges: pd.DataFrame, vocabulary: pd.DataFrame) -> list[list[Any]]:
    """Each edge as the places of its words in the vocabulary, and its weight."""
    place = {lemma: i for i, lemma in enumerate(vocabulary["lemma"])}
    rows = zip(edges["source"], edges["target"], edges["weight"], strict=True)
    return [[place[source], place[target], weight] for source, target, weight in rows]


def _communities(scope: Scope, edges: list[list[Any]], resolution: float) -> list[list[int]]:
    def divide(transaction: Transaction, projection: str) -> list[list[int]]:
        scope.step(transaction, "themes/project_themes", projection=projection, edges=edges)
        found = scope.step(
            transaction, "themes/communities", projection=projection, resolution=resolution
        )
        return list(found["words"])

    if not edges:
        return []
    projections.sweep(scope.connection)
    return projections.with_projection(scope, divide)


def _tied(scope: Scope, vocabulary: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """The themes' words, the strongest of each first, with their ties to other themes."""
    table = scope.run(
        "themes/ties",
        words=vocabulary[["lemma", "theme", "count", "information"]].to_dict("records"),
        edges=_numbered(edges, vocabulary),
    )
    table = table.astype({"links_to": "Int64"})
    table = table.join(vocabulary.set_index("lemma")[["count", "documents"]], on="lemma")
    return table.assign(
        rank=table.groupby("theme").cumcount() + 1, word=labelled(scope, table["lemma"])
    )
