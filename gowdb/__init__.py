"""A corpus explorer on Neo4j.

corpus = gowdb.connect().corpus("notes")
corpus.ingest("notes/")
corpus.keyphrases(overall=True)
"""

from typing import TYPE_CHECKING, Any

from gowdb.errors import GowdbError, UsageError

if TYPE_CHECKING:
    from gowdb.api import Corpus, Database, connect

__all__ = ["Corpus", "Database", "GowdbError", "UsageError", "connect"]


def __getattr__(name: str) -> Any:
    """Import the driver and pandas only when they are wanted: `gowdb --help` needs neither."""
    if name not in __all__:
        raise AttributeError(f"module 'gowdb' has no attribute {name!r}")
    from gowdb import api

    return getattr(api, name)
