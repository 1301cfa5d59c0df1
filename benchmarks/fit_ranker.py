"""Fit the constants of `cypher/scores/keyphrases.cypher`, and show what each factor is worth.

    python benchmarks/fit_ranker.py CORPORA [--cache FOLDER] [--semantic] [--constants-only]

CORPORA holds `tuning/`; no test set is read. The logarithm of the score is linear in the constants,
so they are fitted to a smooth form of F@10 by gradient descent. No server is needed.
"""

import argparse
import json
import pickle
import re
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import ranker
from scipy.optimize import minimize
from scipy.special import expit

from gowdb.evaluation.measures import hits, measures
from gowdb.evaluation.stems import stemmer
from gowdb.graphs.document import DocumentGraph, build
from gowdb.graphs.edges import weighted_degrees
from gowdb.parsing import constituency, models, semantic
from gowdb.parsing.cleaning import clean
from gowdb.parsing.pipeline import load
from gowdb.recipe import Recipe
from gowdb.text.model import Sentence

Labelled = list[tuple[list[Sentence], list[str]]]
Sets = dict[str, pd.DataFrame]

TOP = 10
CORPUS = 500
"""Documents that share an IDF."""
IMPORTANCE = {"abstracts": 1.0, "papers": 1.0, "news": 0.1}
"""The news set's keys are a crowd's 50 words an article, which is less like what users want."""
SHARPNESS = 4.0
"""The fit sees scores raised to this power, which changes no ranking."""
SHRINKAGE = 0.01
"""The penalty on a constant's square."""
NARROW = ("lone word; share of longer phrases", "similarity")
"""Features whose inputs have a third of the others' range, so their constants may be larger."""

SHIPPED = ranker.shipped_constants()
CHOSEN = {
    name: SHIPPED[name]
    for name in ("documents", "opens with a general adjective", "overlaps a stronger phrase")
}
"""Set, not fitted: gold standards mind common words, near-duplicates and rare terms too little."""
TRIED = {
    "proximity degree of its words": "proximity",
    "dependency degree of its words": "dependency",
    "constituency degree of its words": "constituency",
    "share as a subject": "subject",
    "share as an object": "object",
    "in the first sentence": "opening",
}
"""Features that the ranker does without, each with its column in `tried_evidence`."""


def read(corpora: Path, name: str) -> list[dict[str, Any]]:
    """A tuning set. Half the papers lose their capitals and front matter, as extracted text can."""

    def rows(file: str) -> list[dict[str, Any]]:
        with (corpora / "tuning" / f"{file}.jsonl").open(encoding="utf-8") as lines:
            return list(map(json.loads, lines))

    if name == "abstracts":
        return rows("inspec_train") + rows("inspec_validation")
    if name == "news":
        return rows("kpcrowd_train")[::3]
    papers = rows("semeval2010_train")
    for paper in papers[::2]:
        paper["text"] = re.split(r"(?i)\babstract\b", paper["text"], maxsplit=1)[-1].lower()
    return papers


def parse(corpora: Path, name: str) -> Labelled:
    rows = read(corpora, name)
    texts = [clean(row["text"], in_cell=True)[0] for row in rows]
    parsed = load(models.locate("en", None)).parse(texts)
    for sentences in parsed:
        for sentence in sentences:
            sentence.spans = constituency.convert(sentence)
    return [(sentences, row["keyphrases"]) for sentences, row in zip(parsed, rows, strict=True)]


def cached(path: Path, make: Callable[[], Any]) -> Any:
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def tried_evidence(graph: DocumentGraph) -> dict[str, Any]:
    """The columns that TRIED names, which the ranker does not store."""
    phrases, places, size = graph.phrases, graph.occurrences, len(graph.words["lemma"])
    columns: dict[str, Any] = {"opening": np.less(phrases["first"], graph.sentences["size"][0])}
    for kind, edges in graph.edges.items():
        degree = np.log1p(weighted_degrees(edges, size)).tolist()
        columns[kind] = [sum(degree[i] for i in words) / len(words) for words in phrases["words"]]
    last = np.add(places["token"], places["length"]) - 1
    roles = np.array(graph.tokens["relation"])[last]
    for role, labels in {"subject": ["nsubj", "nsubjpass"], "object": ["dobj"]}.items():
        columns[role] = np.bincount(places["phrase"], np.isin(roles, labels)) / phrases["count"]
    return columns


