"""What the cells of one field could be: the evidence from which its type is chosen."""

import re
from collections import Counter
from dataclasses import dataclass, field

from gowdb.metadata import dates, names, numbers
from gowdb.metadata.cells import Cell, Code, Continental, as_text
from gowdb.metadata.dates import Period
from gowdb.metadata.numbers import Number
from gowdb.metadata.types import FieldType, Parsed, is_placeholder, list_items, read, storage_of

_EXAMPLES = 4
_QUOTED = 60
"""Characters of a stray cell that a notice shows."""
_DIGIT = re.compile(r"\d")
_DECIMAL = re.compile(r"-?(\d+)([.,])(\d+)")
_MOST_CHOICES = 20
_DATE_NAMES = {"date", "datum", "datetime", "timestamp", "time", "epoch", "utc", "created"}
_DATE_NAMES |= {"updated", "modified", "published", "posted", "at"}
_COUNTED_DATES: dict[str, list[tuple[float, float]]] = {
    "epoch": [(1e8, 4.2e9), (1e11, 4.2e12)],
    "excel": [(20_000, 60_000)],
    "%Y%m%d": [(15_000_101, 21_001_231)],
}
"""The numbers that are taken for dates in a column whose name speaks of one."""
_VERSION_NAMES = {"version", "ver", "release", "build"}


@dataclass
class Candidate:
    """One way of reading a field, with a tally of the cells that fit it."""

    kind: str
    notation: str
    ranges: list[tuple[float, float]] = field(default_factory=list)
    """If any, a number must lie within one to be a date."""
    fitting: int = 0
    strays: dict[str, None] = field(default_factory=dict)
    """The first few distinct cells that do not fit."""
    storages: set[str] = field(default_factory=set)
    units: set[str] = field(default_factory=set)
    unique_cell: str = ""
    """A cell that no other notation of this kind can read."""
    new_unique_cell: str = ""
    """Such a cell among those that the load brings."""

    def read(self, cell: str | float) -> Parsed | None:
        number = read(cell, "number", "point") if self.ranges else None
        if isinstance(number, Number) and not any(a <= number.value <= b for a, b in self.ranges):
            return None
        return read(cell, self.kind, self.notation)

    def count(self, parsed: Parsed | None, text: str) -> None:
        if parsed is None:
            if len(self.strays) < _EXAMPLES:
                self.strays[text[:_QUOTED]] = None
            return
        self.fitting += 1
        self.storages.add(storage_of(parsed))
        if isinstance(parsed, Number) and parsed.unit:
            self.units.add(parsed.unit)


