"""From format 1 to format 2: each Document gains its cells and a record of its origin.

The writer adds these to every document before it changes anything that format 1 reads, so an
interrupted migration starts again from the same facts.
"""

import re
from pathlib import PurePath
from typing import Any

from gowdb.metadata import names
from gowdb.metadata.cells import Cell, Cells, Continental, Joined, Typed, as_cell
from gowdb.store.headers import Naming, Origin
from gowdb.text.model import NOT_FILES, Value

_HASHED_ID = re.compile(r"text-[0-9a-f]{16}(-\d+)?")
_POINT_OR_THOUSANDS = re.compile(r"-?\d{1,3}\.\d{3}")
_TABLES = "csv|tsv|tab|xlsx|xlsm|json|jsonl|ndjson|conllu"
_ROW_ID = re.compile(rf"(.+\.(?:{_TABLES})):\d+", re.IGNORECASE)
_FILE_ID = re.compile(r".+\.(txt|text|md|markdown|x?html?|pdf|docx|conllu|pre)", re.IGNORECASE)
_TABLE_SOURCE = re.compile(rf".+\.({_TABLES})(\.gz)?", re.IGNORECASE)


def cells_of(stored: dict[str, Any]) -> Cells:
    """The cells that would have given a format 1 document its metadata."""
    cells = Cells()
    for name, value in stored.items():
        if names.is_metadata(name) and (cell := _cell(name, value)) is not None:
            if name in stored.get("gowdb_joined", ()):
                cells.joined[name] = Joined(cell, "", stored["id"])
            else:
                cells.own[name] = cell
    return cells


def change(stored: dict[str, Any], cells: Cells) -> dict[str, Any]:
    """The row for `store/update.cypher` that gives a document its cells and its origin."""
    added = {"gowdb_cells": cells.to_json(), "gowdb_origin": _origin(stored).to_json()}
    return {"id": stored["id"], "set": added}


def _cell(name: str, value: Value) -> Cell | None:
    """The cell for a stored value.

    Text is read again, since it may be numbers with a stray word or dates of a new spelling.
    But 1.234 was kept as text because it is ambiguous, and a folder's name is never a number.
    """
    if isinstance(value, str) and _POINT_OR_THOUSANDS.fullmatch(value):
        return Continental(value)
    return as_cell(Typed(value) if name == "folder" else value)


def _origin(stored: dict[str, Any]) -> Origin:
    """A document's origin, inferred from its source and the shape of its id."""
    id_, source = stored["id"], stored["source"]
    if source in NOT_FILES:
        naming: Naming = "text" if _HASHED_ID.fullmatch(id_) else "given"
        return Origin(source, source, naming, in_cell=True)
    name = PurePath(source).name.removesuffix(".gz")
    folder = stored.get("folder")
    folder = folder if isinstance(folder, str) and folder in source else ""
    if row := _ROW_ID.fullmatch(id_) or re.fullmatch(rf"({re.escape(name)}):\d+", id_):
        return Origin(source, row[1], "row", in_cell=True, folder=folder)
    is_file = _FILE_ID.fullmatch(id_) and not _TABLE_SOURCE.fullmatch(source)
    if is_file or id_.rpartition("/")[2] == name:
        return Origin(source, id_, "file", in_cell=False, folder=folder)
    return Origin(source, name, "given", in_cell=True, folder=folder)
