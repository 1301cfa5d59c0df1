"""Split a row of any table into its text, its id and its other fields."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from gowdb.metadata.cells import as_text, is_blank
from gowdb.readers.entry import Aside, BadRow, Entry, Found, MissingColumn, Unreadable

Row = Mapping[str, object] | str | None | Unreadable
"""Cells by column, or a bare text, or the reason why the row cannot be read."""

_LISTED = 40


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which column names are compared: case and spacing do not count."""
    return " ".join(name.replace("_", " ").casefold().split())


@dataclass(frozen=True, slots=True)
class Columns:
    """Where a table keeps its texts and its ids."""

    text: tuple[str, ...] = ("text",)
    ids: tuple[str, ...] = ("id",)
    """The names that the id column may have, the best first."""
    needs_id: bool = False

    def fit(self, names: Iterable[str]) -> bool:
        return not self._lacking(names)

    def missing(self, names: Iterable[str]) -> MissingColumn:
        """The error for a table that has only these columns."""
        names = list(names)
        listed = ", ".join(repr(name[:60]) for name in names[:_LISTED]) or "none"
        more = ", ..." if len(names) > _LISTED else ""
        lacking = self._lacking(names) or "with texts"
        return MissingColumn(f"it has no column {lacking}. Its columns are: {listed}{more}")

    def _lacking(self, names: Iterable[str]) -> str:
        folded = set(map(fold, names))
        for name in self.text:
            if fold(name) not in folded:
                return f"{name!r}; name the one that holds the text with --text-field"
        if self.needs_id and folded.isdisjoint(map(fold, self.ids)):
            return f"{' or '.join(map(repr, self.ids))}; name the one with ids with --id-field"
        return ""

    def entries(self, rows: Iterable[Row | Aside]) -> Iterator[Found]:
        """Number and split rows. Raises MissingColumn after the last, if none had a column."""
        seen: dict[str, None] = {}
        fits = False
        for number, row in enumerate(rows, 1):
            if isinstance(row, Aside):
                yield row
            elif isinstance(row, Unreadable):
                yield BadRow(number, row)
            elif row is None or isinstance(row, str):
                yield Entry(row or "", row=number)
            else:
                if not fits and not row.keys() <= seen.keys():
                    seen.update(dict.fromkeys(row))
                    fits = self.fit(seen)
                yield self._split(row, number)
        if seen and not fits:
            raise self.missing(seen)

    def _split(self, row: Mapping[str, object], number: int) -> Entry:
        folded = {fold(name): name for name in reversed(list(row))}

        def find(names: Iterable[str]) -> list[str]:
            return [n if n in row else folded[fold(n)] for n in names if fold(n) in folded]

        texts, ids = find(self.text), find(self.ids)[:1]
        parts = [
            as_text(part)
            for cell in map(row.get, texts)
            for part in (cell if isinstance(cell, list) else [cell])
            if not is_blank(part)
        ]
        fields = {name: _shallow(cell) for name, cell in row.items() if name not in texts + ids}
        return Entry(
            "\n\n".join(parts), as_text(row[ids[0]]).strip() if ids else "", number, fields
        )


def _shallow(cell: object) -> object:
    """Keep as JSON text whatever is nested inside a list."""
    if not isinstance(cell, list):
        return cell
    return [as_text(item) if isinstance(item, list | dict) else item for item in cell]


def as_row(value: object) -> Row:
    """Make a row of a JSON value or Python object. `{"a": {"b": 1}}` gets the column `a.b`."""
    if isinstance(value, Mapping):
        try:
            return dict(_flattened(value, ""))
        except RecursionError:
            return Unreadable("it is nested too deeply")
    if isinstance(value, str | Unreadable):
        return value
    if is_blank(value):
        return None
    return Unreadable(f"it is a value of type {type(value).__name__}, not a text or a record")


def _flattened(value: Mapping[object, object], prefix: str) -> Iterator[tuple[str, object]]:
    for key, cell in value.items():
        name = prefix + str(key).strip()
        if isinstance(cell, Mapping):
            yield from _flattened(cell, name + ".")
        elif isinstance(cell, bytes):
            yield name, cell.decode(errors="backslashreplace")
        elif isinstance(cell, list):
            yield name or "column", [item for item in cell if not is_blank(item)]
        else:
            yield name or "column", cell
