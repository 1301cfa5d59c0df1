"""`export`: graphs and annotation as files for other programs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.disk.atomic import atomic_write
from gowdb.errors import GowdbError, UsageError
from gowdb.readers import conllu
from gowdb.store.documents import read_back
from gowdb.text.model import Record
from gowdb.views.exports import network
from gowdb.views.exports.network import GraphSettings
from gowdb.views.files import EXPORTS, format_of

__all__ = ["Export", "GraphSettings"]

_BATCH = 20_000
"""Distinct words of the documents whose annotation is read at a time."""


class Export:
    """What to write, and where."""

    def __init__(
        self,
        target: str | os.PathLike[str] | IO[bytes],
        format_: str | None,
        settings: GraphSettings,
    ) -> None:
        self._target = Path(target) if isinstance(target, str | os.PathLike) else target
        path = self._target if isinstance(self._target, Path) else None
        self._format = format_of(path, format_, EXPORTS)
        self._settings = settings
        self.paths = [path] if path else []
        """The files that it writes. CSV has a second one, for the words."""
        if path and self._format == "csv":
            self.paths.append(path.with_suffix(".nodes.csv"))

    def write(self, reader: Reader, selection: Selection) -> None:
        if not selection.documents:
            raise GowdbError("There is nothing to export: no document was chosen.")
        if self._format == "conllu":
            self._write_annotation(reader, selection)
            return
        from gowdb.views.exports import formats  # imports NetworkX

        built = reader.consistently(lambda: network.build(reader, selection, self._settings))
        with _opened(self._target) as file:
            formats.WRITERS[self._format](built, file)
        for path in self.paths[1:]:
            with _opened(path) as file:
                formats.write_csv(built.words, file)

    def _write_annotation(self, reader: Reader, selection: Selection) -> None:
        """The documents' tokens, trees and metadata, as `ingest` reads them."""
        graph, methods, weight, top, _ = self._settings
        if methods or weight or top or graph != "proximity":
            raise UsageError("CoNLL-U holds tokens and trees: it has no graph, score or top.")
        with _opened(self._target) as file:
            for batch in selection.batches(words=_BATCH):
                file.write(reader.consistently(partial(_annotation, reader, batch)).encode())


@contextmanager
def _opened(target: Path | IO[bytes]) -> Iterator[IO[bytes]]:
    """A stream as it is, or one that replaces a file if the block succeeds."""
    if isinstance(target, Path):
        with atomic_write(target) as draft, draft.open("wb") as file:
            yield file
    else:
        yield target


def _annotation(reader: Reader, selection: Selection) -> str:
    stored = read_back(reader.connection, reader.corpus.name, selection.documents)
    return "".join(
        conllu.write(Record(header.id, "", header.origin.source, header.metadata(), sentences))
        for header, _, sentences in stored
    )
