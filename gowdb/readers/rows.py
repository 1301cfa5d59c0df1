"""Split a row of any table into its text, its id and its other fields."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice

from gowdb.messages import option
from gowdb.metadata.cells import as_text, is_blank
from gowdb.readers.entry import BadRow, Entry, FileItem, FileNotice, MissingColumn, Unreadable

Row = Mapping[str, object] | str | None | Unreadable
"""Cells by column, or a bare text, or the reason why the row cannot be read."""

_TITLES = ("title", "article title", "document title", "ti")
_ABSTRACTS = ("abstract", "abstract note", "ab", "selftext")
_BODIES = "abstract body comment content message review text tweet"
"""The last word in the name of a column that usually holds texts."""
_LONG_WORDS = 5
_SAMPLE_ROWS = 100
_LISTED = 40


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """The form in which column names are compared: case and spacing do not count."""
    return " ".join(name.replace("_", " ").casefold().split())


def obvious_text_columns(rows: Iterable[object]) -> tuple[str, ...]:
    """The columns that plainly hold the texts of these rows. None do if there is any doubt."""
    words: dict[str, list[int]] = {}
    for row in rows:
        for name, cell in row.items() if isinstance(row, Mapping) else ():
            lengths = words.setdefault(name, [])
            if isinstance(cell, str) and not is_blank(cell):
                lengths.append(sum(any(map(str.isalpha, w)) for w in cell[:500].split()))
    by_key = {column_key(name): name for name in words}
    if "text" in by_key:
        return ("text",)
    titles = [by_key[key] for key in _TITLES if key in by_key]
    abstracts = [by_key[key] for key in _ABSTRACTS if key in by_key]
    if titles and abstracts:
        return titles[0], abstracts[0]
    mean_words = {name: sum(ns) / len(ns) for name, ns in words.items() if any(ns)}
    long = {name for name, mean in mean_words.items() if mean >= _LONG_WORDS}
    usual = {
        n for n in mean_words if column_key(n).split(" ")[-1].removesuffix("s") in _BODIES.split()
    }
    usual |= mean_words.keys() & abstracts
    likely = (long & usual) or (long | usual)
    return tuple(likely) if len(likely) == 1 else ()


@dataclass(frozen=True, slots=True)
class Columns:
    """Where a table keeps its texts and its ids."""

    text: tuple[str, ...] | None = None
    """None if the user has named no column: it is then `text`, or else the obvious ones."""
    ids: tuple[str, ...] = ("id",)
    """The names that the id column may have, the best first."""
    needs_id: bool = False
    guessed: bool = False

    @property
    def texts(self) -> tuple[str, ...]:
        return ("text",) if self.text is None else self.text

    def with_guessed_text(self, sample: Sequence[object]) -> "Columns":
        """These columns, with the obvious texts of a sample of rows if none are named."""
        if self.text is None and (names := obvious_text_columns(sample)) not in ((), self.texts):
            return replace(self, text=names, guessed=True)
        return self

    def found_in(self, names: Iterable[str]) -> bool:
        """Whether a header has the text columns, and the id column if one is needed."""
        return not self._lacking(names)

    def missing(self, names: Iterable[str]) -> MissingColumn:
        """The error for a table that has only these columns."""
        names = list(names)
        listed = ", ".join(repr(name[:60]) for name in names[:_LISTED]) or "none"
        more = ", ..." if len(names) > _LISTED else ""
        lacking = self._lacking(names) or "with texts"
        return MissingColumn(f"it has no column {lacking}. Its columns are: {listed}{more}")

    def _lacking(self, names: Iterable[str]) -> str:
        by_key = set(map(column_key, names))
        for name in self.texts:
            if column_key(name) not in by_key:
                return f"{name!r}; name the one that holds the text with {option('text_field')}"
        if self.needs_id and by_key.isdisjoint(map(column_key, self.ids)):
            ids = " or ".join(map(repr, self.ids))
            return f"{ids}; name the one with ids with {option('id_field')}"
        return ""

    def entries(self, rows: Iterable[Row | FileNotice]) -> Iterator[FileItem]:
        """Number and split rows. Raises MissingColumn after the last, if none had a column."""
        rows, sample = iter(rows), []
        for row in islice(rows, _SAMPLE_ROWS if self.text is None else 0):
            sample.append(row)
            if isinstance(row, Mapping) and self.found_in(row):
                break
        return self.with_guessed_text(sample)._entries(chain(sample, rows))

    def _entries(self, rows: Iterable[Row | FileNotice]) -> Iterator[FileItem]:
        if self.guessed:
            names = " and ".join(repr(name.lower()) for name in self.texts)
            setting = option("text_field")
            yield FileNotice(f"Took the text from {names}; {setting} chooses other columns")
        seen: dict[str, None] = {}
        has_columns, has_bare_text, number = False, False, 0
        for row in rows:
            if isinstance(row, FileNotice):
                number += row.rows
                yield row
                continue
            number += 1
            if isinstance(row, Unreadable):
                yield BadRow(number, row)
            elif row is None or isinstance(row, str):
                has_bare_text = has_bare_text or bool(row)
                yield Entry(row or "", row=number)
            else:
                if not has_columns and not row.keys() <= seen.keys():
                    seen.update(dict.fromkeys(row))
                    has_columns = self.found_in(seen)
                yield self._split(row, number)
        if not has_columns and (seen or (has_bare_text and self.text not in (None, ("text",)))):
            raise self.missing(seen)

    def _split(self, row: Mapping[str, object], number: int) -> Entry:
        by_key = {column_key(name): name for name in reversed(list(row))}

        def find(names: Iterable[str]) -> list[str]:
            return [
                n if n in row else by_key[column_key(n)] for n in names if column_key(n) in by_key
            ]

        texts, ids = find(self.texts), find(self.ids)[:1]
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


def without_shared_ids(entries: Iterable[FileItem], seen: dict[str, int]) -> Iterator[FileItem]:
    """Drop an id that an earlier, different text has, as when each sheet is numbered from 1."""
    for entry in entries:
        if (
            isinstance(entry, Entry)
            and entry.id
            and seen.setdefault(entry.id, hash(entry.text)) != hash(entry.text)
        ):
            entry.id = ""
            yield FileNotice("A text whose id an earlier one has is known by its number instead")
        yield entry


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
