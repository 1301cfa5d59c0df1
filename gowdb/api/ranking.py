"""Keywords and keyphrases."""

from collections.abc import Iterator

import pandas as pd

from gowdb.analysis import ranking
from gowdb.analysis.scope import Many
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.tables import joined
from gowdb.api.base import CorpusBase
from gowdb.errors import UsageError


class Ranking(CorpusBase):
    def keywords(
        self,
        *,
        doc: Many = None,
        where: Many = None,
        method: str | None = None,
        graph: str = "proximity",
        weight: str | None = None,
        top: int = 10,
        by: str | None = None,
        overall: bool = False,
    ) -> pd.DataFrame:
        """The best words of each document: `document rank word score count lemma`.

        With `by` or `overall`, the best of each group or of all the chosen documents.
        """
        return joined(
            self.iter_ranking("word", doc, where, method, graph, weight, top, by, overall)
        )

    def keyphrases(
        self,
        *,
        doc: Many = None,
        where: Many = None,
        method: str | None = None,
        graph: str = "proximity",
        weight: str | None = None,
        top: int = 10,
        by: str | None = None,
        overall: bool = False,
    ) -> pd.DataFrame:
        """The best phrases of each document: `document rank phrase score count lemma`.

        Without `method` this is gowdb's own ranker; with one, a phrase is scored by its words.
        """
        return joined(
            self.iter_ranking("phrase", doc, where, method, graph, weight, top, by, overall)
        )

    def iter_ranking(
        self,
        unit: str,
        doc: Many = None,
        where: Many = None,
        method: str | None = None,
        graph: str = "proximity",
        weight: str | None = None,
        top: int = 10,
        by: str | None = None,
        overall: bool = False,
    ) -> Iterator[pd.DataFrame]:
        """`keywords` (unit `word`) or `keyphrases` (`phrase`), a piece of the table at a time."""
        if by and overall:
            raise UsageError("Choose either --by or --overall.")
        scope = self._select(doc, where)
        scoring = Scoring.choose(scope, unit, method, graph, weight)
        if overall:
            yield ranking.overall(scope, scoring, unit, top)
        elif by:
            yield ranking.per_group(scope, scoring, unit, top, by)
        else:
            yield from ranking.per_document(scope, scoring, unit, top)
