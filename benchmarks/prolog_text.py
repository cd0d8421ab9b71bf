"""Prolog's text input and output, which are written in Python, beside SWI-Prolog's."""

import tempfile
from pathlib import Path

from benchmarks.harness import Bench
from benchmarks.prolog import race_program

LINES = 30_000

_WRITING = """
rounds({lines}).
run(N, N) :- open('{file}', write, S), forall(between(1, N, I), ({goal})), close(S).
"""
_READING = """
rounds(1).
run(_, Count) :- open('{file}', read, S), items(S, 0, Count), close(S).
items(S, N, Count) :-
    {goal}(S, X), ( X == end_of_file -> Count = N ; M is N + 1, items(S, M, Count) ).
"""
_WRITERS = {
    "writeq": "writeq(S, f(I, abc, [1, 2, 3])), write(S, '.'), nl(S)",
    "format": 'format(S, "~w is ~a~n", [I, abc])',
}


def run(bench: Bench) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        written, facts = folder / "written.txt", folder / "facts.txt"
        facts.write_text("".join(f"f({i},abc,[1,2,3]).\n" for i in range(LINES)))
        for name, goal in _WRITERS.items():
            text = _WRITING.format(lines=LINES, file=written.as_posix(), goal=goal)
            race_program(bench, name, text, folder, native=False)
        for name in ("get_char", "read", "read_line_to_string"):
            text = _READING.format(file=facts.as_posix(), goal=name)
            race_program(bench, name, text, folder, native=False)
