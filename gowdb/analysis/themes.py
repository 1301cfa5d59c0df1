"""Themes: the communities of the corpus graph, and the tables that describe them."""

from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from typing import Any

import pandas as pd

from gowdb.analysis import corpus_graph, intervals, labels
from gowdb.analysis.frames import concatenated, limit
from gowdb.analysis.groups import Groups, grouped
from gowdb.analysis.methods import THEME_VIEWS
from gowdb.analysis.narrowing import excluded_lemmas
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import OneOrMore, Selection
from gowdb.errors import UsageError, require_choice
from gowdb.messages import log, option

MOST_WORDS = 1_000
"""The server holds every pair of the graph's words at once."""
_SMALLEST = 3
"""Words in a theme."""
_LABEL_WORDS, _LISTED_WORDS, _LISTED_BRIDGES = 3, 10, 3
_SOURCES = 8
"""Typical documents in which typical sentences are sought."""
_DEFAULT_TOP = {"themes": 0, "words": 10, "bridges": 20, "documents": 3, "sentences": 3, "edges": 0}
_SHARES = ["theme", "count", "share", "low", "high", "tokens", "group_documents", "thin"]


@dataclass(frozen=True)
class Themes:
    """The themes of some documents. Each table is fetched when it is first used.

    Themes are numbered from 1, the most frequent first. `edges` is the corpus graph:
    `source target weight count documents`, its ends being lemmas.
    """

    _reader: Reader
    _selection: Selection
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
                "words": words["word"].agg(lambda names: list(names)[:_LISTED_WORDS]),
                "bridges": bridges["word"].agg(lambda names: list(names)[:_LISTED_BRIDGES]),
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
            via=table["via"].map(lambda via: [written[lemma] for lemma in via]),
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
        table = self._read(
            "themes/typical_sentences",
            "the most typical sentences",
            sources=sources,
            top=limit(self.examples),
        )
        return self._labelled(table)

    @cached_property
    def shares(self) -> pd.DataFrame:
        """The field of `by`, then `theme label count share low high tokens group_documents thin`.

        Zeros are included. `low` and `high` are the 95% interval of the share.
        """
        if not self.by:
            raise UsageError("Shares need a field to group by, as in by='year:10'.")
        groups = grouped(self._reader, self._selection, self.by)
        groups.show(self._reader)
        return self.shares_of(groups)

    def shares_of(self, groups: Groups) -> pd.DataFrame:
        """Like `shares`, for groups that are already made."""
        counts = self._read(
            "themes/theme_shares",
            "the occurrences of each theme's words in each document",
            documents=self._selection.among,
        )
        totals = groups.counts_of_members(counts)
        tables = [
            intervals.proportions(groups.members["group"], groups.counts_of_members(rows), totals)
            .rename(columns={"proportion": "share"})
            .join(groups.sizes)
            .assign(theme=theme, group=range(len(groups.labels)))
            for theme, rows in counts.groupby("theme")
        ]
        table = concatenated([pd.DataFrame(columns=["group", *_SHARES]), *tables])
        table = table.sort_values(["group", "theme"])
        return groups.labelled(self._labelled(table[_SHARES]), table["group"])

    @cached_property
    def _typical(self) -> pd.DataFrame:
        documents = self._selection.documents
        return self._read(
            "themes/typical_documents",
            "the most typical documents",
            documents=documents,
            mean_length=self._selection.length / max(len(documents), 1),
            top=max(limit(self.examples), _SOURCES),
        )

    def _read(self, name: str, gives: str, **parameters: Any) -> pd.DataFrame:
        """Run a statement on the themes. It may be long after they were found."""
        by_theme = self._members.groupby("theme")
        themes = [words[["lemma", "strength"]].to_dict("records") for _, words in by_theme]
        return self._reader.consistently(
            lambda: self._reader.step(name, gives, themes=themes, **parameters)
        )

    @cached_property
    def _labels(self) -> dict[Any, str]:
        themes = self._members.groupby("theme")["word"]
        return {theme: ", ".join(words.head(_LABEL_WORDS)) for theme, words in themes}

    def _labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        table = table.reset_index(drop=True)
        table.insert(1, "label", table["theme"].map(self._labels))
        return table


def find(
    reader: Reader,
    selection: Selection,
    *,
    graph: str = "proximity",
    resolution: float = 1.0,
    words: int | None = None,
    by: str | None = None,
    examples: int = 3,
    exclude: OneOrMore = None,
) -> Themes:
    """Build the corpus graph of at most so many words, and divide it into themes."""
    kinds = reader.edge_types(graph)
    if not (isfinite(resolution) and resolution > 0):
        raise UsageError(f"The resolution must be above 0, not {resolution}.")
    if words is not None and not _SMALLEST <= words <= MOST_WORDS:
        raise UsageError(f"The graph takes {_SMALLEST} to {MOST_WORDS:,} words, not {words}.")
    vocabulary = corpus_graph.vocabulary(reader, selection, words, excluded_lemmas(reader, exclude))
    lemmas = vocabulary["lemma"].tolist()
    edges = corpus_graph.edges(reader, selection, lemmas, kinds)
    communities = corpus_graph.communities(reader, lemmas, edges, float(resolution))
    themes = [vocabulary.iloc[places] for places in communities if len(places) >= _SMALLEST]
    themes.sort(key=lambda members: -members["count"].sum())
    if selection.documents and not themes:
        log.warning("These documents have too few words to make themes.")
    numbered = [members.assign(theme=theme) for theme, members in enumerate(themes, 1)]
    members = concatenated(numbered or [vocabulary.head(0).assign(theme=0)])
    is_inside = edges["source"].isin(members["lemma"]) & edges["target"].isin(members["lemma"])
    edges = edges[is_inside].reset_index(drop=True)
    members = corpus_graph.with_ties(members, edges)
    members["rank"] = members.groupby("theme").cumcount() + 1
    members["word"] = labels.applied(labels.labels(reader, members["lemma"]), members["lemma"])
    return Themes(reader, selection, edges, members, by, examples)


def table(
    reader: Reader,
    selection: Selection,
    *,
    by: str | None,
    show: str,
    top: int | None,
    **settings: Any,
) -> pd.DataFrame:
    """The one table that the command `themes` prints. `settings` are those of `find`."""
    require_choice("view", show, THEME_VIEWS)
    if by and show != "themes":
        raise UsageError(f"Choose either {option('by')} or {option('show')}.")
    most = limit(_DEFAULT_TOP[show] if top is None else top)
    examples = most if show in ("documents", "sentences") else 1
    found = find(reader, selection, by=by, examples=examples, **settings)
    if by:
        by_group = found.shares.groupby(found.shares.columns[0], sort=False)
        rows = found.shares[by_group["count"].rank("first", ascending=False) <= most]
    elif show == "edges":
        rows = found.edges.sort_values("weight", ascending=False, kind="stable").head(most)
    elif show in ("themes", "bridges"):
        rows = getattr(found, show).head(most)
    else:
        rows = getattr(found, show).groupby("theme").head(most)
    return rows.reset_index(drop=True)
