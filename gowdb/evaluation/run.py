"""`evaluate`: run rankings over the documents that have gold terms, and mark what they find."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product

import pandas as pd

from gowdb.analysis import ranking
from gowdb.analysis.methods import METHODS
from gowdb.analysis.reader import Reader
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.selection import OneOrMore, Selection, as_list
from gowdb.errors import UsageError, require_choice
from gowdb.evaluation import gold, tables
from gowdb.evaluation.gold import Gold
from gowdb.evaluation.matching import Matching, stemmed_by
from gowdb.evaluation.measures import hits
from gowdb.evaluation.stems import folded
from gowdb.messages import log, option

Label = tuple[str, str | None, str | None]
"""A method, and the graph and weight if it has a use for them."""
Forms = dict[str, dict[str, list[str]]]
"""For each document, the inflections of each lemma."""

MOST_TERMS = 1000
_SAMPLE_WORDS = 20_000


@dataclass(frozen=True)
class Evaluation:
    """The settings of `Corpus.evaluate`, which describes them."""

    gold: gold.Source
    unit: str | None
    method: OneOrMore
    graph: OneOrMore
    weight: OneOrMore
    top: int | Iterable[int]
    match: str | None
    stemmer: str | None
    stemmed_gold: bool | None
    curve: bool

    def measures(self, reader: Reader, selection: Selection, *, every_k: bool) -> pd.DataFrame:
        """The measures of each ranking, k and document."""
        cutoffs = _cutoffs(self.top, self.curve or every_k)
        unit = self.unit or ("word" if gold.suffix(self.gold) == ".lst" else "phrase")
        require_choice("unit", unit, ("phrase", "word"))
        language = reader.corpus.recipe.parser.language
        matching = Matching.choose(language, self.match, self.stemmer, self.stemmed_gold)
        scorings = self._scorings(reader, unit)
        terms = gold.of_documents(reader, selection, self.gold)
        selection = selection.only(terms)
        if matching.kind == "stem" and self.stemmed_gold is None:
            matching = self._allowing_for_stems(reader, selection, terms, matching)
        log.info("Scoring %ss, matched by %s.", unit, matching)
        if unit == "phrase" and all(" " not in term for each in terms.values() for term in each):
            log.info(
                "Every gold term is one word: %s would score keywords.", option("unit", "word")
            )
        for scoring in scorings.values():
            scoring.batches(selection)  # refuses a document that is too large before any work
        marker = _Marker(reader, selection, terms, matching, 0 if 0 in cutoffs else max(cutoffs))
        pieces = []
        for label, scoring in scorings.items():
            table = tables.by_document(marker.hits(scoring), marker.gold, cutoffs)
            pieces.append(pd.DataFrame(dict(zip(tables.RANKING, label, strict=True)) | dict(table)))
        return pd.concat(pieces, ignore_index=True)

    def table(self, measures: pd.DataFrame, per_document: bool) -> pd.DataFrame:
        """The measures at the values of k that were asked for, or their means."""
        asked = measures[measures["k"].isin(_cutoffs(self.top, self.curve))].reset_index(drop=True)
        return asked if per_document else tables.summary(asked)

    def _scorings(self, reader: Reader, unit: str) -> dict[Label, Scoring]:
        """Each method with each graph and weight. One that uses no edges comes once."""
        graphs, weights = _choices(self.graph) or ["proximity"], _choices(self.weight)
        names: list[str] = []
        for name in _choices(self.method) or ["default"]:
            require_choice("method", name, ("default", *METHODS, "all"))
            names += ["default", *METHODS] if name == "all" else [name]
        chosen: dict[Label, Scoring] = {}
        for name, graph, weight in product(names, graphs, weights or [""]):
            method = None if name == "default" else name
            scoring = Scoring.choose(reader, unit, method)
            if scoring.method.edges == "unused":
                chosen[scoring.name, None, None] = scoring
            else:
                scoring = Scoring.choose(reader, unit, method, graph, weight)
                chosen[scoring.name, graph, scoring.weight] = scoring
        if (weights or graphs != ["proximity"]) and not any(graph for _, graph, _ in chosen):
            raise UsageError(
                f"None of these methods has a choice of graph or weight. Add a {option('method')}."
            )
        return chosen

    def _allowing_for_stems(
        self, reader: Reader, selection: Selection, terms: Gold, matching: Matching
    ) -> Matching:
        """The same matching or, if the gold is already stemmed, one that leaves it as it is."""
        sample = selection.batches(words=_SAMPLE_WORDS)[0]
        words = {
            folded(word)
            for lemmas in _forms(reader, sample).values()
            for lemma, forms in lemmas.items()
            for word in (lemma, *forms)
        }
        stemmers = [matching.stemmer]
        if matching.stemmer == "english" and not self.stemmer:
            stemmers.insert(0, "porter")
        used = stemmed_by(
            [term for id_ in sample.documents for term in terms[id_]], words, stemmers
        )
        return replace(matching, stemmer=used, stemmed_gold=True) if used else matching


class _Marker:
    """Marks which of each document's first `depth` terms are gold. A depth of 0 is all."""

    def __init__(
        self, reader: Reader, selection: Selection, terms: Gold, matching: Matching, depth: int
    ) -> None:
        self.gold = {document: matching.gold(each) for document, each in terms.items()}
        self._reader = reader
        self._selection = selection
        self._matching = matching
        self._depth = depth
        self._forms = _forms(reader, selection) if matching.kind == "lemma" else {}

    def hits(self, scoring: Scoring) -> dict[str, list[bool]]:
        """Repeats take no place, so twice the depth is fetched, and all if that is too few."""
        fetched = 2 * self._depth
        ranked = self._ranked(self._selection, scoring, fetched)
        marks = {document: self._marks(document, terms) for document, terms in ranked.items()}
        short = [
            id_ for id_ in marks if len(ranked[id_]) == fetched and len(marks[id_]) < self._depth
        ]
        if short:
            for document, terms in self._ranked(self._selection.only(short), scoring, 0).items():
                marks[document] = self._marks(document, terms)
        return marks

    def _ranked(
        self, selection: Selection, scoring: Scoring, top: int
    ) -> dict[str, list[tuple[str, str]]]:
        """Each document's best terms, as text and lemma."""
        table = ranking.per_document(self._reader, selection, scoring, top)
        terms = defaultdict(list)
        for document, text, lemma in table[["document", scoring.unit, "lemma"]].to_numpy():
            terms[document].append((text, lemma))
        return terms

    def _marks(self, document: str, terms: list[tuple[str, str]]) -> list[bool]:
        forms = self._forms.get(document, {})
        spellings = (self._matching.spellings(text, lemma, forms) for text, lemma in terms)
        return hits(spellings, self.gold[document], self._depth or len(terms))


def _cutoffs(top: int | Iterable[int], curve: bool) -> list[int]:
    """The values of k, checked: those asked for or, for a curve, all up to the largest."""
    tops = list(dict.fromkeys(top if isinstance(top, Iterable) else [top]))
    if not tops or not all(0 <= k <= MOST_TERMS for k in tops):
        raise UsageError(f"top must be from 1 to {MOST_TERMS:,}, or 0 for all.")
    if curve and 0 in tops:
        raise UsageError(f"A curve needs an end. Give {option('top')} a number, such as 50.")
    return list(range(1, max(tops) + 1)) if curve else tops


def _forms(reader: Reader, selection: Selection) -> Forms:
    forms: Forms = defaultdict(dict)
    for batch in selection.batches(words=_SAMPLE_WORDS):
        for row in reader.rows("evaluation/word_forms", documents=batch.documents):
            forms[row["document"]][row["lemma"]] = row["forms"]
    return forms


def _choices(given: OneOrMore) -> list[str]:
    return [name.strip() for names in as_list(given) for name in names.split(",")]
