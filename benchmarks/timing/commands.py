"""Every command on all the State of the Union addresses, beside the time of `import neo4j`."""

import shlex
import sys
from collections.abc import Iterator

from timing.bench import Bench, Row, process

LINCOLN = "1862_abraham_lincoln_r"
ONE, WHOLE, HEAVY = 1.5, 6, 15
"""The most baselines that a command on one document or term, or on the corpus, should take."""
QUESTIONS = {
    "documents": ONE,
    f"keywords --doc {LINCOLN}": ONE,
    f"keyphrases --doc {LINCOLN}": ONE,
    f"keywords --doc {LINCOLN} --method pagerank": ONE,
    f"explain {LINCOLN} emancipation": ONE,
    f"similar {LINCOLN}": ONE,
    f"compare {LINCOLN} 1863_abraham_lincoln_r": ONE,
    "concordance freedom": ONE,
    "search 'health care'": ONE,
    "trend 'health care' --by decade": ONE,
    "collocates freedom": ONE,
    "sketch freedom --where 'year<1940' --against 'year>=1940'": ONE,
    "keywords": WHOLE,
    "keyphrases": WHOLE,
    "keywords --overall": WHOLE,
    "keyphrases --by decade": WHOLE,
    "contrast --where 'year>=1980' --by party": WHOLE,
    "trend --by decade": WHOLE,
    "contrast --where party=Democratic --edges": HEAVY,
    "themes": HEAVY,
    f"plot graph --doc {LINCOLN} -o graph.png": None,
    f"export --doc {LINCOLN} -o graph.gexf": None,
    "report -o report.html": None,
}


def run(bench: Bench) -> Iterator[Row]:
    corpus = bench.empty("sotu")
    load = ("ingest", bench.corpora / "sotu.jsonl", "--corpus", corpus.name)
    first = bench.command(*load)
    yield Row("ingest again, beside the first load", bench.command(*load, repeats=3), first, 50)
    yield from ask(bench, corpus.name)


def ask(bench: Bench, corpus: str) -> Iterator[Row]:
    def baseline() -> float:
        """Timed beside each command, since a machine's speed drifts."""
        return process(sys.executable, "-c", "import neo4j", repeats=1 if bench.quick else 3)

    first = baseline()
    yield Row("--help", bench.command("--help", repeats=5), first, at_most=0.5)
    for question, most in QUESTIONS.items():
        arguments = (*shlex.split(question), "--corpus", corpus)
        if most and not bench.quick:  # the server plans a statement the first time that it sees it
            bench.command(*arguments)
        ours = bench.command(*arguments, repeats=3 if most else 1, cwd=bench.scratch)
        yield Row(
            question.replace(LINCOLN, "DOC"),
            ours,
            first if bench.quick else baseline(),
            at_most=most,
        )
