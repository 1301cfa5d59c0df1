"""Tell paths from texts, and make rows of what is already in memory."""

import difflib
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from gowdb.errors import UsageError
from gowdb.readers.files import suffix_of
from gowdb.readers.formats import FORMATS
from gowdb.readers.rows import Row, as_row

Inputs = str | os.PathLike[str] | Iterable[Any]

_LONGEST_PATH = 1024
_ROOTED = re.compile(r"(~|\.\.?|[A-Za-z]:)?[/\\]\w")
_HINT = "Give paths as pathlib.Path, or texts as iter(texts)."


def paths_in(inputs: Inputs) -> list[Path] | None:
    """The paths that `inputs` names, or None if it holds texts or rows."""
    if isinstance(inputs, str | os.PathLike):
        return [_existing(inputs, "To load one text, give iter([text]).")]
    if isinstance(inputs, bytes | Mapping | set | frozenset) or not isinstance(inputs, Iterable):
        kind = type(inputs).__name__
        raise UsageError(f"Cannot read a {kind}. Give paths, texts, rows or a DataFrame.")
    if not isinstance(inputs, list | tuple):
        return None
    if all(_is_path(item) or _may_be_path(item) for item in inputs):
        return [_existing(item, _HINT) for item in inputs]
    for item in filter(_is_path, inputs):
        raise UsageError(f"The list holds texts, but {str(item)!r} looks like a path. {_HINT}")
    return None


def _existing(name: str | os.PathLike[str], hint: str) -> Path:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises on ~unknown
    if name and (str(path) == "-" or os.path.exists(path)):  # noqa: PTH110 - nor does this raise
        return path
    shown = str(name)[:200]
    raise UsageError(
        f"There is no file or folder {shown!r}. {hint * isinstance(name, str)}".strip()
    )


def _is_short_line(item: object) -> bool:
    return isinstance(item, str) and 0 < len(item) <= _LONGEST_PATH and item.isprintable()


def _is_path(item: Any) -> bool:
    if not _is_short_line(item):
        return isinstance(item, os.PathLike)
    if " " in item or "://" in item:
        return False
    return suffix_of(item) in (*FORMATS, ".zip", ".gz") and item.rfind(".") > 0


def _may_be_path(item: Any) -> bool:
    """Whether a string is a single word, is shaped like a path, or is near to an existing one."""
    if not _is_short_line(item):
        return False
    if (" " not in item and item.isascii()) or _ROOTED.match(item):
        return True
    if suffix_of(item) in (*FORMATS, ".zip", ".gz"):
        return True
    first = re.split(r"[/\\]", item)[0]
    return bool(difflib.get_close_matches(first, os.listdir(), 1, 0.8))  # noqa: PTH208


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
