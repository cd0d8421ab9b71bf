"""Nurse rosters, in the format of Curtois and Qu."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from benchmarks.jobs.linear import Linear, job
from benchmarks.processes import shared


@dataclass
class Nurse:
    most_shifts: dict[str, int]
    most_minutes: int
    least_minutes: int
    longest_run: int
    shortest_run: int
    shortest_rest: int
    most_weekends: int
    days_off: list[int]


def _sections(name: str) -> dict[str, list[list[str]]]:
    sections: dict[str, list[list[str]]] = {}
    for line in shared(f"optimisation/{name}.txt").read_text().splitlines():
        if line.startswith("SECTION_"):
            rows = sections[line.removeprefix("SECTION_")] = []
        elif line and not line.startswith("#"):
            rows.append(line.split(","))
    return sections


def _nurses(sections: dict[str, list[list[str]]]) -> dict[str, Nurse]:
    days_off = {name: list(map(int, days)) for name, *days in sections["DAYS_OFF"]}
    nurses = {}
    for name, shifts, *limits in sections["STAFF"]:
        most = {shift: int(count) for shift, count in (s.split("=") for s in shifts.split("|"))}
        nurses[name] = Nurse(most, *map(int, limits), days_off.get(name, []))
    return nurses


def _runs(nurse: Nurse, works: list[Any]) -> Iterator[Any]:
    """The limits on days in a row, at work and at rest."""
    days = len(works)
    for day in range(days - nurse.longest_run):
        yield sum(works[day : day + nurse.longest_run + 1]) <= nurse.longest_run
    for length in range(1, max(nurse.shortest_run, nurse.shortest_rest)):
        for day in range(days - length - 1):
            ends, inside = works[day] + works[day + length + 1], works[day + 1 : day + length + 1]
            if length < nurse.shortest_run:
                yield sum(inside) - ends <= length - 1
            if length < nurse.shortest_rest:
                yield ends - sum(inside) <= 1


def roster(name: str, m: Linear) -> None:
    sections = _sections(name)
    days = range(int(sections["HORIZON"][0][0]))
    minutes = {shift: int(length) for shift, length, _ in sections["SHIFTS"]}
    nurses = _nurses(sections)
    x = {(n, day, shift): m.boolean() for n in nurses for day in days for shift in minutes}
    for n, nurse in nurses.items():
        works = [sum(x[n, day, shift] for shift in minutes) for day in days]
        for day in days:
            m.add(works[day] <= int(day not in nurse.days_off))
        for shift, _, barred in sections["SHIFTS"]:
            m.add(sum(x[n, day, shift] for day in days) <= nurse.most_shifts[shift])
            for later in filter(None, barred.split("|")):
                for day in days[1:]:
                    m.add(x[n, day - 1, shift] + x[n, day, later] <= 1)
        worked = sum(minutes[shift] * x[n, day, shift] for day in days for shift in minutes)
        m.add(worked >= nurse.least_minutes)
        m.add(worked <= nurse.most_minutes)
        for limit in _runs(nurse, works):
            m.add(limit)
        weekends = [m.boolean() for _ in days[5::7]]
        for weekend, saturday in zip(weekends, days[5::7], strict=True):
            m.add(works[saturday] <= weekend)
            m.add(works[saturday + 1] <= weekend)
        m.add(sum(weekends) <= nurse.most_weekends)

    costs = [int(w) * (1 - x[n, int(day), s]) for n, day, s, w in sections["SHIFT_ON_REQUESTS"]]
    costs += [int(w) * x[n, int(day), s] for n, day, s, w in sections["SHIFT_OFF_REQUESTS"]]
    for day, shift, wanted, if_under, if_over in sections["COVER"]:
        under, over = m.integer(0, int(wanted)), m.integer(0, len(nurses))
        m.add(sum(x[n, int(day), shift] for n in nurses) + under - over == int(wanted))
        costs += int(if_under) * under, int(if_over) * over
    m.minimize(sum(costs))


JOBS = [job(f"roster, Instance{n}", roster, f"Instance{n}") for n in (1, 2, 7)]
