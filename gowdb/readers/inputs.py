"""Tell paths from texts, and make rows of what is already in memory."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Set
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from gowdb.errors import UsageError
from gowdb.readers.files import suffix_of
from gowdb.readers.formats import FORMATS
from gowdb.readers.rows import Row, as_row

Inputs = str | os.PathLike[str] | Iterable[Any]

_ROOTED = re.compile(r"(~|\.\.?|[A-Za-z]:|\\)?[/\\]\w")
_SENTENCE = re.compile(r"\n|\w[.!?。！？]$")
_FILE_NAME = re.compile(r"(?!.*://)\S+\.\w+")
_HINT = "Give paths as pathlib.Path, or texts as iter(texts)."


def paths_in(inputs: Inputs) -> list[Path] | None:
    """The paths that `inputs` names, or None if it holds texts or rows.

    A list holds paths unless an item is plainly not one. What is on disk has no say in this.
    """
    if isinstance(inputs, str | os.PathLike):
        return [_existing(inputs, "To load one text, give iter([text]).")]
    if isinstance(inputs, bytes | bytearray | Mapping | Set) or not isinstance(inputs, Iterable):
        kind = type(inputs).__name__
        raise UsageError(f"Cannot read a {kind}. Give paths, texts, rows or a DataFrame.")
    if not isinstance(inputs, list | tuple):
        return None
    if all(_is_path(item) or _may_be_path(item) for item in inputs):
        return [_existing(item, _HINT) for item in inputs]
    for item in inputs:
        if isinstance(item, os.PathLike) or (_is_path(item) and _FILE_NAME.fullmatch(item)):
            raise UsageError(f"The list holds texts, but {str(item)!r} looks like a path. {_HINT}")
    return None


def _existing(name: str | os.PathLike[str], hint: str) -> Path:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises on ~unknown
    if name and (str(path) == "-" or os.path.exists(path)):  # noqa: PTH110 - nor does this raise
        return path
    advice = f" {hint}" if isinstance(name, str) else ""
    raise UsageError(f"There is no file or folder {str(name)[:200]!r}.{advice}")


def _is_path(item: object) -> bool:
    """Whether it is a Path, or one line that starts like a path or has a known extension."""
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    is_shaped = _ROOTED.match(item) or suffix_of(item) in (*FORMATS, ".zip", ".gz")
    return bool(is_shaped) and "\n" not in item


def _may_be_path(item: object) -> bool:
    """Whether it is a string that is no sentence, and has a slash or at most two words."""
    if not isinstance(item, str) or _SENTENCE.search(item):
        return False
    return "/" in item or "\\" in item or 0 < len(item.split()) <= 2


def could_be_paths(inputs: Inputs) -> bool:
    """Whether a list of texts has none that is a sentence, and so could be names of folders."""
    items = inputs if isinstance(inputs, list | tuple) else [None]
    return all(isinstance(i, str) and len(i) < 60 and not _SENTENCE.search(i) for i in items)


def rows_in(inputs: Any) -> Iterator[Row]:
    """The rows of a DataFrame, or of any iterable of texts or mappings."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(inputs, pandas.DataFrame):
        if inputs.columns.has_duplicates:
            raise UsageError("The DataFrame has two columns of one name. Rename one of them.")
        named = [name for name in inputs.index.names if name and name not in inputs.columns]
        frame = inputs.reset_index(named) if named else inputs
        rows = frame.itertuples(index=False, name=None)
        inputs = (dict(zip(frame.columns, row, strict=True)) for row in rows)
    for item in inputs:
        if isinstance(item, os.PathLike):
            raise UsageError("Give several paths as a list, such as sorted(folder.glob('*.txt')).")
        yield as_row(_plain(item, pandas))


def _plain(value: Any, pandas: Any) -> object:
    """Turn the values of NumPy and pandas into Python's own."""
    if isinstance(value, str):
        return str(value)
    if pandas and (value is pandas.NA or value is pandas.NaT):
        return None
    if isinstance(value, Mapping):
        return {key: _plain(cell, pandas) for key, cell in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, pandas) for item in value]
    if isinstance(value, set | frozenset):
        return sorted((_plain(item, pandas) for item in value), key=str)
    if isinstance(value, datetime):
        return datetime.fromisoformat(value.isoformat())
    if isinstance(value, Decimal):
        return float(value)
    if type(value).__name__ == "datetime64":
        return value.astype("datetime64[us]").item()
    if hasattr(value, "tolist"):
        return _plain(value.tolist(), pandas)
    return value if value is None or isinstance(value, int | float | bytes) else str(value)
