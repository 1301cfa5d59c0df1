"""`explain`: why a word or phrase has its score, by its factors, its edges and its sentences."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

import pandas as pd

from gowdb.analysis import concordance, ranking
from gowdb.analysis.frames import concatenated, limit
from gowdb.analysis.lookup.lemmas import words_in
from gowdb.analysis.methods import EXPLAIN_VIEWS
from gowdb.analysis.reader import Reader
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.selection import Selection
from gowdb.analysis.terms import CountedTerm, find
from gowdb.errors import UsageError, require_choice
from gowdb.messages import either, log, option
from gowdb.store import statements
from gowdb.text.spelling import fold


class _Row(NamedTuple):
    section: str
    name: str
    value: float | None = None
    factor: float | None = None
    detail: str = ""


def explain(
    reader: Reader,
    selection: Selection,
    typed: str,
    *,
    phrase: bool,
    show: str,
    top: int,
    **settings: Any,
) -> pd.DataFrame:
    """The account of a term's score in one document. `settings` are those of `Scoring.choose`."""
    term = find(reader, selection, typed)
    if term.is_pattern:
        raise UsageError(f"Only one word or phrase has a score, and {term.typed} is a pattern.")
    scoring = Scoring.choose(reader, "phrase" if phrase or not term.lemmas else "word", **settings)
    require_choice("view", show, EXPLAIN_VIEWS)
    most, rows = limit(top), list[_Row]()
    if term.count or not term.unknown:
        rows += _account(reader, selection, scoring, term, show, most)
        if show in ("all", "sentences"):
            rows += _sentences(
                concordance.lines(reader, selection, term, concordance.Layout()), most
            )
    return pd.DataFrame(rows, columns=list(_Row._fields), dtype=object)


def _account(
    reader: Reader, selection: Selection, scoring: Scoring, term: CountedTerm, show: str, most: int
) -> Iterator[_Row]:
    """The rows about the score itself, or a notice if the term has none."""
    candidates = _lemmas(term)
    if scoring.is_by_words:
        ranked = ranking.per_document(reader, selection, scoring, 0)
        ranked = ranked.rename(columns={"phrase": "text"}).assign(factors=None)
    else:
        ranked = _with_factors(reader, selection, scoring, candidates)
    ranked = ranked.set_index("lemma")
    lemma = next((lemma for lemma in candidates if lemma in ranked.index), None)
    if lemma is None:
        _say_why_unscored(selection.documents[0], scoring.unit, term)
        return
    scored: Any = ranked.loc[lemma]
    lemmas = words_in(reader, lemma) if scoring.unit == "phrase" else [lemma]
    words = ranked
    if scoring.is_by_words:
        words = _with_factors(reader, selection, scoring, lemmas).set_index("lemma")
    if show in ("all", "parts"):
        place = f"rank {scored['rank']} of {len(ranked)} {scoring.unit}s"
        yield _Row("score", scored["text"], scored["score"], None, f"{_working(scored)}; {place}")
        yield from _formula(scoring)
        if scoring.is_by_words:
            for _, word in words.loc[[each for each in lemmas if each in words.index]].iterrows():
                yield _Row("part", word["text"], word["score"], None, _working(word))
        else:
            for factor in scored["factors"]:
                yield _Row("part", factor["name"], factor["value"], factor["factor"])
    if show == "edges" or (show == "all" and scoring.method.edges != "unused"):
        yield from _edges(reader, selection, scoring, lemmas, words["score"], most)


def _lemmas(term: CountedTerm) -> list[str]:
    """The lemmas of a term's occurrences: its own before those it is part of, as typed first."""
    table = term.frequencies
    table = table.assign(
        own=table["lemma"].isin(term.lemmas),
        named=table["lemma"].map(fold) == fold(term.typed),
        as_typed=table["form"].map(fold) == fold(term.typed),
    )
    order = ["own", "named", "as_typed", "count"]
    return list(dict.fromkeys(table.sort_values(order, ascending=False)["lemma"]))


def _with_factors(
    reader: Reader, selection: Selection, scoring: Scoring, lemmas: list[str]
) -> pd.DataFrame:
    """Everything that the score's own file scores, in order, with the factors of some lemmas."""

    def score(batch: Selection) -> pd.DataFrame:
        parameters = scoring.parameters(batch) | {"documents": batch.documents, "lemmas": lemmas}
        return reader.step("commands/explain", "every score, with the term's factors", **parameters)

    tables = list(scoring.run(reader, score, scoring.batches(selection)))
    table = concatenated(tables or [pd.DataFrame(columns=["lemma", "score"])])
    return table.assign(rank=range(1, len(table) + 1)).astype({"score": float})


def _working(scored: "pd.Series[Any]") -> str:
    """A score as the product of its factors, as in `1.5 = 3 x 0.5`."""
    factors = [each["factor"] for each in scored["factors"] or () if each["factor"] is not None]
    product = " x ".join(f"{factor:.4g}" for factor in factors)
    return f"{scored['score']:.4g} = {product}" if factors else f"{scored['score']:.4g}"


def _formula(scoring: Scoring) -> Iterator[_Row]:
    """The comments that open the files of the score, as far as their parameters."""
    parameters = scoring.parameters()
    files = [parameters["candidates"]] if scoring.is_by_words else []
    for file in [*files, parameters["score"]]:
        lines = statements.text(file).splitlines()
        for line in takewhile(lambda line: not line.startswith(("// :param", "// Takes:")), lines):
            yield _Row("formula", file, detail=line.removeprefix("// "))


def _edges(
    reader: Reader,
    selection: Selection,
    scoring: Scoring,
    lemmas: list[str],
    scores: "pd.Series[float]",
    most: int,
) -> Iterator[_Row]:
    edges = reader.step(
        "commands/explain_edges",
        "the term's edges",
        documents=selection.documents,
        lemmas=lemmas,
        kinds=scoring.kinds,
        weight=scoring.weight,
    )
    for edge in edges.head(most).to_dict("records"):
        detail = f"count {edge['count']}, distance {edge['distance']}"
        if scoring.name in ("pagerank", "eigenvector"):  # a word's score comes from its neighbours'
            detail += f"; {edge['other_word']} scores {scores[edge['other_lemma']]:.4g}"
        yield _Row("edge", f"{edge['word']} + {edge['other_word']}", edge["w"], None, detail)
    if len(rest := edges[most:]):
        yield _more(f"{len(rest)} edges", float(rest["w"].sum()))


def _sentences(lines: pd.DataFrame, most: int) -> Iterator[_Row]:
    for line in lines.head(most).to_dict("records"):
        gap = " " if line["right"][:1].isalnum() else ""
        text = f"{line['left']} [{line['match']}]{gap}{line['right']}".strip()
        yield _Row("sentence", f"sentence {line['sentence']}", detail=text)
    if len(lines) > most:
        yield _more(f"{len(lines) - most} uses")


def _more(what: str, value: float | None = None) -> _Row:
    return _Row("more", what, value, None, f"{option('top', 0)} lists all")


def _say_why_unscored(document: str, unit: str, term: CountedTerm) -> None:
    if not term.count:
        why = "does not occur there"
    elif unit == "phrase":
        listing = either(python="keyphrases(top=0)", cli="keyphrases --top 0")
        why = f"is not one of its candidate phrases, which `{listing}` lists"
    else:
        why = "is left out of its graphs"
    log.warning("%r has no score in %r: it %s.", term.typed, document, why)
