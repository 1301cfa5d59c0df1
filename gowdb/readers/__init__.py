"""Files, folders, tables and texts, read as records: an id, a text and typed metadata."""

import codecs
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from gowdb.errors import UsageError
from gowdb.model import Record, Skipped
from gowdb.readers.inputs import Inputs
from gowdb.readers.reading import Reading
from gowdb.readers.rows import Columns

__all__ = ["Inputs", "read"]


def read(
    inputs: Inputs,
    *,
    text_fields: Sequence[str] = (),
    id_field: str | None = None,
    metadata: str | os.PathLike[str] | None = None,
    encoding: str | None = None,
) -> Iterator[Record | Skipped]:
    """Read a path (`-` is standard input), a list of paths, a DataFrame, or texts or rows.

    Tables are read twice: once in this call, to check their columns and choose a type for each,
    and once as the result is consumed. What is wrong with the request is raised here, as
    GowdbError. What is wrong with one file or row is yielded in its place, as Skipped.
    """
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise UsageError(f"{encoding!r} is not an encoding. Try utf-8 or cp1252.") from None
    texts = (text_fields,) if isinstance(text_fields, str) else tuple(text_fields)
    columns = Columns(texts or ("text",), (id_field or "id",), needs_id=bool(id_field))
    reading = Reading(columns, encoding and codecs.lookup(encoding).name)
    return reading.start(inputs, None if metadata is None else Path(metadata))
