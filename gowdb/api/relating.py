"""Themes, comparisons between documents, and the reasons behind a score."""

import pandas as pd

from gowdb import methods
from gowdb.analysis import themes
from gowdb.analysis.scope import Many
from gowdb.analysis.tables import limit
from gowdb.api.base import CorpusBase
from gowdb.errors import UsageError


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
        methods.choose("view", show, tuple(_THEME_ROWS))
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
        table = getattr(found, show)
        if show == "edges":
            table = table.sort_values("weight", ascending=False, kind="stable")
        each = show in ("words", "documents", "sentences")
        return (table.groupby("theme") if each else table).head(most).reset_index(drop=True)


_THEME_ROWS = {"themes": 0, "words": 10, "bridges": 20, "documents": 3, "sentences": 3, "edges": 0}
"""The tables of `themes`, and the `top` that suits each."""
