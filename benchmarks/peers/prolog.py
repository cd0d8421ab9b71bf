"""Runs one Prolog program on ariane, on SWI-Prolog and through GNU Prolog's native compiler.

A program defines `rounds/1` and `run/2`. Every system runs it in a process of its own, and reports
the processor time of `run/2`.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from benchmarks import processes
from benchmarks.harness import Bench, Timed, Work
from benchmarks.processes import execute
from benchmarks.results import Group

PROGRAMS = Path(__file__).parent.parent / "programs"
ARIANE = (*processes.ARIANE, "prolog")

_DRIVER = """
main :-
    rounds(Usual), Rounds is max(1, truncate(Usual * {scale})),
    statistics(runtime, [Start, _]), run(Rounds, Answer), !, statistics(runtime, [End, _]),
    Milliseconds is End - Start, write(Milliseconds), nl, write(Answer), nl.
"""
# GNU Prolog's stacks do not grow. In kilobytes.
_GNU_STACKS = {"GLOBALSZ": "500000", "LOCALSZ": "500000", "TRAILSZ": "100000"}


def race(
    bench: Bench,
    work: str,
    text: str,
    swipl: Group,
    gplc: Group | None = None,
    *,
    heading: str = "",
    gnu_heading: str = "",
    seconds: float = 3,
) -> None:
    text += _DRIVER.format(scale=bench.size(1.0, 0.1))
    program = bench.folder / (re.sub(r"\W", "_", work) + ".pl")
    program.write_text(heading + text)
    options = running("main", program)
    peers = {swipl: swipl_settings(_self_timed, *options)}
    if gplc:
        binary = program.with_suffix("")
        peers[gplc] = lambda: _self_timed(_compiled(gnu_heading + text, binary))
    bench.race(work, partial(_self_timed, *ARIANE, *options), peers, seconds=seconds)


def running(goal: str, *files: Path) -> tuple[object, ...]:
    return ("-q", "-g", goal, "-t", "halt", *files)


def swipl_settings(time: Callable[..., Timed], *options: object) -> dict[str, Work]:
    return {
        "default": partial(time, "swipl", *options),
        "`-O`": partial(time, "swipl", "-O", *options),
    }


def _self_timed(*command: object) -> Timed:
    milliseconds, answer = execute(*command, environment=_GNU_STACKS).out.split()
    return Timed(answer, max(int(milliseconds), 1) / 1000)


@cache
def _compiled(text: str, binary: Path) -> Path:
    source = binary.with_suffix(".gnu.pl")
    source.write_text(text + ":- initialization((main, halt)).\n")
    execute("gplc", "--no-top-level", "-o", binary, source)
    return binary
