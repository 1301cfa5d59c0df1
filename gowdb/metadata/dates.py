"""Read complete dates, in figures or with the month's English or French name.

Both readers raise ValueError for anything else. They differ only on dates such as 01/02/2024.
"""

import re
from contextlib import suppress
from datetime import datetime, timedelta

_MONTH_NAMES = [
    "january february march april may june july august september october november december",
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "janv févr mars avr mai juin juil août sept oct nov déc",
]
_MONTHS = {name: n for names in _MONTH_NAMES for n, name in enumerate(names.split(), 1)}
_FURTHEST_ZONE = 18 * 3600  # Neo4j refuses a larger offset
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?")
_PART = r"(\d{1,4}|[^\W\d_]{3,9})(?:st|nd|rd|th|er)?"
_DATE = re.compile(
    rf"(?:[a-z]{{3,9}}, )?{_PART}([-/.,\s]{{1,2}}){_PART}[-/.,\s]{{1,2}}(\d{{1,4}})"
    r"(?:,? (\d\d?):(\d\d)(?::(\d\d))? ?([ap]m)?)?"
)


def day_first(text: str) -> datetime:
    return _read(text, day_leads=True)


def month_first(text: str) -> datetime:
    return _read(text, day_leads=False)


def _read(text: str, *, day_leads: bool) -> datetime:
    if _ISO.fullmatch(text):
        with suppress(ValueError):  # a clock with AM or PM is read below
            moment = datetime.fromisoformat(text.replace(" UTC", "Z"))
            offset = (moment.utcoffset() or timedelta()).total_seconds()
            if abs(offset) <= _FURTHEST_ZONE and offset % 60 == 0:
                return moment
    match = _DATE.fullmatch(text.lower())
    if not match:
        raise ValueError(text)
    first, separator, second, third, hour, minute, seconds, half = match.groups("")
    if first.isdigit() and len(first) == 4:
        year, month, day = first, second, third
    elif second in _MONTHS or (day_leads and first not in _MONTHS):
        day, month, year = first, second, third
    else:
        month, day, year = first, second, third
    # With a short year, 1.2.24 is as likely a version or a section as a date.
    if len(year) == 2 and (separator == "/" or month in _MONTHS or len(day + month) == 4):
        year = str(datetime.strptime(year, "%y").year)
    if len(year) != 4:
        raise ValueError(text)
    hours = int(hour or 0)
    if half:
        hours = hours % 12 + (12 if half == "pm" else 0)
    number = _MONTHS.get(month) or int(month)
    return datetime(int(year), number, int(day), hours, int(minute or 0), int(seconds or 0))