def table(documents: Labelled, with_encoder: bool) -> pd.DataFrame:
    """A row for each phrase of each document."""
    stem, frames = stemmer("english"), []
    for number, (sentences, keys) in enumerate(documents):
        graph = build(sentences, Recipe())
        columns = graph.phrases | tried_evidence(graph)
        if with_encoder:
            columns["similarity"] = semantic.similarities(sentences, graph.phrases)
        gold, stems = set(map(stem, keys)), list(map(stem, columns["text"]))
        columns |= {"stem": stems, "right": [s in gold for s in stems], "gold": len(gold)}
        frames.append(pd.DataFrame(columns | {"document": number, "corpus": number // CORPUS}))
    rows = pd.concat(frames, ignore_index=True)
    rows["n"] = rows["corpus"].map(Counter(i // CORPUS for i in range(len(documents))))
    rows["df"] = rows.groupby(["corpus", "lemma"])["document"].transform("size")
    tried = {name: rows[column].astype(float) for name, column in TRIED.items()}
    kept = rows[["document", "lemma", "stem", "right", "gold"]]
    return pd.concat([kept.assign(**tried), ranker.features(rows)], axis=1)


def scores(rows: pd.DataFrame, constants: dict[str, float]) -> Any:
    return rows[list(constants)].to_numpy() @ np.array(list(constants.values()))


def f_at_top(rows: pd.DataFrame, constants: dict[str, float]) -> float:
    ranked = rows.assign(score=scores(rows, constants).round(9))
    ranked = ranked.sort_values(["score", "lemma"], ascending=[False, True])
    best = ranked.groupby("document").head(2 * TOP).groupby("document")
    stems, right = best["stem"].agg(list), best["right"].agg(list)
    marks = [
        hits(({s} for s in each), {s for s, ok in zip(each, oks, strict=True) if ok}, TOP)
        for each, oks in zip(stems, right, strict=True)
    ]
    return float(100 * measures(marks, best["gold"].first().tolist(), TOP).f[:, -1].mean())


def smooth_f(rows: pd.DataFrame, names: list[str], fixed: dict[str, float]) -> Callable[..., Any]:
    """F@10 and its gradient, where a phrase is in the top by degrees that sum to ten."""
    x, offset = rows[names].to_numpy(), scores(rows, fixed)
    _, starts, sizes = np.unique(rows["document"], return_index=True, return_counts=True)
    worth = (2 * rows["right"] / (TOP + rows["gold"]) / len(starts)).to_numpy()
    room, cut = np.minimum(TOP, 0.9 * sizes), np.zeros(len(starts))
    total = partial(np.add.reduceat, indices=starts)

    def at(constants: Any) -> Any:
        score = SHARPNESS * (x @ constants + offset)
        score -= (total(score) / sizes).repeat(sizes)
        for _ in range(50):  # Newton's method, for the score at which each document is cut
            inside = expit(score - cut.repeat(sizes))
            slope, excess = inside * (1 - inside) + 1e-12, total(inside) - room
            if abs(excess).max() < 1e-4:
                break
            cut[:] += np.clip(excess / total(slope), -1.5, 1.5)
        displaced = (total(slope * worth) / total(slope)).repeat(sizes)
        return np.r_[worth @ inside, SHARPNESS * (slope * (worth - displaced)) @ x]

    return at


def fit(sets: Sets, names: list[str], fixed: dict[str, float]) -> dict[str, float]:
    """The constant of each named feature that is not fixed, with the fixed ones."""
    free = [name for name in names if name not in fixed]
    objectives = {name: smooth_f(rows, free, fixed) for name, rows in sets.items()}
    penalty = SHRINKAGE / np.where(np.isin(free, NARROW), 3, 1) ** 2

    def loss(constants: Any) -> tuple[float, Any]:
        gain = sum(IMPORTANCE[name] * at(constants) for name, at in objectives.items())
        return penalty / 2 @ constants**2 - gain[0], penalty * constants - gain[1:]

    best = minimize(loss, np.zeros(len(free)), jac=True, method="L-BFGS-B", tol=1e-6)
    return dict(zip(free, best.x, strict=True)) | fixed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--cache", type=Path, help="keeps the parses and tables between runs")
    parser.add_argument("--semantic", action="store_true", help="also fit the encoder's factor")
    parser.add_argument("--constants-only", action="store_true", help="fit no variants")
    arguments = parser.parse_args()
    sets = {}
    with tempfile.TemporaryDirectory() as scratch:
        cache = arguments.cache or Path(scratch)
        cache.mkdir(parents=True, exist_ok=True)
        for name in IMPORTANCE:
            documents = cached(cache / f"{name}.pkl", partial(parse, arguments.corpora, name))
            file = cache / f"{name}-{'semantic' if arguments.semantic else 'phrases'}.pkl"
            sets[name] = cached(file, partial(table, documents, arguments.semantic))

    def row(label: str, constants: dict[str, float]) -> None:
        figures = (f"{f_at_top(rows, constants):.1f}" for rows in sets.values())
        print("|", " | ".join([label, *figures]), "|", flush=True)

    names = [name for name in ranker.FEATURES if name != "similarity"]
    full = fit(sets, names, CHOSEN)
    meaning = fit(sets, ["similarity"], full) if arguments.semantic else {}
    print("| Factor | Constant | Fitted | Shipped |\n|---|---|---|---|")
    for name, constant in (full | meaning).items():
        both = np.array([constant, SHIPPED[name]])
        kind, (fitted, shipped) = (
            ("exponent", both) if ranker.is_power(name) else ("base", np.exp(both))
        )
        print(f"| {name} | {kind} | {fitted:.2f} | {shipped:.2f} |")
    print("\n| F@10 |", " | ".join(sets), "|\n|---" + "|---" * len(sets) + "|")
    row("as shipped", {name: SHIPPED[name] for name in names})
    row("as fitted", full)
    if arguments.constants_only:
        return
    for name in sets:
        others = {other: rows for other, rows in sets.items() if other != name}
        row(f"fitted without the {name}", fit(others, names, CHOSEN))
    for name in names:
        rest = [other for other in names if other != name]
        row(f"without: {name}", fit(sets, rest, {k: v for k, v in CHOSEN.items() if k != name}))
    for name in TRIED:
        row(f"with: {name}", fit(sets, [*names, name], CHOSEN))
    if meaning:
        row("with: similarity (`--semantic`)", meaning)


if __name__ == "__main__":
    main()
