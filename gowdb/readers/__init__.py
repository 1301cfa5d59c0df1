"""Files, folders, tables and texts, read once as records."""

from gowdb.readers.inputs import Inputs, paths_in
from gowdb.readers.records import read, read_metadata

__all__ = ["Inputs", "paths_in", "read", "read_metadata"]
