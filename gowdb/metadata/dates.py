"""Dates as people and programs write them, read by dateutil.

dateutil makes a date of almost any figures and swaps day and month as it needs to, so it is given
only text that has a year first or a month's name.
"""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

ORDERS = ("dmy", "mdy")
"""The orders of day, month and year that are tried on any column."""
COUNTS = ("epoch", "excel")
"""Dates as numbers: seconds or milliseconds since 1970, and a spreadsheet's days since 1900."""

_YEARS_AHEAD = 5
_FURTHEST_ZONE = timedelta(hours=18)  # Neo4j refuses a larger offset
_MONTHS = [
    "january jan janvier janv januar jänner enero",
    "february feb février févr februar febrero",
    "march mar mars märz mär marzo",
    "april apr avril avr abril",
    "may mai mayo",
    "june jun juin juni junio",
    "july jul juillet juil juli julio",
    "august aug août agosto",
    "september sep sept septembre septiembre",
    "october oct octobre oktober okt octubre",
    "november nov novembre noviembre",
    "december dec décembre déc dezember dez diciembre",
]
_WEEKDAYS = [
    "monday mon lundi montag lunes",
    "tuesday tue tues mardi dienstag martes",
    "wednesday wed mercredi mittwoch miércoles",
    "thursday thu thurs jeudi donnerstag jueves",
    "friday fri vendredi freitag viernes",
    "saturday sat samedi samstag sábado",
    "sunday sun dimanche sonntag domingo",
]
MONTH_NUMBERS = {name: n for n, names in enumerate(_MONTHS, 1) for name in names.split()}
WEEKDAY_NUMBERS = {name: n for n, names in enumerate(_WEEKDAYS, 1) for name in names.split()}

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?")
_YEAR = re.compile(r"1\d{3}|2[01]\d\d")
_MONTH = re.compile(rf"({_YEAR.pattern})[-/](\d\d)|(\d\d?)[-/]({_YEAR.pattern})")
_THREE_FIGURES = re.compile(r"(?<![\d:./-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d.:/])")
_YEAR_FIRST = re.compile(r"(?<!\d)\d{4}([-/.])\d\d?\1\d\d?(?!\d)")
_DOTTED_CLOCK = re.compile(r"(?<=\d{2} )(\d\d?)[.h](\d\d)(?:\.(\d\d))?(?![\d.])")
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b", re.IGNORECASE)
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC)(?=[-+]\d)|\([\w ]+\)$")
_WORDS = re.compile(r"[^\W\d_]+")


class Period(NamedTuple):
    """The first and last moment that a date covers. They are equal if it has a time of day."""

    start: datetime
    end: datetime


class _Names(parser.parserinfo):
    MONTHS = [tuple(names.split()) for names in _MONTHS]  # type: ignore[misc]  # noqa: RUF012
    WEEKDAYS = [tuple(names.split()) for names in _WEEKDAYS]  # type: ignore[misc]  # noqa: RUF012
    JUMP = [*parser.parserinfo.JUMP, "er", "de", "à", "um"]  # noqa: RUF012

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified or year >= 100 else full_year(year)


_PARSER = parser.parser(_Names())


def full_year(two_digits: int) -> int:
    """The latest year with these last digits that is at most a few years ahead."""
    latest = date.today().year + _YEARS_AHEAD
    return latest - (latest - two_digits) % 100


def read(text: str, notation: str) -> Period:
    """Read a date, or raise ValueError.

    `notation` is an order such as `dmy`, one of COUNTS, or a format of `strptime`. A date that has
    its year first or names its month is read whatever the notation, which may then be empty.
    """
    try:
        with suppress(ValueError):
            if notation in COUNTS:
                return _from_count(float(text), notation)
            if "%" in notation:
                return _from_format(text, notation)
        return _from_text(text, notation)
    except ArithmeticError as error:
        raise ValueError(text) from error


def read_in_condition(text: str, notation: str) -> Period:
    """Read a date that the user compares a field with, or raise ValueError.

    It may be as vague as a year or an hour. Its order must be plain whatever the field's own
    `notation` is, but a count or a format of the field is understood too.
    """
    if vague := re.fullmatch(r"\d{4}(-\d\d?)?", text):
        return read(text, "%Y-%m" if vague[1] else "%Y")
    if re.fullmatch(r"\d{4}-\d\d-\d\d[T ]\d\d", text):
        start = datetime.fromisoformat(text)
        return Period(start, start.replace(minute=59, second=59, microsecond=999_999))
    try:
        return read(text, "")
    except ValueError:
        return read(text, "" if notation in (*ORDERS, "ymd") else notation)


