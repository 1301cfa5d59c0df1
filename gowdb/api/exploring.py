"""Questions about terms: where they stand, what they go with, and how parts differ in them."""

from collections.abc import Sequence

import pandas as pd

from gowdb.analysis import company, concordance, contrast, search, trend
from gowdb.analysis.groups import grouped, require_order
from gowdb.analysis.scope import Many, Scope, listed
from gowdb.analysis.terms import find, find_all
from gowdb.api.base import CorpusBase
from gowdb.errors import UsageError
from gowdb.messages import log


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
        top: int = 0,
    ) -> pd.DataFrame:
        """Each use of a word or phrase: `document sentence left match right`.

        With `with_`, each pair that an edge of `graph` counts, or a `relation` of the sketch.
        """
        if (relation and with_ is None) or (negated and not relation):
            raise UsageError("--negated needs --relation, and --relation needs --with WORD.")
        scope = self._select(doc, where)
        typed = [term] if with_ is None else [term, with_]
        found, *others = find_all(scope, typed)
        layout = (sort, width, top)
        if not others:
            table = concordance.lines(scope, found, *layout)
        elif relation:
            table = concordance.relation_lines(scope, found, others[0], relation, negated, *layout)
        else:
            table = concordance.pair_lines(scope, found, others[0], graph, *layout)
        if table.empty and all(t.count for t in (found, *others)):
            hint = " See which relations it has with: gowdb sketch" if relation else ""
            log.info("The chosen documents have no such pair.%s", hint)
        return table

    def search(
        self,
        terms: str | Sequence[str],
        *,
        doc: Many = None,
        where: Many = None,
        method: str = "bm25",
        top: int = 10,
    ) -> pd.DataFrame:
        """Documents by their words and phrases: `document rank score count sentence text`."""
        return search.search(self._select(doc, where), listed(terms), method, top)

    def contrast(
        self,
        *,
        doc: Many = None,
        where: Many = None,
        against: Many = None,
        against_corpus: str | None = None,
        by: str | None = None,
        both: bool = False,
        unit: str = "word",
        graph: str = "proximity",
        measure: str = "g2",
        min_count: int | None = None,
        top: int = 20,
    ) -> pd.DataFrame:
        """The words, phrases or edges that the chosen documents use more than others do.

        The columns are `term count other_count g2 log_ratio simple_maths documents dp lopsided`.
        With `both` the other side follows; with `by`, each group stands against the other groups.
        """
        if by and (against or against_corpus or both):
            raise UsageError("With --by, groups face each other. Leave out --against and --both.")
        scope = self._select(doc, where)
        options = (unit, graph, measure, min_count, top)
        if by:
            column, groups = grouped(scope, by)
            if len(groups) == 1:
                raise UsageError(f"The documents all have one {column}: there is no other group.")
            table = contrast.contrast(list(groups.values()) or [scope.only([])], [], *options)
        else:
            corpus = Scope.of(self._connect(), against_corpus) if against_corpus else scope
            other = contrast.opposite(scope, corpus, against)
            table = contrast.contrast([scope, other][: 1 + both], [other], *options)
            if not both:
                return table.drop(columns="part")
            ours = ", ".join(listed(doc) + listed(where)) or self.name
            theirs = ", ".join(listed(against_corpus) + listed(against)) or "rest"
            column, groups = "part", {ours: scope, theirs: other}
        labels = table.pop("part").map(dict(enumerate(groups)))
        table.insert(0, f"meta_{column}" if column in table else column, labels)
        return table

    def trend(
        self,
        terms: Many = None,
        *,
        by: str,
        doc: Many = None,
        where: Many = None,
        unit: str = "word",
        top: int = 10,
    ) -> pd.DataFrame:
        """Terms in each group of `by`: the field, then `term count per_million documents tokens`.

        `low high` is the rate's 95% interval, and `group_documents thin` the group's size. With
        no terms, the `top` words or phrases (`unit`) that rise most and fall most, beyond chance.
        """
        scope = self._select(doc, where)
        column, groups = grouped(scope, by)
        if not listed(terms):
            require_order(scope, by)
            return trend.movement(scope, groups, unit, top)
        found = find_all(scope, list(dict.fromkeys(listed(terms))))
        return trend.rates(found, column, groups)

    def collocates(
        self,
        term: str,
        *,
        doc: Many = None,
        where: Many = None,
        graph: str = "proximity",
        measure: str = "log-dice",
        min_count: int | None = None,
        top: int = 20,
    ) -> pd.DataFrame:
        """The words that a graph joins to a term: `word count log_dice mi frequency documents`."""
        scope = self._select(doc, where)
        return company.collocates(scope, find(scope, term), graph, measure, min_count, top)

    def sketch(
        self,
        term: str,
        *,
        doc: Many = None,
        where: Many = None,
        against: Many = None,
        min_count: int | None = None,
        top: int = 5,
    ) -> pd.DataFrame:
        """A term's `top` partners in each relation: `relation negated word count log_dice`.

        With `against` (conditions, or `"rest"`), those that differ most between the two parts.
        """
        scope = self._select(doc, where)
        if not against:
            return company.sketch(scope, find(scope, term), min_count, top)
        other = contrast.opposite(scope, scope, against)
        found = find(other.only([*scope.documents, *other.documents]), term)
        return company.sketch_difference(scope, other, found, min_count, top)
