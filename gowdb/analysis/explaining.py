"""Why a word or phrase has its score: the parts of the formula, the edges and the sentences."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

import pandas as pd

from gowdb.analysis import concordance
from gowdb.analysis.scope import Scope
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.tables import joined, limit
from gowdb.analysis.terms import Found
from gowdb.errors import require_choice
from gowdb.messages import log
from gowdb.store import statements
from gowdb.text.spelling import fold

VIEWS = ("all", "parts", "edges", "sentences")


class Row(NamedTuple):
    section: str
    name: str
    value: float | None = None
    factor: float | None = None
    detail: str = ""


def explain(
    scope: Scope, scoring: Scoring, unit: str, term: Found, show: str, top: int
) -> pd.DataFrame:
    """The account of a term's score in the scope's one document."""
    require_choice("view", show, VIEWS)
    most, rows = limit(top), list[Row]()
    if term.count or not term.unknown:
        keys = _lemmas(term)
        ranked = _ranked(scope, scoring, keys)
        candidates = ranked[ranked["lemma"].isin(keys)].to_dict("records")
        found = sorted(candidates, key=lambda row: keys.index(row["lemma"]))[:1]
        uses = concordance.lines(scope, term, width=0)
        for scored in found:
            lemmas = scored["lemma"].split(" ") if unit == "phrase" else [scored["lemma"]]
            of_words = replace(scoring, wrappers=())
            words = _ranked(scope, of_words, lemmas) if scoring.wrappers else ranked
            if show in ("all", "parts"):
                rows += _score(scoring, unit, scored, len(ranked))
                rows += _word_parts(words, lemmas) if scoring.wrappers else _parts(scored["parts"])
            if show == "edges" or (show == "all" and scoring.method.edges != "unused"):
                rows += _edges(scope, scoring, lemmas, words, most)
        if not found:
            _tell_unscored(scope.documents[0], unit, term, used=not uses.empty)
        if show in ("all", "sentences"):
            rows += _sentences(uses, most)
    return pd.DataFrame(rows, columns=list(Row._fields), dtype=object)


def _lemmas(term: Found) -> list[str]:
    """The lemmas of a term's uses: its own words before those it is part of, as typed first."""
    uses = term.uses.assign(
        own=term.uses["lemma"].isin(term.lemmas),
        named=term.uses["lemma"].map(fold) == fold(term.typed),
        as_typed=term.uses["form"].map(fold) == fold(term.typed),
    )
    order = ["own", "named", "as_typed", "count"]
    return list(dict.fromkeys(uses.sort_values(order, ascending=False)["lemma"]))


def _ranked(scope: Scope, scoring: Scoring, lemmas: list[str]) -> pd.DataFrame:
    """All the document's words or phrases, as `keywords` or `keyphrases` ranks them."""
    if not (batches := scoring.batches(scope)):
        return pd.DataFrame(columns=["lemma"])
    if scoring.wrappers:
        table = joined(scoring.run(batches, "top", top=limit(0))).assign(parts=None)
    else:
        table = joined(scoring.run(batches, "explained", lemmas=lemmas))
    return table.assign(rank=range(1, len(table) + 1)).astype({"score": float})


def _score(scoring: Scoring, unit: str, scored: dict[Any, Any], rivals: int) -> Iterator[Row]:
    working = f"{scored['score']:.4g}{_product(scored['parts'])}"
    place = f"rank {scored['rank']} of {rivals} {unit}s"
    yield Row("score", scored["text"], scored["score"], None, f"{working}; {place}")
    files = [f"wrappers/{name}" for name in scoring.wrappers] + [f"scores/{scoring.method.file}"]
    for file in files:
        lines = statements.load(file).splitlines()
        for line in takewhile(lambda line: line.startswith("// ") and "// Run " not in line, lines):
            yield Row("formula", file, detail=line.removeprefix("// "))


def _product(parts: list[Any] | None) -> str:
    factors = [f"{factor:.4g}" for _, _, factor in parts or () if factor is not None]
    return f" = {' x '.join(factors)}" if factors else ""


def _parts(parts: list[Any]) -> Iterator[Row]:
    return (Row("part", name, value, factor) for name, value, factor in parts)


def _word_parts(words: pd.DataFrame, lemmas: list[str]) -> Iterator[Row]:
    known = {word["lemma"]: word for word in words[words["lemma"].isin(lemmas)].to_dict("records")}
    for word in (known[lemma] for lemma in lemmas if lemma in known):
        working = f"{word['score']:.4g}{_product(word['parts'])}"
        yield Row("part", word["text"], word["score"], None, working)


def _edges(
    scope: Scope, scoring: Scoring, lemmas: list[str], words: pd.DataFrame, most: int
) -> Iterator[Row]:
    edges = scope.run(
        "relations/edges_of",
        document=scope.documents[0],
        lemmas=lemmas,
        kinds=scoring.kinds,
        weight=scoring.weight,
    )
    inherited = scoring.name in ("pagerank", "eigenvector")
    scores = dict(zip(words["lemma"], words["score"], strict=True))
    for edge in edges.head(most).to_dict("records"):
        detail = f"count {edge['count']}, distance {edge['distance']}"
        if inherited:
            detail += f"; {edge['other_word']} scores {scores[edge['other_lemma']]:.4g}"
        yield Row("edge", f"{edge['word']} + {edge['other_word']}", edge["w"], None, detail)
    if len(rest := edges[most:]):
        yield Row("more", f"{len(rest)} edges", float(rest["w"].sum()), None, "--top 0 lists all")


def _sentences(uses: pd.DataFrame, most: int) -> Iterator[Row]:
    for use in uses.head(most).to_dict("records"):
        gap = " " if use["right"][:1].isalnum() else ""
        text = f"{use['left']} [{use['match']}]{gap}{use['right']}".strip()
        yield Row("sentence", f"sentence {use['sentence']}", detail=text)
    if len(uses) > most:
        yield Row("more", f"{len(uses) - most} uses", detail="--top 0 lists all")


def _tell_unscored(document: str, unit: str, term: Found, *, used: bool) -> None:
    if not used:
        why = "does not occur there"
    elif unit == "phrase":
        why = "is not one of its candidate phrases, which `keyphrases --top 0` lists"
    else:
        why = "is left out of its graphs"
    log.warning("%r has no score in %r: it %s.", term.typed, document, why)
