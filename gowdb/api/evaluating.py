"""Scoring rankings against gold keyphrases."""

import os
from collections.abc import Iterable

import pandas as pd

from gowdb.analysis.scope import Many
from gowdb.api.base import CorpusBase
from gowdb.errors import require_choice
from gowdb.evaluation import standard, tables, trial
from gowdb.evaluation.matching import Matching
from gowdb.messages import log


class Evaluating(CorpusBase):
    def evaluate(
        self,
        gold: standard.Source = None,
        *,
        doc: Many = None,
        where: Many = None,
        unit: str | None = None,
        method: Many = None,
        graph: Many = None,
        weight: Many = None,
        top: int | Iterable[int] = 10,
        match: str | None = None,
        stemmer: str | None = None,
        stemmed_gold: bool | None = None,
        curve: bool = False,
        per_document: bool = False,
        plot: str | os.PathLike[str] | None = None,
    ) -> pd.DataFrame:
        """Precision, recall and F at `top`, for each method with each graph and weight.

        `gold` is a metadata field, a `.ref` or `.lst` file, or a mapping from ids to terms.
        The columns are `method graph weight k documents found hit_rate precision recall f f_low
        f_high p_value`; the test is against the first row. `curve` gives every k up to `top`,
        `plot` draws those to a file, and `per_document` gives the measures before averaging.
        """
        tops = trial.cutoffs(top, curve)
        measured = trial.cutoffs(tops, curve=True) if plot else tops
        unit = unit or ("word" if standard.suffix(gold) == ".lst" else "phrase")
        require_choice("unit", unit, ("phrase", "word"))
        if plot:
            from gowdb.views import curves

            curves.check(plot)
            self.check_output(plot)
        scope = self._select(doc, where)
        matching = Matching.choose(
            scope.stored.recipe.parser.language, match, stemmer, stemmed_gold
        )
        rankings = trial.scorings(scope, unit, method, graph, weight)
        terms = standard.of(scope, gold)
        scope = scope.only(terms)
        if matching.kind == "stem" and stemmed_gold is None:
            matching = trial.allowing_for_stems(scope, terms, matching, named=bool(stemmer))
        notify = log.info
        notify("Scoring %ss, matched by %s.", unit, matching)
        single = all(" " not in term for each in terms.values() for term in each)
        if unit == "phrase" and single:
            notify("Every gold term is one word: --unit word would score keywords.")
        documents = trial.run(scope, terms, matching, unit, rankings, measured)
        if plot:
            curves.figure({self.name: tables.summary(documents)}).save(plot)
        asked = documents[documents["k"].isin(tops)].reset_index(drop=True)
        return asked if per_document else tables.summary(asked)
