"""From empty caches to keyphrases: the downloads, the server's first start and a small load."""

import os
from collections.abc import Iterator
from pathlib import Path

from timing.bench import Bench, Row


def run(bench: Bench) -> Iterator[Row]:
    ingest = ("ingest", Path(__file__).parents[2] / "examples" / "repairs", "--corpus", "first")
    if bench.quick:
        yield Row("first ingest", bench.command(*ingest))
        return
    folders = {name: str(bench.scratch / name) for name in ("GOWDB_HOME", "GOWDB_CACHE")}
    environment = os.environ | folders
    try:
        yield Row("first ingest", bench.command(*ingest, env=environment))
        bench.command("server", "stop", env=environment)
        yield Row("keywords, server stopped", bench.command("keywords", env=environment))
    finally:
        bench.command("server", "stop", env=environment)
