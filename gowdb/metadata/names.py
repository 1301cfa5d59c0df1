"""The names under which a Document stores its metadata, beside gowdb's own properties."""

from collections.abc import Container

OWN = ("corpus", "id", "source", "tokens")
_RESERVED = (*OWN, "document")
_PRIVATE = "gowdb_"
_PREFIX = "meta_"
_STRAY, _UNTIL = f"{_PRIVATE}stray_", f"{_PRIVATE}until_"


def stored(column: str, others: Container[str] = ()) -> str:
    """A column named like one of gowdb's own becomes `meta_<name>`, unlike any of `others`."""
    if column not in _RESERVED and not column.startswith(_PRIVATE):
        return column
    name = _PREFIX + column
    while name in others:
        name = _PREFIX + name
    return name


def shown(name: str) -> str:
    """The user's name for a stored field."""
    column = name.removeprefix(_PREFIX)
    return column if stored(column) == name else name


def is_metadata(name: str) -> bool:
    return name not in OWN and not name.startswith(_PRIVATE)


def stray(name: str) -> str:
    """The property that keeps the text of a cell which does not fit its field's type."""
    return _STRAY + name


def until(name: str) -> str:
    """The property that holds the end of a date such as `2021`, whose start is in the field."""
    return _UNTIL + name


def field_of(property_: str) -> str | None:
    """The metadata field that a property belongs to, if any."""
    if property_.startswith((_STRAY, _UNTIL)):
        return property_.removeprefix(_STRAY if property_.startswith(_STRAY) else _UNTIL)
    return property_ if is_metadata(property_) else None
