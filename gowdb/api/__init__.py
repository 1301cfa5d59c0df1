"""The Python interface, which is also all that the command line calls."""

from gowdb.api.corpus import Corpus
from gowdb.api.database import Database, connect

__all__ = ["Corpus", "Database", "connect"]
