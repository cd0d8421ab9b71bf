"""Time stamps, dates of the proleptic Gregorian calendar, and their text."""

import math
import re
import time
from datetime import date
from typing import NamedTuple

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer
from ariane.prolog.checks import is_var
from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.terms import String, Term, Value, is_term

_DAY = 86400
_EPOCH = date(1970, 1, 1).toordinal()
# The calendar repeats, weekdays included, which takes it beyond Python's years 1 to 9999.
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146097
_ABBREVIATIONS = {
    "c": "%a %b %e %T %Y",
    "+": "%c",
    "D": "%m/%d/%y",
    "x": "%D",
    "F": "%Y-%m-%d",
    "h": "%b",
    "r": "%I:%M:%S %p",
    "R": "%H:%M",
    "T": "%H:%M:%S",
    "X": "%T",
}


class _Zone(NamedTuple):
    offset: int
    """Seconds west of Greenwich."""
    name: Value = "-"
    is_summer: Value = "-"


def _local_zone(stamp: float) -> _Zone:
    try:
        local = time.localtime(stamp)
    except (OverflowError, OSError, ValueError):
        raise errors.representation_error("time") from None
    return _Zone(-local.tm_gmtoff, local.tm_zone, "true" if local.tm_isdst > 0 else "false")


def _seconds(term: Value) -> float:
    if type(term) not in (int, float):
        raise checks.wrong_type("float", term)
    if not abs(term) < 2**63:
        raise errors.representation_error("time")
    return float(term)


def _calendar_day(days: int) -> tuple[int, date]:
    """The year, and a date that is at the same place in the calendar's cycle."""
    cycles, ordinal = divmod(days + _EPOCH - 1, _CYCLE_DAYS)
    like = date.fromordinal(ordinal + 1 + _CYCLE_DAYS)
    return like.year + (cycles - 1) * _CYCLE_YEARS, like


def _stamp_and_zone(moment: Value) -> tuple[float, _Zone]:
    """The fields of a date may be out of range. Without an offset, it is local time."""
    if is_term(moment, "date", 3):
        moment = Term("date", *moment.args, 0, 0, 0, "-", "-", "-")
    if not is_term(moment, "date", 9):
        raise checks.wrong_type("time", moment)
    year, month, day, hour, minute = map(checks.integer, moment.args[:5])
    second, offset, name, is_summer = moment.args[5:]
    cycles, months = divmod(12 * (year - 1) + month - 1, 12 * _CYCLE_YEARS)
    first = date(months // 12 + 1, months % 12 + 1, 1).toordinal() + cycles * _CYCLE_DAYS
    clock = _seconds((first - _EPOCH + day - 1) * _DAY + 3600 * hour + 60 * minute)
    clock += _seconds(second)
    if type(offset) is int:
        zone = _Zone(offset, name, is_summer)
    elif name == "UTC":
        zone = _Zone(0, name)
    else:
        zone = _local_zone(clock + _local_zone(clock).offset)
    return clock + _seconds(zone.offset), zone


@builtin("$date_to_stamp", 3)
def _date_to_stamp(engine: Context, moment: Value, stamp: Value, zone: Value) -> Answer:
    seconds, found = _stamp_and_zone(moment)
    return None, seconds, list(found)


@builtin("$stamp_to_date", 3)
def _stamp_to_date(engine: Context, stamp: Value, moment: Value, where: Value) -> Answer:
    seconds = _seconds(stamp)
    if type(where) is int:
        zone = _Zone(where)
    elif checks.one_of(where, "timezone", "local", "UTC") == "UTC":
        zone = _Zone(0, "UTC")
    else:
        zone = _local_zone(seconds)
    days, clock = divmod(math.floor(seconds) - zone.offset, _DAY)
    year, like = _calendar_day(days)
    hms = clock // 3600, clock // 60 % 60, clock % 60 + seconds % 1
    return None, Term("date", year, like.month, like.day, *hms, *zone), None


@builtin("$time_text", 3)
def _time_text(engine: Context, template: Value, moment: Value, text: Value) -> Answer:
    if type(moment) is Term:
        stamp, zone = _stamp_and_zone(moment)
    else:
        stamp = _seconds(moment)
        zone = _local_zone(stamp)
    return None, None, String(_filled(checks.text(template), stamp, zone))


def _filled(template: str, stamp: float, zone: _Zone) -> str:
    """As strftime(3) in the POSIX locale. Systems differ in the letters that theirs knows."""
    days, clock = divmod(math.floor(stamp) - zone.offset, _DAY)
    year, like = _calendar_day(days)
    hour, dial = clock // 3600, (clock // 3600 - 1) % 12 + 1
    week = like.isocalendar()
    week_year = week.year + year - like.year
    hours_east, minutes_east = divmod(abs(zone.offset) // 60, 60)
    sign = "-" if zone.offset > 0 else "+"
    fields = {
        **{letter: like.strftime(f"%{letter}") for letter in "aAbBdjmUwW"},
        "C": f"{year // 100:02}",
        "e": f"{like.day:2}",
        "g": f"{week_year % 100:02}",
        "G": str(week_year),
        "H": f"{hour:02}",
        "I": f"{dial:02}",
        "k": f"{hour:2}",
        "l": f"{dial:2}",
        "M": f"{clock // 60 % 60:02}",
        "n": "\n",
        "p": "AM" if hour < 12 else "PM",
        "P": "am" if hour < 12 else "pm",
        "s": str(math.floor(stamp)),
        "S": f"{clock % 60:02}",
        "t": "\t",
        "u": str(week.weekday),
        "V": f"{week.week:02}",
        "y": f"{year % 100:02}",
        "Y": str(year),
        "z": f"{sign}{hours_east:02}{minutes_east:02}",
        ":z": f"{sign}{hours_east:02}:{minutes_east:02}",
        "Z": "" if is_var(zone.name) or zone.name == "-" else checks.text(zone.name),
        "%": "%",
    }

    def field(match: re.Match[str]) -> str:
        key = match[1]
        if key.endswith("f"):
            digits = int(key[:-1] or 6)
            return f"{min(round(stamp % 1 * 10**digits), 10**digits - 1):0{digits}}"
        if key in _ABBREVIATIONS:
            return expanded(_ABBREVIATIONS[key])
        if key not in fields:
            raise errors.existence_error("format", match[0])
        return fields[key]

    def expanded(text: str) -> str:
        return re.sub(r"%([0-9]{1,2}f|:z|.?)", field, text)

    return expanded(template)
