"""Numbers as people and spreadsheets write them."""

import math
import re
from typing import NamedTuple

from gowdb.metadata.cells import INT64

_GAPS = " '’\u00a0\u202f"
_UNIT = re.compile(r"(?:[A-Z]{1,2})?\$|[€£¥₹₩₽₺₪%]|USD|EUR|GBP|CHF|JPY|CAD|AUD")
_ACCOUNTING = re.compile(r"\(\s*([\d.,]+)\s*\)|([\d.,]+)-")
_CODE = re.compile(r"0\d+|\+\d{7,}|\d{19,}|\d+(?:\.\d\d?){2,}|\d\d?(?:,\d\d?){2,}")


class Number(NamedTuple):
    value: int | float
    unit: str
    """A currency or a percent sign, if it was written with one."""


class Notation:
    """One way of writing the decimal mark and the thousands."""

    def __init__(self, decimal: str, thousands: str) -> None:
        grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}{_GAPS}]\d{{3}})+"
        fraction = rf"[{decimal}]\d+"
        self._shape = re.compile(
            rf"[-−+]?(?:\d+|{grouped}|(?={fraction}))({fraction}(?:[eE]\d+)?)?([eE][-+]\d+)?",
            re.ASCII,
        )
        dropped = dict.fromkeys(thousands + _GAPS, "")
        self._plain = str.maketrans({decimal: ".", "−": "-"} | dropped)

    def read(self, text: str) -> Number:
        """Raises ValueError for anything but one number."""
        unit = _UNIT.search(text)
        if unit:
            text = text[: unit.start()].strip() + text[unit.end() :].strip()
        if negative := _ACCOUNTING.fullmatch(text):
            text = "-" + (negative[1] or negative[2])
        match = self._shape.fullmatch(text)
        if not match:
            raise ValueError(text)
        plain = text.translate(self._plain)
        value = float(plain) if any(match.groups()) else int(plain)
        if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
            value = int(value)
        if not (value in INT64 if isinstance(value, int) else math.isfinite(value)):
            raise ValueError(text)
        return Number(value, unit[0] if unit else "")


NOTATIONS = {"point": Notation(".", ","), "comma": Notation(",", ".")}


def is_code(text: str) -> bool:
    """Whether these figures cannot be a quantity: 007, a telephone number, 3.10.1 or 1,2,5."""
    if not _CODE.fullmatch(text):
        return False
    return not (text.isdigit() and text[0] != "0" and len(text) < 20 and int(text) in INT64)
