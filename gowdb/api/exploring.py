"""Questions about terms: where they stand, what they go with, and how parts differ in them."""

import pandas as pd

from gowdb.analysis import concordance
from gowdb.analysis.scope import Many
from gowdb.analysis.terms import find_all
from gowdb.api.base import CorpusBase
from gowdb.errors import UsageError


class Exploring(CorpusBase):
    def concordance(
        self,
        term: str,
        *,
        doc: Many = None,
        where: Many = None,
        with_: str | None = None,
        graph: str = "proximity",
        relation: str | None = None,
        negated: bool = False,
        sort: str = "text",
        width: int = 60,
        all_uses: bool = False,
        top: int = 0,
    ) -> pd.DataFrame:
        """Each use of a word or phrase: `document sentence left match right`.

        With `with_`, each pair that an edge of `graph` counts, or a `relation` of the sketch.
        """
        if (relation and with_ is None) or (negated and not relation):
            raise UsageError("--negated needs --relation, and --relation needs --with WORD.")
        scope = self._select(doc, where)
        typed = [term] if with_ is None else [term, with_]
        found, *others = find_all(scope, typed, all_uses=all_uses)
        if not others:
            return concordance.lines(scope, found, sort, width, top)
        if relation:
            return concordance.relation_lines(
                scope, found, others[0], relation, negated, sort, width, top
            )
        return concordance.pair_lines(scope, found, others[0], graph, sort, width, top)
