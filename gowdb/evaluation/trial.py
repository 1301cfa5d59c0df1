"""Run rankings over the documents that have gold, and mark their terms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

import pandas as pd

from gowdb.analysis import methods, ranking
from gowdb.analysis.scope import Many, Scope, listed
from gowdb.analysis.scoring import Scoring
from gowdb.errors import UsageError, require_choice
from gowdb.evaluation import tables
from gowdb.evaluation.gold import Gold
from gowdb.evaluation.matching import Matching, stemmed_by
from gowdb.evaluation.measures import hits
from gowdb.evaluation.stems import folded

Label = tuple[str, str | None, str | None]
"""A method, and the graph and weight if it has a use for them."""
Forms = dict[str, dict[str, list[str]]]

MOST_TERMS = 1000
_SAMPLE_WORDS = 20_000


def cutoffs(top: int | Iterable[int], curve: bool) -> list[int]:
    """The values of k, checked: those asked for or, for a curve, all up to the largest."""
    tops = list(dict.fromkeys(top if isinstance(top, Iterable) else [top]))
    if not tops or not all(0 <= k <= MOST_TERMS for k in tops):
        raise UsageError(f"top must be from 1 to {MOST_TERMS:,}, or 0 for all.")
    if curve and 0 in tops:
        raise UsageError("A curve needs an end. Give --top a number, such as 50.")
    return list(range(1, max(tops) + 1)) if curve else tops


def scorings(
    scope: Scope, unit: str, method: Many, graph: Many, weight: Many
) -> dict[Label, Scoring]:
    """Each method with each graph and weight. One that uses no edges comes once."""
    graphs, weights = _choices(graph) or ["proximity"], _choices(weight)
    names: list[str] = []
    for name in _choices(method) or ["default"]:
        require_choice("method", name, ("default", *methods.METHODS, "all"))
        names += ["default", *methods.METHODS] if name == "all" else [name]
    chosen: dict[Label, Scoring] = {}
    for name, kind, strength in product(names, graphs, weights or [""]):
        named = None if name == "default" else name
        scoring = Scoring.choose(scope, unit, named, "proximity", None)
        if scoring.method.edges != "unused":
            scoring = Scoring.choose(scope, unit, named, kind, strength)
            chosen[scoring.name, kind, scoring.weight] = scoring
        else:
            chosen[scoring.name, None, None] = scoring
    if (weights or graphs != ["proximity"]) and not any(kind for _, kind, _ in chosen):
        raise UsageError("None of these methods has a choice of graph or weight. Add a --method.")
    return chosen


def allowing_for_stems(scope: Scope, gold: Gold, matching: Matching, named: bool) -> Matching:
    """The same matching or, if the gold is already stemmed, one that leaves it as it is."""
    sample = scope.batches(words=_SAMPLE_WORDS)[0]
    words = {
        folded(word)
        for lemmas in _forms(sample).values()
        for lemma, forms in lemmas.items()
        for word in (lemma, *forms)
    }
    terms = [term for document in sample.documents for term in gold[document]]
    names = ["porter"] * (matching.stemmer == "english" and not named) + [matching.stemmer]
    used = stemmed_by(terms, words, names)
    return replace(matching, stemmer=used, stemmed_gold=True) if used else matching


def run(
    scope: Scope,
    gold: Gold,
    matching: Matching,
    unit: str,
    rankings: dict[Label, Scoring],
    tops: Sequence[int],
) -> pd.DataFrame:
    """The measures of each ranking, k and document."""
    wanted = {document: matching.gold(terms) for document, terms in gold.items()}
    forms = _forms(scope) if matching.kind == "lemma" else {}
    depth = 0 if 0 in tops else max(tops)
    for scoring in rankings.values():
        scoring.batches(scope)  # refuses a document that is too large before any work is done

    def mark(some: Scope, scoring: Scoring, top: int) -> dict[str, list[bool]]:
        marks, short = {}, []
        for table in ranking.per_document(some, scoring, unit, top):
            terms = defaultdict(list)
            for document, text, lemma in table[["document", unit, "lemma"]].to_numpy():
                terms[document].append((text, lemma))
            for document, ranked in terms.items():
                spelt = (matching.spellings(*term, forms.get(document, {})) for term in ranked)
                marks[document] = hits(spelt, wanted[document], depth or len(ranked))
                if len(ranked) == top and len(marks[document]) < depth:
                    short.append(document)
        return marks | (mark(some.only(short), scoring, 0) if short else {})

    pieces = []
    for label, scoring in rankings.items():
        # Repeats take no place, so more terms are fetched than are scored.
        table = tables.by_document(mark(scope, scoring, 2 * depth), wanted, tops)
        pieces.append(pd.DataFrame(dict(zip(tables.RANKING, label, strict=True)) | dict(table)))
    return pd.concat(pieces, ignore_index=True)


def _forms(scope: Scope) -> Forms:
    forms: Forms = defaultdict(dict)
    for batch in scope.batches(words=_SAMPLE_WORDS):
        for document, lemma, found in batch.run("evaluation/word_forms").to_numpy():
            forms[document][lemma] = found
    return forms


def _choices(given: Many) -> list[str]:
    return [name.strip() for names in listed(given) for name in names.split(",")]
