"""What every part of `Corpus` builds on."""

import os
from collections.abc import Callable

from gowdb.analysis.scope import Many, Scope
from gowdb.store.catalog import check_name, require_not_source
from gowdb.store.connection import Connection


class CorpusBase:
    """A corpus's name, and the way to its server."""

    def __init__(self, connect: Callable[[], Connection], name: str) -> None:
        check_name(name)
        self._connect = connect
        self.name = name

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}>"

    def check_output(self, *paths: str | os.PathLike[str]) -> None:
        """Raise if saving to one of these paths would overwrite the source of some corpus.

        `export` and `report` do this themselves. A figure's `save` does not.
        """
        for path in paths:
            require_not_source(self._connect(), path)

    def _corpus(self) -> Scope:
        """The corpus with no documents chosen yet."""
        return Scope.of(self._connect(), self.name)

    def _select(self, doc: Many = None, where: Many = None) -> Scope:
        return self._corpus().select(doc, where)
