"""The time of a hand, as a site prints it."""

import re
from datetime import datetime

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})"
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d?):(?P<second>\d\d?)(?!\d| [AP]M)"
# There is no form like 03/04/2026, whose order depends on the owner's country.
_FORMS = [
    re.compile(form)
    for form in (
        rf"(?P<year>\d{{4}})[/-](?P<month>\d\d?)[/-](?P<day>\d\d?)(?: - |[ T]){_CLOCK}",
        rf"\*\*\* (?P<day>\d\d) (?P<month>\d\d) (?P<year>\d{{4}}) {_CLOCK}",  # 888
        rf"{_MONTH}[a-z]* (?P<day>\d\d?),? {_CLOCK} \S+ (?P<year>\d{{4}})",  # partypoker
        rf"(?P<day>\d\d?)-{_MONTH}-(?P<year>\d{{4}}) {_CLOCK}",  # iPoker
    )
]


def time_in(text: str) -> datetime | None:
    """The first time in the text, with no time zone. None if there is none that can be read."""
    found = next(filter(None, (form.search(text) for form in _FORMS)), None)
    if found is None:
        return None
    month = _MONTHS.index(found["month"]) + 1 if found["month"] in _MONTHS else int(found["month"])
    year, day, hour, minute, second = map(
        int, found.group("year", "day", "hour", "minute", "second")
    )
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None
