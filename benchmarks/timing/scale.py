"""Ten million tokens, 100,000 documents and a book, on a server of their own with a 2 GB heap."""

import os
import re
import shlex
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import harness
import psutil

from gowdb import GowdbError, server
from gowdb.analysis.methods import METHODS
from timing.bench import GOWDB, Bench, Row, Text, pieces, seconds

MARKER = {"id": "marker", "text": "The quokka chewed through the old garden hose."}
PATTERNS = [
    "frequencies --ngrams 3",
    "frequencies 'ADJ NOUN'",
    "frequencies 'we must *'",
    "triples",
]


def run(bench: Bench) -> Iterator[Row]:
    if bench.quick:
        yield from measure(bench, Path(os.environ["GOWDB_HOME"]))
        return
    home = bench.scratch / "scale"
    with harness.database(home) as db:
        try:
            yield from measure(replace(bench, db=db), home)
        finally:
            server.stop(home)


def measure(bench: Bench, home: Path) -> Iterator[Row]:
    real = bench.long + bench.short + bench.texts("tuning/semeval2010_train.jsonl")
    steps = 2 if bench.quick else 10
    small = bench.loaded("small", [MARKER, *bench.long[::40]])
    for name, texts, tokens_or_documents in (
        ("long", [respelt(text, copy) for copy in range(3) for text in real], "tokens"),
        ("short", sorted(pieces(real, 8), key=lambda t: len(t["text"]))[:100_000], "documents"),
    ):
        Random(0).shuffle(texts)
        corpus, tenths, peak = bench.empty(name), [], 0
        corpus.ingest([MARKER])
        for tenth in range(steps):
            path = bench.file(f"{name}{tenth}", texts[tenth::steps])
            before = corpus.documents()["tokens"].sum()
            elapsed, memory = watched(["ingest", path, "--corpus", corpus.name], home)
            tenths.append((elapsed, corpus.documents()["tokens"].sum() - before))
            peak = max(peak, memory)
            if tenth == 1:
                early = seconds(partial(corpus.keywords, overall=True), 2)
        sizes = bench.db.corpora().set_index("corpus")
        size = f"{sizes[tokens_or_documents][corpus.name]:,} {tokens_or_documents}"
        yield Row(f"load {size}", sum(elapsed for elapsed, _ in tenths))
        second, last = (1e6 * elapsed / tokens for elapsed, tokens in (tenths[1], tenths[-1]))
        yield Row("  a token, last tenth and second", last, second, at_most=1.25, unit="µs")
        yield Row("  the largest loading process", peak / 2**20, at_most=1024, unit="MB")
        disk = sum(file.stat().st_size for file in (home / "data").rglob("*") if file.is_file())
        nodes = bench.db.query("MATCH (t:Token) RETURN count(t) AS n")["n"][0]
        yield Row(
            "  disk for each Token so far, with logs", disk / nodes, at_most=800, unit="bytes"
        )
        for what, ask in (
            ("keywords of one document", lambda c: c.keywords(doc="marker")),
            ("concordance of a rare word", lambda c: c.concordance("quokka")),
        ):
            large, little = (seconds(partial(ask, c), 21) for c in (corpus, small))
            yield Row(f"  {what}, and on a small corpus", 1e3 * large, 1e3 * little, unit="ms")
        whole = seconds(partial(corpus.keywords, overall=True), 2)
        growth = round(sum(n for _, n in tenths) / sum(n for _, n in tenths[:2]), 1)
        yield Row("  keywords --overall, and after two tenths", whole, early, at_most=growth)
        for question in ("keyphrases", "themes"):
            yield Row(f"  {question}", seconds(getattr(corpus, question)))
        if name == "long":
            for question in PATTERNS[: 1 if bench.quick else None]:
                elapsed, memory = watched([*shlex.split(question), "--corpus", corpus.name], home)
                yield Row(f"  {question}", elapsed)
                yield Row("    its memory", memory / 2**20, at_most=1024, unit="MB")
            largest = corpus
        if bench.quick:
            break
    yield from book(bench)
    yield Row("remove the long documents", seconds(largest.remove))


def book(bench: Bench) -> Iterator[Row]:
    words = " ".join(text["text"] for text in bench.long[::8]).split()[:200_000]
    corpus = bench.empty("book")
    loading = seconds(lambda: corpus.ingest([" ".join(words)]))
    yield Row(f"load a book of {len(words):,} words", loading)
    for method in METHODS:
        started, outcome = time.perf_counter(), ""
        try:
            corpus.keywords(method=method)
        except GowdbError as error:
            if "its limit is" not in str(error):
                raise
            outcome = " (refused)"
        yield Row(f"  {method}{outcome}", time.perf_counter() - started)


def respelt(text: Text, copy: int) -> Text:
    """Later copies respell some long words, so that the vocabulary grows as a real one does."""
    changed = re.sub(r"\b(?=[cp][a-z]{7})", ("", "x", "z")[copy], text["text"])
    return text | {"id": f"{copy}-{len(text['text'])}-{text['id']}", "text": changed}


def watched(arguments: list[str | Path], home: Path) -> tuple[float, int]:
    """The time of a command, and the most memory that one of its processes held."""
    started, peak = time.perf_counter(), 0
    loader = psutil.Popen(
        [*GOWDB, *arguments],
        env=os.environ | {"GOWDB_HOME": str(home)},
        stdout=subprocess.DEVNULL,
    )
    while loader.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, *(p.memory_info().rss for p in [loader, *loader.children()]))
        time.sleep(0.25)
    if loader.returncode:
        raise SystemExit(f"{arguments} failed.")
    return time.perf_counter() - started, peak
