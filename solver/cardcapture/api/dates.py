"""The dates of a calendar, from what a caller gives."""

import re
from calendar import monthrange
from datetime import date
from numbers import Integral

from cardcapture.errors import InputError

#: Every day has seeds of its own, and those of so many years still fit a 32-bit generator.
FIRST_DATE, LAST_DATE = date(1900, 1, 1), date(2599, 12, 31)
_PERIOD = re.compile(r"([0-9]{4})(?:-([0-9]{1,2})(?:-([0-9]{1,2}))?)?")
_EXAMPLES = "write a year (2027), a month (2027-03), a day (2027-03-31) or a range (2027-01-01..2027-03-31)"

Period = int | str | date
DatesLike = Period | tuple[Period, Period]


def as_dates(dates: DatesLike) -> list[date]:
    """Every day of a year, a month or a range. A range includes the whole of both its ends."""
    ends = dates.split("..") if isinstance(dates, str) else dates if isinstance(dates, (tuple, list)) else [dates]
    if len(ends) not in (1, 2) or "" in ends:
        raise InputError(f"{dates!r:.40} is not a range of dates: {_EXAMPLES}")
    first, last = _days_of(ends[0])[0], _days_of(ends[-1])[1]
    if last < first:
        raise InputError(f"the range is empty, since its last day, {last}, comes before its first, {first}")
    return [date.fromordinal(number) for number in range(first.toordinal(), last.toordinal() + 1)]


def _days_of(period: object) -> tuple[date, date]:
    """The first and last day of a year, a month or a day."""
    text = period.isoformat()[:10] if isinstance(period, date) else period
    match = _PERIOD.fullmatch(str(text).strip()) if isinstance(text, (str, Integral)) else None
    if not match:
        raise InputError(f"{period!r:.40} is not a date: {_EXAMPLES}")
    year, month, day = (None if part is None else int(part) for part in match.groups())
    if year is None or not FIRST_DATE.year <= year <= LAST_DATE.year:
        raise InputError(f"{match[0]} is out of range: calendars run from {FIRST_DATE.year} to {LAST_DATE.year}")
    if month is None:
        return date(year, 1, 1), date(year, 12, 31)
    if not 1 <= month <= 12:
        raise InputError(f"{match[0]} is not a date: there is no month {month}, and the order is year-month-day")
    length = monthrange(year, month)[1]
    if day is not None and not 1 <= day <= length:
        raise InputError(f"{match[0]} is not a date: that month has days 1 to {length}")
    return date(year, month, day or 1), date(year, month, day or length)
