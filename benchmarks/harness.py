"""What every benchmark needs: the folder of corpora, a server of its own, and tables."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

import gowdb
from gowdb import Corpus, Database, server


def parser(description: str | None) -> argparse.ArgumentParser:
    """The arguments that all benchmarks take: `corpora`, `home` and `prefix`."""
    result = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    result.add_argument("corpora", type=_folder, metavar="CORPORA", help="the folder of corpora")
    result.add_argument(
        "--home",
        type=Path,
        help="keep the server and what it has loaded in this folder, for the next run",
    )
    result.add_argument("--prefix", default="benchmark", help="begins the name of each corpus")
    return result


@contextmanager
def server_home(home: Path | None) -> Iterator[Path]:
    """A server's folder. One in `home` is left running; without `home` nothing is left behind."""
    if home:
        yield home
        return
    with tempfile.TemporaryDirectory(prefix="gowdb-benchmark-") as folder:
        try:
            yield Path(folder)
        finally:
            server.stop(Path(folder))


@contextmanager
def database(home: Path | None) -> Iterator[Database]:
    """A private server, in the folder that `server_home` gives."""
    with server_home(home) as folder, gowdb.connect(home=folder) as db:
        yield db


def load(db: Database, name: str, inputs: Any, **options: Any) -> Corpus:
    """Ingest all of the input, or exit. What an earlier run loaded is not parsed again."""
    corpus = db.corpus(name)
    report = corpus.ingest(inputs, **options)
    print(report, file=sys.stderr)
    if report.failures:
        sys.exit(1)
    return corpus


def show(title: str, table: pd.DataFrame, places: int = 1) -> None:
    """Print a table below its title, with so many decimal places."""
    fractions = table.select_dtypes(float).map(f"{{:.{places}f}}".format, na_action="ignore")
    cells = table.assign(**dict(fractions.items()))
    print(f"\n{title}")
    print("(no rows)" if cells.empty else cells.astype(object).fillna("").to_string(index=False))


def percentages(summary: pd.DataFrame) -> pd.DataFrame:
    """A table of `evaluate` at one k, as papers print it."""
    table = 100 * summary[["precision", "recall", "f", "f_low", "f_high"]]
    table.insert(0, "method", summary["method"])
    return table.assign(p_value=summary["p_value"].map("{:.2g}".format, na_action="ignore"))


def _folder(typed: str) -> Path:
    if not Path(typed).is_dir():
        raise argparse.ArgumentTypeError(f"{typed} is not a folder")
    return Path(typed)
