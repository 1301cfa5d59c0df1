"""Tables on standard output, and notices on standard error."""

import csv
import json
import math
import sys
from collections.abc import Iterable, Iterator
from datetime import date, time
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from gowdb.views.escaping import spreadsheet_text, visible

if TYPE_CHECKING:
    from pandas import DataFrame

FORMATS = ("table", "csv", "tsv", "json", "jsonl")
_ONLY_FOR_PROGRAMS = "lemma"
"""A column that a table leaves out when it also has the word or phrase as it is written."""
_RIGHT_ALIGNED = "left"
"""A concordance's left context, which ends at the match."""
_WIDEST_PADDED = 70


def notify(message: str) -> None:
    click.echo(visible(message), err=True)


def write(tables: Iterable["DataFrame"], format_: str, *, all_columns: bool = False) -> None:
    """Print the pieces of one table. Every format but `table` prints each piece as it comes."""
    pieces = iter(tables)
    first = next(pieces)
    columns = [str(name) for name in first.columns]
    rows = chain.from_iterable(map(_rows, chain([first], pieces)))
    if hasattr(sys.stdout, "reconfigure"):
        utf8 = {} if format_ == "table" else {"encoding": "utf-8", "newline": ""}
        sys.stdout.reconfigure(errors="backslashreplace", **utf8)
    if format_ == "table":
        hide = not all_columns and {"word", "phrase", "term"} & set(columns)
        shown = [i for i, name in enumerate(columns) if not (hide and name == _ONLY_FOR_PROGRAMS)]
        sys.stdout.writelines(_table(columns, list(rows), shown))
    elif format_ in ("csv", "tsv"):
        delimiter = "," if format_ == "csv" else "\t"
        writer = csv.writer(sys.stdout, delimiter=delimiter, lineterminator="\n")
        writer.writerows(map(_spreadsheet_cell, row) for row in chain([columns], rows))
    else:
        lines = (visible(_json(dict(zip(columns, row, strict=True)))) for row in rows)
        if format_ == "jsonl":
            sys.stdout.writelines(f"{line}\n" for line in lines)
        else:
            sys.stdout.write("[")
            for i, line in enumerate(lines):
                sys.stdout.write(f",\n{line}" if i else f"\n{line}")
            sys.stdout.write("\n]\n")
    sys.stdout.flush()


def write_document(table: "DataFrame") -> None:
    """Print the table of `show`: a document's metadata, then its sentences under their numbers."""
    first, *_ = rows = list(_rows(table))
    about = [
        (name, _text(value))
        for name, value in zip(table.columns, first, strict=True)
        if name not in ("sentence", "text") and value is not None
    ]
    widest = max(len(name) for name, _ in about) + 1
    lines = [f"{name + ':':<{widest}} {' '.join(value.split())}" for name, value in about]
    digits = len(str(len(rows) - 1))
    lines += ["", *(f"{number:>{digits}}  {text}" for _, number, text, *_ in rows)]
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.stdout.writelines(f"{visible(line)}\n" for line in lines)
    sys.stdout.flush()


def _rows(table: "DataFrame") -> Iterator[list[Any]]:
    yield from table.astype(object).where(table.notna(), None).to_numpy().tolist()


def _json(value: Any) -> str:
    return json.dumps(_finite(value), ensure_ascii=False, default=_plain)


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _plain(value: Any) -> Any:
    if isinstance(value, date | time):
        return value.isoformat()
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _text(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    if isinstance(value, list | dict):
        return _json(value)
    return "" if value is None else str(_plain(value))


def _spreadsheet_cell(value: Any) -> Any:
    return value if isinstance(value, int | float) else spreadsheet_text(_text(value))


def _table(columns: list[str], rows: list[list[Any]], shown: list[int]) -> Iterator[str]:
    laid_out = [_column(columns[i], [row[i] for row in rows]) for i in shown]
    return ("  ".join(line).rstrip() + "\n" for line in zip(*laid_out, strict=True))


def _column(name: str, values: list[Any]) -> list[str]:
    """A column's heading and cells, padded to one width."""
    places = _decimal_places([value for value in values if isinstance(value, float)])
    texts = [name, *(f"{v:.{places}f}" if isinstance(v, float) else _text(v) for v in values)]
    cells = [visible(text).replace("\n", " ").replace("\t", " ") for text in texts]
    widths = [len(cell) if cell.isascii() else _width(cell) for cell in cells]
    if name == _RIGHT_ALIGNED or any(isinstance(value, int | float) for value in values):
        widest = max(widths)
        return [" " * (widest - width) + cell for cell, width in zip(cells, widths, strict=True)]
    widest = min(max(widths), _WIDEST_PADDED)
    return [cell + " " * (widest - width) for cell, width in zip(cells, widths, strict=True)]


def _width(text: str) -> int:
    from wcwidth import wcswidth  # slow to import, and most tables are plain ASCII

    return int(wcswidth(text))


def _decimal_places(numbers: list[float]) -> int:
    """Enough to show four digits of a column's largest number."""
    largest = max((abs(number) for number in numbers if math.isfinite(number)), default=0)
    return min(max(3 - math.floor(math.log10(largest)), 1), 9) if largest else 1
