"""`gowdb ingest`, and ranking again, beside pytextrank."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from gowdb.parsing import models
from timing.bench import Bench, Row, process

AGAIN = [
    "keyphrases",
    *(f"keywords --method {m}" for m in ("degree", "pagerank", "tfidf", "bm25", "twidf")),
]


def run(bench: Bench) -> Iterator[Row]:
    sets = {"short": bench.short}
    if not bench.quick:
        sets["long"] = bench.long[2::4]
        warm_up = bench.empty("warm-up")
        warm_up.ingest(bench.long[1::12] + bench.short[::8])
        for arguments in AGAIN:
            bench.command(*arguments.split(), "--corpus", warm_up.name)
    peer = (
        sys.executable,
        Path(__file__).with_name("run_pytextrank.py"),
        models.locate("en", None),
    )
    for name, texts in sets.items():
        path, corpus = bench.file(name, texts), bench.empty(name)
        ours = bench.command("ingest", path, "--corpus", corpus.name)
        tokens = corpus.documents()["tokens"].sum()
        alone = process(*peer, path, 1)
        yield Row(f"ingest {len(texts):,} {name} documents, {tokens:,} tokens", ours, alone, 2)
        yield Row(
            "  beside a pytextrank for each core", ours, process(*peer, path, os.cpu_count()), 1
        )
        for arguments in AGAIN[:1] if bench.quick else AGAIN:
            again = bench.command(*arguments.split(), "--corpus", corpus.name)
            yield Row(f"  {arguments}", again, alone, 10)
