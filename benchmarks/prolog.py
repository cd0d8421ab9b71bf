"""Classic Prolog programs beside SWI-Prolog and GNU Prolog's native compiler, and start-up.

Each program defines `rounds/1` and `run/2`. Every system runs it in a process of its own and
reports the CPU time of `run/2`. Set ROUNDS_SCALE to shorten or lengthen them all.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

from benchmarks.harness import Bench, Timed, Unavailable

PROGRAMS = Path(__file__).parent / "programs"
CLASSICS = ("nrev", "tak", "queens", "zebra", "derivation", "quicksort", "sieve", "recursion")
ARIANE = (sys.executable, "-m", "ariane", "prolog")

DRIVER = """
main :-
    rounds(Usual), Rounds is max(1, truncate(Usual * {scale})),
    statistics(runtime, [Start, _]), run(Rounds, Answer), !, statistics(runtime, [End, _]),
    Milliseconds is End - Start, write(Milliseconds), nl, write(Answer), nl.
"""
_LOOP = """
count(0, Sum, Sum) :- !.
count(N, Sum0, Sum) :- Step = step(N, Sum0), next(Step, Sum1), M is N - 1, count(M, Sum1, Sum).
next(step(N, Sum0), Sum) :- Sum is (Sum0 + N) mod 1000003.
rounds(100000000).
run(Rounds, Sum) :- count(Rounds, 0, Sum).
"""
# GNU Prolog's stacks do not grow. In kilobytes.
_GNU_STACKS = {"GLOBALSZ": "500000", "LOCALSZ": "500000", "TRAILSZ": "100000"}


def output(*command: str | Path) -> str:
    if not shutil.which(command[0]):
        raise Unavailable(f"{command[0]} is not installed")
    environment = {**os.environ, **_GNU_STACKS}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    ran = subprocess.run(command, capture_output=True, text=True, check=True, env=environment)
    return ran.stdout


def self_timed(*command: str | Path) -> Timed:
    milliseconds, answer = output(*command).split()
    return Timed(answer, max(int(milliseconds), 1) / 1000)


def whole_process(*command: str | Path) -> Timed:
    """Its CPU time, which other work on the machine disturbs less than the clock."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    answer = output(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Timed(answer, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


@cache
def compiled(program: Path) -> Path:
    source = program.with_suffix(".gnu.pl")
    source.write_text(program.read_text() + ":- initialization((main, halt)).\n")
    output("gplc", "--no-top-level", "-o", program.with_suffix(""), source)
    return program.with_suffix("")


def race_program(bench: Bench, name: str, text: str, folder: Path, *, native: bool = True):
    program = folder / f"{name.replace(' ', '_')}.pl"
    program.write_text(text + DRIVER.format(scale=float(os.environ.get("ROUNDS_SCALE", 1))))
    options = ("-q", "-g", "main", "-t", "halt", program)
    peers = {"swipl": partial(self_timed, "swipl", *options)}
    if native:
        peers["gplc"] = lambda: self_timed(compiled(program))
    return bench.race(name, partial(self_timed, *ARIANE, *options), peers)


def race_process(bench: Bench, name: str, goal: str, *files: Path, rounds: int = 3) -> None:
    options = ("-q", "-g", goal, "-t", "halt", *files)
    peers = {"swipl": partial(whole_process, "swipl", *options)}
    bench.race(name, partial(whole_process, *ARIANE, *options), peers, rounds)


def run(bench: Bench) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        rows = [
            race_program(bench, f"classic {name}", (PROGRAMS / f"{name}.pl").read_text(), folder)
            for name in CLASSICS
        ]
        for peer in ("swipl", "gplc"):
            bench.summarise("classic programs", rows, peer)
        # GNU Prolog has no garbage collector, and no tables.
        race_program(bench, "long loop", _LOOP, folder, native=False)
        for name in ("tabling", "library"):
            race_program(bench, name, (PROGRAMS / f"{name}.pl").read_text(), folder, native=False)

        race_process(bench, "start-up", "true", rounds=10)
        race_process(bench, "start-up with clpfd", "use_module(library(clpfd))", rounds=10)
        facts = folder / "facts.pl"
        facts.write_text(
            "".join(f"edge(n{i}, n{i * 7919 % 100_000}, {i % 97}).\n" for i in range(100_000))
        )
        race_process(bench, "start-up with 100,000 facts", "edge(n5, X, _), write(X)", facts)
