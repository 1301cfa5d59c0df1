"""Themes: the communities of the corpus graph, and the tables that describe them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from typing import Any

import pandas as pd

from gowdb.analysis import intervals, labels
from gowdb.analysis.frames import concatenated, limit
from gowdb.analysis.groups import Groups, grouped
from gowdb.analysis.methods import THEME_VIEWS
from gowdb.analysis.narrowing import excluded_lemmas
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import OneOrMore, Selection
from gowdb.analysis.themes import division, naming
from gowdb.analysis.themes.division import SMALLEST
from gowdb.analysis.themes.node_graphs import NodeGraphs
from gowdb.errors import UsageError, require_choice
from gowdb.messages import log, option

MOST_WORDS = 1_000
"""Every pair of the graph's words is held at once."""
_LISTED_WORDS, _LISTED_BRIDGES = 10, 3
_SOURCES = 8
"""Typical documents in which typical sentences are sought."""
_DEFAULT_TOP = {"themes": 0, "words": 10, "bridges": 20, "documents": 3, "sentences": 3, "edges": 0}
_SHARES = ["theme", "count", "share", "low", "high", "tokens", "group_documents", "thin"]


@dataclass(frozen=True)
class Themes:
    """The themes of some documents. Each table is worked out when it is first used.

    Themes are numbered from 1, the most frequent first. `edges` is the corpus graph:
    `source target weight count documents`, its ends being lemmas. A "word" of a theme can be a
    phrase, whose tokens then count for it alone.
    """

    _reader: Reader
    _selection: Selection
    edges: pd.DataFrame
    nodes: pd.DataFrame
    """For the views: the rows of `words`, with `is_phrase`, `in_phrases` (the occurrences of a word
    that phrases took) and `in_label` (its place in the label from 1, or NaN)."""
    graphs: NodeGraphs
    """For the views: the nodes' counts and edges in each document."""
    phrases: pd.DataFrame
    """For the views: `lemma document sentence first last`, the tokens that phrases took."""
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
        return self._labelled(self.nodes[[*columns, "lemma"]])

    @cached_property
    def bridges(self) -> pd.DataFrame:
        """`rank word bridge theme label links_to other_label via lemma`, the widest first."""
        table = self.nodes[self.nodes["bridge"] > 0]
        table = table.sort_values(["bridge", "lemma"], ascending=[False, True], ignore_index=True)
        written = dict(zip(self.nodes["lemma"], self.nodes["word"], strict=True))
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
        phrases: dict[str, Any] = defaultdict(lambda: defaultdict(list))
        in_sources = self.phrases[self.phrases["document"].isin(self._typical["document"])]
        for row in in_sources.to_dict("records"):
            phrases[row.pop("document")][str(row.pop("sentence"))].append(row)
        by_theme = self.nodes.set_index("lemma").groupby("theme")["strength"]
        table = self._reader.consistently(  # it may be long after the themes were found
            lambda: self._reader.step(
                "themes/typical_sentences",
                "the most typical sentences",
                themes=[strengths.to_dict() for _, strengths in by_theme],
                sources=sources,
                phrases={id_: dict(by_sentence) for id_, by_sentence in phrases.items()},
                top=limit(self.examples),
            )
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
        counts = self._uses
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
    def _uses(self) -> pd.DataFrame:
        """`theme document count tokens weight`: the sums over each theme's nodes in a document."""
        nodes = self.nodes[["lemma", "theme", "strength", "is_phrase"]]
        nodes = nodes.assign(length=1 + nodes["lemma"].str.count(" ") * nodes["is_phrase"])
        uses = self.graphs.counts_of(nodes["lemma"]).merge(nodes)
        uses["tokens"] = uses["count"] * uses["length"]
        uses["weight"] = (uses["strength"] * uses["count"]) ** 0.5
        by_document = uses.groupby(["theme", "document"], as_index=False)
        return by_document[["count", "tokens", "weight"]].sum()

    @cached_property
    def _typical(self) -> pd.DataFrame:
        """score = the sum of sqrt(strength x count) / sqrt(the length + the mean length)."""
        uses, selection = self._uses, self._selection
        lengths = uses["document"].map(selection.tokens).astype(float)
        mean_length = selection.length / max(len(selection.documents), 1)
        scores = uses["weight"] / (lengths + mean_length) ** 0.5
        table = uses.assign(share=uses["tokens"] / lengths, score=scores.round(9))
        table = table.sort_values(["theme", "score", "document"], ascending=[True, False, True])
        table["rank"] = table.groupby("theme").cumcount() + 1
        table = table[table["rank"] <= max(limit(self.examples), _SOURCES)]
        return table[["theme", "rank", "document", "share", "score"]]

    @cached_property
    def _labels(self) -> dict[Any, str]:
        named = self.nodes.dropna(subset="in_label").sort_values("in_label")
        return {theme: ", ".join(words) for theme, words in named.groupby("theme")["word"]}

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
    if words is not None and not SMALLEST <= words <= MOST_WORDS:
        raise UsageError(f"The graph takes {SMALLEST} to {MOST_WORDS:,} words, not {words}.")
    nodes, edges, graphs, taken = division.divide(
        reader, selection, kinds, words, excluded_lemmas(reader, exclude), float(resolution)
    )
    if selection.documents and nodes.empty:
        log.warning("These documents have too few words to make themes.")
    by_count = nodes.sort_values(["count", "lemma"], ascending=[False, True])["lemma"]
    nodes["word"] = labels.applied(labels.labels(reader, by_count), nodes["lemma"])
    nodes["in_label"] = naming.places(nodes, graphs, reader.corpus.recipe.parser.language)
    return Themes(reader, selection, edges, nodes, graphs, taken, by, examples)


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
