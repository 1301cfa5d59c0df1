"""The texts, the clock and the rows that the parts share."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import harness

from gowdb import Corpus, Database

GOWDB = [str(Path(sys.executable).with_name("gowdb"))]
Text = dict[str, Any]


@dataclass
class Row:
    """A figure and its baseline, in one `unit`."""

    what: str
    ours: float
    baseline: float | None = None
    at_least: float | None = None
    """Times as fast as the baseline."""
    at_most: float | None = None
    """Times the baseline or, without one, the figure itself."""
    unit: str = "s"

    def cells(self) -> dict[str, Any]:
        ratio, target = None, ""
        if self.baseline and self.at_least:
            ratio = self.baseline / self.ours
            target = f"{self.at_least:g}x as fast: {'met' if ratio >= self.at_least else 'MISSED'}"
        elif self.baseline:
            ratio = self.ours / self.baseline
        if self.at_most:
            met = (ratio or self.ours) <= self.at_most
            target = f"at most {self.at_most:g}: {'met' if met else 'MISSED'}"
        figures = {"gowdb": self.ours, "baseline": self.baseline, "unit": self.unit}
        return {"what": self.what} | figures | {"ratio": ratio, "target": target}


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median time on the wall clock."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


@dataclass
class Bench:
    db: Database
    corpora: Path
    scratch: Path
    prefix: str
    quick: bool

    def texts(self, *names: str) -> list[Text]:
        """The records of some JSON Lines files, with ids that differ between files."""
        return [
            {k: v for k, v in row.items() if not isinstance(v, list)} | {"id": f"{i}-{row['id']}"}
            for i, name in enumerate(names)
            for row in map(json.loads, (self.corpora / name).read_text("utf-8").splitlines())
        ]

    @cached_property
    def short(self) -> list[Text]:
        sets = ("inspec_train", "inspec_validation", "kpcrowd_train")
        return self.texts("inspec_test.jsonl", *(f"tuning/{name}.jsonl" for name in sets))

    @cached_property
    def long(self) -> list[Text]:
        return self.texts("sotu.jsonl")

    def file(self, name: str, texts: Iterable[Text]) -> Path:
        path = self.scratch / f"{name}.jsonl"
        path.write_text("".join(json.dumps(text) + "\n" for text in texts))
        return path

    def loaded(self, name: str, texts: Any) -> Corpus:
        """A corpus whose loading is not what is being timed."""
        return harness.load(self.db, f"{self.prefix}-{name}", texts, replace=True)

    def empty(self, name: str) -> Corpus:
        corpus = self.db.corpus(f"{self.prefix}-{name}")
        if corpus.name in self.db.corpora()["corpus"].tolist():
            corpus.remove()
        return corpus

    def command(self, *arguments: object, repeats: int = 1, **keywords: Any) -> float:
        """The time that a whole gowdb command takes."""
        return process(*GOWDB, *arguments, repeats=1 if self.quick else repeats, **keywords)


def process(*arguments: object, repeats: int = 1, **keywords: Any) -> float:
    def run() -> None:
        done = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, **keywords)
        if done.returncode:
            sys.exit(f"{arguments} failed:\n{done.stderr}")

    return seconds(run, repeats)


def pieces(texts: Iterable[Text], words: int) -> list[Text]:
    """Long texts cut at full stops into short ones of at least so many words."""
    cut = []
    for text in texts:
        piece: list[str] = []
        for word in text["text"].split():
            piece.append(word)
            if len(piece) >= words and word.endswith("."):
                cut.append(text | {"id": f"{text['id']}-{len(cut)}", "text": " ".join(piece)})
                piece = []
    return cut
