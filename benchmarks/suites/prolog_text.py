"""Each predicate writes or reads a file of 30,000 short lines. Reading, writing and `format` are
Python, so a program that mostly does text input or output is slower than in SWI-Prolog. To go
through a large file, read it by lines or with `read_file_to_codes/3`.
"""

from benchmarks.harness import Bench
from benchmarks.peers.prolog import race
from benchmarks.results import Group

PEERS = ("SWI-Prolog",)
TEXT = Group("Prolog's text input and output", "swipl")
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
    written, facts = bench.folder / "written.txt", bench.folder / "facts.txt"
    lines = bench.size(LINES, LINES // 10)
    facts.write_text("".join(f"f({i},abc,[1,2,3]).\n" for i in range(lines)))
    for name, goal in _WRITERS.items():
        text = _WRITING.format(lines=LINES, file=written.as_posix(), goal=goal)
        race(bench, f"`{name}`", text, TEXT, seconds=1)
    for name in ("get_char", "read", "read_line_to_string"):
        text = _READING.format(file=facts.as_posix(), goal=name)
        race(bench, f"`{name}`", text, TEXT, seconds=1)