class FieldProfile:
    """Show it every cell that the corpus will have in a field, with `add`."""

    def __init__(self, name: str, known: FieldType | None) -> None:
        """`known` is the type that the user chose or the corpus has, if any."""
        self.name = name
        self.shown_name = names.shown(name)
        self.known = known
        self.cells = 0
        """Excluding placeholders such as n/a."""
        self.has_lists = False
        self.item_types: set[type] = set()
        self.ambiguous: dict[str, str] = {}
        """By kind, a cell to which two notations give different values.

        Under `plain` is one such as 1.234, which is a decimal unless other cells suggest otherwise.
        """
        self.code = ""
        """A cell whose figures cannot be a quantity."""
        self.short_year = ""
        """A date whose century was assumed."""
        self._words = set(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))
        self._decimals = _Decimals()
        self._has_integers = False
        self._boolean = Candidate("boolean", "")
        self.candidates = self._candidates()
        """The most particular first."""

    def _candidates(self) -> list[Candidate]:
        found = []
        if self._words & _DATE_NAMES and "id" not in self._words:
            for notation, ranges in _COUNTED_DATES.items():
                if notation == "epoch" or "date" in self._words:
                    found.append(Candidate("date", notation, ranges))
        found += [Candidate("number", notation) for notation in numbers.NOTATIONS]
        found += [self._boolean, *(Candidate("date", o) for o in dates.ORDERS)]
        known = self.known
        if known and known.kind == "date" and known.notation not in ("", *dates.ORDERS):
            found = [candidate for candidate in found if candidate.notation != known.notation]
            ranges = [] if known.chosen else _COUNTED_DATES[known.notation]
            found.insert(0, Candidate("date", known.notation, ranges))
        return found

    def add(self, cell: Cell, *, new: bool) -> None:
        split = bool(self.known and self.known.chosen and self.known.kind == "list")
        self.item_types.update(map(type, list_items(cell, split=split)))
        self.has_lists |= isinstance(cell, list)
        if is_placeholder(cell):
            return
        self.cells += 1
        text = as_text(cell)
        has_digit = bool(_DIGIT.search(text))
        if not has_digit and text[:_QUOTED] in self._boolean.strays:
            return  # it has been tried, and fits no candidate
        readers: dict[str, list[tuple[Candidate, Parsed]]] = {"number": [], "date": []}
        for candidate in self.candidates:
            possible = not has_digit if candidate.kind == "boolean" else has_digit
            parsed = candidate.read(cell) if possible and not isinstance(cell, list) else None
            candidate.count(parsed, text)
            if parsed is not None and has_digit:
                readers[candidate.kind].append((candidate, parsed))
        if has_digit and isinstance(cell, str):
            for kind, found in readers.items():
                self._compare(kind, cell, found, new)
            self._check_figures(cell)

    def _compare(
        self, kind: str, cell: str, found: list[tuple[Candidate, Parsed]], new: bool
    ) -> None:
        """Record a cell that only one notation of a kind can read, or that two read differently."""
        if len(found) == 1:
            [(candidate, _)] = found
            candidate.unique_cell = candidate.unique_cell or cell
            candidate.new_unique_cell = candidate.new_unique_cell or (cell if new else "")
        elif len({parsed for _, parsed in found}) > 1:
            if kind == "number" and "," not in cell and not isinstance(cell, Continental):
                self.ambiguous.setdefault("plain", cell)  # 1.234 has a decimal point by default
            else:
                self.ambiguous.setdefault(kind, cell)
        if kind == "date" and found and _has_short_year(cell, found[0][1]):
            self.short_year = self.short_year or cell

    def _check_figures(self, cell: str) -> None:
        if not self.code and (isinstance(cell, Code) or numbers.is_code(cell)):
            self.code = cell
        self._has_integers |= cell.isdigit() and cell != "0"
        if decimal := _DECIMAL.fullmatch(cell):
            self._decimals.add(decimal, continental=isinstance(cell, Continental))

    def needs_decimal_comma(self) -> bool:
        """Whether most of its cells are numbers, some of which only a decimal comma explains."""
        return (
            any(
                c.notation == "comma" and c.unique_cell and 2 * c.fitting > self.cells
                for c in self.candidates
            )
            and not self.false_decimal()
        )

    def mark_point_ambiguous(self, *, beside_commas: bool) -> None:
        """Stop taking 1.500 for a decimal beside whole numbers, or in a table of decimal commas."""
        cell = self.ambiguous.get("plain", "")
        if cell and (beside_commas or (cell.endswith("0") and self._has_integers)):
            self.ambiguous.setdefault("number", cell)

    def false_decimal(self) -> str:
        """A cell which shows that what look like decimals are versions or lists of choices."""
        if self._words & _VERSION_NAMES:
            return self._decimals.example
        return self._decimals.padded_unevenly() or self._decimals.choices()


def _has_short_year(cell: str, parsed: Parsed) -> bool:
    is_count = re.fullmatch(r"\d+(\.\d+)?", cell)
    return isinstance(parsed, Period) and not is_count and str(parsed.start.year) not in cell


class _Decimals:
    """How the cells of the form 3.10 or 1,3 are written."""

    def __init__(self) -> None:
        self.example = ""
        self._lengths: set[int] = set()
        self._padded = ""
        self._shapes: Counter[str] = Counter()

    def add(self, decimal: re.Match[str], *, continental: bool) -> None:
        integer, mark, fraction = decimal.groups()
        self.example = self.example or decimal[0]
        if len(fraction) == 2 and fraction[0] != "0" and fraction[1] == "0":
            self._padded = self._padded or decimal[0]
        rising = len(integer + fraction) <= 4 and int(integer) < int(fraction) <= _MOST_CHOICES
        choice = mark == "," and rising and not continental and "0" not in (integer, fraction[0])
        self._shapes["choice" if choice else "other"] += 1
        self._lengths.add(len(fraction))

    def padded_unevenly(self) -> str:
        """A program pads all of a column's decimals or none, so 3.10 beside 3.9 is no decimal."""
        return self._padded if self._lengths == {1, 2} else ""

    def choices(self) -> str:
        """Small numbers in rising order, as 1,3 and 2,5 are, may be the boxes that were ticked."""
        return self.example if set(self._shapes) == {"choice"} else ""
