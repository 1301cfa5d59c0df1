"""Graphs and annotation as files for other programs."""

from collections.abc import Callable
from pathlib import Path
from typing import IO

from gowdb.analysis.scope import Scope
from gowdb.disk.atomic import atomic_write
from gowdb.readers import conllu
from gowdb.store.documents import read_back
from gowdb.text.model import Record

_BATCH = 20_000
"""Distinct words of the documents that are read at a time."""


def deliver(write: Callable[[IO[bytes]], None], target: Path | IO[bytes]) -> None:
    """Write to a stream, or replace a file whole."""
    if isinstance(target, Path):
        with atomic_write(target) as draft, draft.open("wb") as file:
            write(file)
    else:
        write(target)


def write_conllu(scope: Scope, file: IO[bytes]) -> None:
    """The documents' tokens, trees and metadata, as `ingest` reads them."""
    for batch in scope.batches(words=_BATCH):
        for text in _annotation(batch):
            file.write(text.encode())


def _annotation(scope: Scope) -> list[str]:
    def read(_: object) -> list[str]:
        stored = read_back(scope.connection, scope.stored.name, scope.documents)
        return [
            conllu.write(Record(header.id, "", header.origin.source, header.metadata(), sentences))
            for header, _, sentences in stored
        ]

    return scope.steady(read)