def as_given(start: date, end: date) -> str:
    """A date with just the parts that it was given: `2021`, `2020-11` or `2019-03-14`."""
    if start.month != end.month:
        return str(start.year)
    if start.day != end.day:
        return start.isoformat()[:7]
    return start.isoformat()[:10] if start != end else str(start)


def _from_count(number: float, notation: str) -> Period:
    if notation == "epoch":
        seconds = number / 1000 if abs(number) >= 1e11 else number
        return _instant(datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds))
    moment = datetime(1899, 12, 30) + timedelta(seconds=round(number * 86_400))
    return _day(moment) if number.is_integer() else _instant(moment)


def _from_format(text: str, format_: str) -> Period:
    moment = datetime.strptime(text, format_)
    if "%y" in format_:
        moment = moment.replace(year=full_year(moment.year % 100))
    if re.search("%[HI]", format_):
        return _instant(moment)
    if re.search("%[dj]", format_):
        return _day(moment)
    return _month(moment.year, moment.month) if re.search("%[mbB]", format_) else _year(moment.year)


def _from_text(text: str, order: str) -> Period:
    if _ISO.fullmatch(text):
        with suppress(ValueError):  # a clock with AM or PM is left to dateutil
            moment = datetime.fromisoformat(text)
            return _instant(moment) if ":" in text else _day(moment)
    if _YEAR.fullmatch(text):
        return _year(int(text))
    if month := _MONTH.fullmatch(text):
        return _month(int(month[1] or month[4]), int(month[2] or month[3]))
    return _from_unambiguous_text(
        _THREE_FIGURES.sub(lambda match: _year_first(match, order), text, count=1)
    )


@lru_cache(maxsize=50_000)
def _from_unambiguous_text(text: str) -> Period:
    """A date with its year first or its month named. Cached, since every notation tries it."""
    names_month = any(word in MONTH_NUMBERS for word in _WORDS.findall(text.lower()))
    if not (names_month or _YEAR_FIRST.search(text)):
        raise ValueError(text)
    text = _DOTTED_CLOCK.sub(lambda clock: ":".join(clock.groups("00")), text)
    text = _NAMED_OFFSET.sub("", text)  # dateutil reads GMT+1 as an hour behind
    moment = _parsed(text, datetime(1, 1, 1))
    if moment.year < 1000:
        raise ValueError(text)
    # If the day follows the default that dateutil is given, the text has none.
    if moment.day == 1 and _parsed(text, datetime(1, 1, 2)).day != 1:
        return _month(moment.year, moment.month)
    return _instant(moment) if _CLOCK.search(text) else _day(moment)


def _parsed(text: str, default: datetime) -> datetime:
    # A zone's abbreviation means different things on different machines, so only offsets count.
    return _PARSER.parse(text, default=default, tzinfos=lambda _name, offset: offset)


def _year_first(match: re.Match[str], order: str) -> str:
    first, separator, second, third = match.groups()
    if sorted(order) != ["d", "m", "y"]:
        raise ValueError(match[0])
    parts = dict(zip(order, (first, second, third), strict=True))
    if len(third) == 2 and separator == "." and len(first + second) < 4:
        raise ValueError(match[0])  # 1.2.24 is as likely a version or a section
    year = int(parts["y"]) if len(parts["y"]) == 4 else full_year(int(parts["y"]))
    return date(year, int(parts["m"]), int(parts["d"])).isoformat()


def _instant(moment: datetime) -> Period:
    if (offset := moment.utcoffset()) is not None:
        if abs(offset) > _FURTHEST_ZONE or offset % timedelta(minutes=1):
            raise ValueError(moment)
        moment = moment.replace(tzinfo=timezone(offset))
    return Period(moment, moment)


def _day(day: date) -> Period:
    return _days(day, day)


def _month(year: int, month: int) -> Period:
    return _days(date(year, month, 1), date(year, month, monthrange(year, month)[1]))


def _year(year: int) -> Period:
    return _days(date(year, 1, 1), date(year, 12, 31))


def _days(first: date, last: date) -> Period:
    return Period(datetime.combine(first, time.min), datetime.combine(last, time.max))
