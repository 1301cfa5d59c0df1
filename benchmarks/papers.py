"""Print the tables of both papers beside gowdb's.

    python benchmarks/papers.py CORPORA [--papers boudin boukhatem] [--figure FILE]

CORPORA holds `boudin2013/`, with `inspec/`, `semeval/`, `deft/` and `references/`, and
`boukhatem2023/`, with `literature/` and `questions/`.
"""

import argparse
from collections import Counter

import harness
import pandas as pd

from gowdb import Database
from gowdb.views import curves

DATASETS = {"Inspec": "en", "SemEval": "en", "DEFT": "fr"}
BOUDIN = {
    "pagerank": (32.2, 8.7, 9.9),
    "degree": (32.2, 9.3, 10.0),
    "local-closeness": (33.3, 3.3, 3.4),
    "closeness": (None, None, None),
    "betweenness": (32.3, 8.2, 9.5),
    "eigenvector": (30.2, 8.7, 8.1),
}
"""F at 10 as the paper gives it. PageRank, its TextRank, is first: the t-test is against it."""
CURVE_END = 50

COLUMNS = {
    "TF-IDF": ("tfidf", None, 4),
    "BM25": ("bm25", None, 4),
    "1-proximity": ("twidf", "proximity", 1),
    "4-proximity": ("twidf", "proximity", 4),
    "constituency": ("twidf", "constituency", 4),
    "dependency": ("twidf", "dependency", 4),
}
"""The method, graph and window behind each column of Boukhatem et al."""
BOUKHATEM = {
    "literature": ("GROUNDTRUTH-3kw.lst", 3, (11, 11, 8, 10, 2, 6)),
    "questions": ("GROUNDTRUTH.lst", 5, (276, 276, 281, None, 282, 281)),
}
"""The gold file, the words scored, and the paper's totals."""


def boudin(db: Database, arguments: argparse.Namespace) -> None:
    folder = arguments.corpora / "boudin2013"
    table, panels = pd.DataFrame({"method": list(BOUDIN)}), {}
    for i, (title, language) in enumerate(DATASETS.items()):
        if title not in arguments.datasets:
            continue
        name = title.lower()
        corpus = harness.load(
            db,
            f"{arguments.prefix}-boudin-{name}",
            folder / name,
            preset="boudin2013",
            language=language,
        )
        gold = folder / "references" / f"{name}.ref"
        panels[title] = corpus.evaluate(gold, method=list(BOUDIN), top=CURVE_END, curve=True)
        ours = panels[title].query("k == 10").reset_index()
        table[f"{title}: paper"] = [cells[i] for cells in BOUDIN.values()]
        table[f"{title}: gowdb"] = 100 * ours["f"]
        harness.show(title, harness.percentages(ours))
    harness.show("Boudin (2013): F at 10", table)
    if arguments.figure:
        curves.figure(panels).save(arguments.figure)


def boukhatem(db: Database, arguments: argparse.Namespace) -> None:
    for name, (gold, top, published) in BOUKHATEM.items():
        folder = arguments.corpora / "boukhatem2023" / name
        corpora = {
            window: harness.load(
                db,
                f"{arguments.prefix}-{name}-{arguments.constituency}-{window}",
                folder,
                preset="boukhatem2023",
                window=window,
                constituency=arguments.constituency,
            )
            for window in (1, 4)
        }
        totals, breakdowns = [["the paper", *published]], []
        for match in ("exact", "lemma", "stem"):
            scored = {
                column: corpora[window].evaluate(
                    folder / gold,
                    method=method,
                    graph=graph,
                    top=top,
                    match=match,
                    per_document=True,
                )
                for column, (method, graph, window) in COLUMNS.items()
            }
            most = top if name == "literature" else 1
            totals.append([match, *(t["found"].clip(upper=most).sum() for t in scored.values())])
            breakdowns.append(breakdown(scored).assign(match=match))
        counted = "gold words found" if name == "literature" else "documents with a hit"
        harness.show(
            f"Boukhatem et al. (2023), {name}: {counted} in the top {top}",
            pd.DataFrame(totals, columns=["match", *COLUMNS], dtype=object),
        )
        harness.show(
            "By the number of gold words; 7@2 is 7 documents in which 2 were found",
            pd.concat(breakdowns)[["match", "gold", "documents", *COLUMNS]],
        )


def breakdown(scored: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """For each size of gold, how many documents had one word found, how many two, and so on."""
    rows: dict[int, dict[str, object]] = {}
    for column, table in scored.items():
        for size, found in table.groupby("gold")["found"]:
            counts = sorted(Counter(found[found > 0]).items())
            row = rows.setdefault(size, {"gold": size, "documents": len(found)})
            row[column] = " ".join(f"{documents}@{hits}" for hits, documents in counts)
    return pd.DataFrame(rows.values())


def main() -> None:
    papers = {"boudin": boudin, "boukhatem": boukhatem}
    parser = harness.parser(__doc__)
    parser.add_argument("--papers", nargs="+", choices=list(papers), default=list(papers))
    parser.add_argument("--datasets", nargs="+", choices=list(DATASETS), default=list(DATASETS))
    parser.add_argument("--figure", help="draw Boudin's precision-recall curves to this file")
    parser.add_argument("--constituency", choices=["converted", "benepar"], default="converted")
    arguments = parser.parse_args()
    if arguments.figure:
        curves.check(arguments.figure)
    with harness.database(arguments.home) as db:
        for name in arguments.papers:
            papers[name](db, arguments)


if __name__ == "__main__":
    main()
