"""Themes, comparisons between documents, and the reasons behind a score."""

from typing import cast

import pandas as pd

from gowdb.analysis import comparing, explaining, terms, themes
from gowdb.analysis.scope import Many, listed
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.tables import limit
from gowdb.api.base import CorpusBase
from gowdb.errors import UsageError, require_choice

_THEME_ROWS = {"themes": 0, "words": 10, "bridges": 20, "documents": 3, "sentences": 3, "edges": 0}
"""The tables of `themes`, and the `top` that suits each."""


class Relating(CorpusBase):
    def theme_map(
        self,
        *,
        doc: Many = None,
        where: Many = None,
        by: str | None = None,
        graph: str = "proximity",
        resolution: float = 1.0,
        words: int | None = None,
        examples: int = 3,
    ) -> themes.Themes:
        """Every table of `themes` from one computation.

        Its attributes are `themes`, `words`, `bridges`, `edges`, `documents`, `sentences` (so many
        `examples` a theme) and, given `by`, `shares`.
        """
        scope = self._select(doc, where)
        return themes.find(
            scope, graph=graph, resolution=resolution, words=words, by=by, examples=examples
        )

    def themes(
        self,
        *,
        doc: Many = None,
        where: Many = None,
        by: str | None = None,
        show: str = "themes",
        graph: str = "proximity",
        resolution: float = 1.0,
        words: int | None = None,
        top: int | None = None,
    ) -> pd.DataFrame:
        """Communities of the corpus graph: `theme label share size words bridges document`.

        `show` picks another table of `theme_map`, and `by` gives each theme's share of each group.
        `top` counts rows for each theme (words, documents, sentences), for each group, or in all.
        """
        require_choice("view", show, tuple(_THEME_ROWS))
        if by and show != "themes":
            raise UsageError("Choose either --by or --show.")
        most = limit(_THEME_ROWS[show] if top is None else top)
        found = self.theme_map(
            doc=doc,
            where=where,
            by=by,
            graph=graph,
            resolution=resolution,
            words=words,
            examples=most if show in ("documents", "sentences") else 1,
        )
        if by:
            table = found.shares
            largest = table.groupby(table.columns[0], sort=False)["count"].rank("first", False)
            return table[largest <= most].reset_index(drop=True)
        table = cast(pd.DataFrame, getattr(found, show))
        if show == "edges":
            table = table.sort_values("weight", ascending=False, kind="stable")
        each = show in ("words", "documents", "sentences")
        return (table.groupby("theme") if each else table).head(most).reset_index(drop=True)

    def similar(
        self, doc: str, *, where: Many = None, graph: str = "proximity", top: int = 10
    ) -> pd.DataFrame:
        """The documents most like one, and why: `rank document score words edges`.

        A score runs from 0 to 1, for a copy. `where` chooses the documents to look among.
        """
        scope = self._select(doc)
        among = scope.select(where=where).documents if listed(where) else None
        return comparing.similar(scope, str(doc), among, graph, top)

    def compare(
        self,
        a: str,
        b: str | None = None,
        *,
        show: str = "summary",
        graph: str | None = None,
        top: int | None = None,
    ) -> pd.DataFrame:
        """What two documents share and what sets each apart; for one, its kinds of graph.

        The summary is `aspect side size jaccard correlation examples`. `show="words"` or `"edges"`
        gives `side rank word count other_count share other_share score`.
        """
        top = (6 if show == "summary" else 10) if top is None else top
        if b is None:
            return comparing.kinds(self._select(a), str(a), graph or "all", show, top)
        scope = self._select([a, b])
        return comparing.documents(scope, str(a), str(b), graph or "proximity", show, top)

    def explain(
        self,
        doc: str,
        term: str,
        *,
        phrase: bool = False,
        method: str | None = None,
        graph: str = "proximity",
        weight: str | None = None,
        show: str = "all",
        top: int = 5,
    ) -> pd.DataFrame:
        """Why a term has its score in a document: `section name value factor detail`.

        One word is explained as `keywords` scores it. Several are explained as `keyphrases` does,
        and so is one with `phrase`. `top` limits the edges and the sentences.
        """
        scope = self._select(doc)
        found = terms.find(scope, term)
        unit = "phrase" if phrase or not found.lemmas else "word"
        scoring = Scoring.choose(scope, unit, method, graph, weight)
        return explaining.explain(scope, scoring, unit, found, show, top)
