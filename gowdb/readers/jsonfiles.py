"""JSON Lines, and JSON whose outermost array is read an item at a time.

ijson refuses the NaN that Python writes, and a tab or line break inside a string.
"""

import json
import re
from collections.abc import Iterator

from gowdb.readers import limits
from gowdb.readers.decoding import TextFile
from gowdb.readers.entry import TooLarge, Unreadable
from gowdb.readers.rows import Columns, Row, as_row

_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(r"[\s,\x1a]*")
_MULTILINE_JSON = re.compile(r"\s*(\[\s*\{|\{\s*\n)")
"""How JSON opens when it is not a record a line, whatever its file is called."""
_BLOCK = 1 << 20


def line_rows(text: TextFile, columns: Columns) -> Iterator[Row]:
    return rows(text, columns) if _MULTILINE_JSON.match(text.peek(100)) else _line_rows(text)


def _line_rows(text: TextFile) -> Iterator[Row]:
    for number, line in enumerate(text.lines(), 1):
        if line := line.strip().strip("\ufeff\x1a"):
            try:
                yield text.decoding_error(line) or as_row(_DECODER.decode(line))
            except (ValueError, RecursionError) as error:
                yield Unreadable(f"line {number} is not JSON: {getattr(error, 'msg', error)}")


def rows(text: TextFile, columns: Columns) -> Iterator[Row]:
    """Read an array of records, one or more records, or an object that wraps such an array."""
    for value, in_array in _values(text):
        row = as_row(value)
        if not in_array and isinstance(row, dict) and not columns.found_in(row):
            arrays = [list(map(as_row, cell)) for cell in row.values() if isinstance(cell, list)]
            tables = [rows for rows in arrays if any(isinstance(r, dict) for r in rows)]
            wrapped = [
                t for t in tables if any(isinstance(r, dict) and columns.found_in(r) for r in t)
            ]
            if not wrapped and not columns.with_guessed_text([row]).guessed:
                wrapped = tables
            if len(wrapped) == 1:
                yield from wrapped[0]
                continue
        yield row


def _values(text: TextFile) -> Iterator[tuple[object, bool]]:
    """Each outermost value or item of an outermost array, and which of the two it is."""
    buffer, at = "", 0
    lines_before = 0  # those dropped from the buffer, to number a line in an error
    in_array = ended = False
    while True:
        if gap := _GAP.match(buffer, at):
            at = gap.end()
        if buffer.startswith("]" if in_array else "[", at):
            in_array, at = not in_array, at + 1
            continue
        if ended and at == len(buffer):
            if in_array:
                raise Unreadable("its array is never closed: the file has been cut short")
            return
        try:
            value, end = _DECODER.raw_decode(buffer, at)
        except json.JSONDecodeError as error:
            # An error in an open string or the last line may only be the end of the buffer.
            cut = error.msg.startswith("Unterminated") or "\n" not in buffer[error.pos :]
            if ended or not cut:
                line = lines_before + error.lineno
                raise Unreadable(f"line {line} is not JSON: {error.msg}") from None
        else:
            if ended or end < len(buffer):
                yield text.decoding_error(buffer[at:end]) or value, in_array
                at = end
                continue
        if len(buffer) - at > limits.RECORD_CHARACTERS:
            raise TooLarge("a JSON value", limits.RECORD_CHARACTERS, "characters")
        more = text.read(max(_BLOCK, len(buffer) - at))
        lines_before += buffer.count("\n", 0, at)
        buffer, at, ended = buffer[at:] + more, 0, not more
