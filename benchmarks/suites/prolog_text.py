"""Each row repeats one operation on short, everyday text, and the streams read or write a file of
30,000 lines. The loop around the operation is part of both times. For consulting, the time is that
of `consult/1` inside the process.
"""

from benchmarks.harness import Bench
from benchmarks.peers.prolog import race
from benchmarks.results import Group

PEERS = ("SWI-Prolog",)
TEXT = Group("Prolog's text input and output", "swipl", goal=0.5)
LINES = 30_000

_REPEATING = """
rounds({rounds}).
run(N, N) :- between(1, N, I), ( step(I) -> fail ; !, fail ).
run(N, N).
step(I) :- I > 0, {goal}.
"""
_WRITING = """
rounds({rounds}).
run(N, N) :- open('{file}', write, S), forall(between(1, N, I), step(S, I)), close(S).
step(S, I) :- I > 0, {goal}.
"""
_READING = """
rounds(1).
run(_, Count) :- open('{file}', read, S), items(S, 0, Count), close(S).
items(S, N, Count) :-
    {goal}, ( X == end_of_file -> Count = N ; M is N + 1, items(S, M, Count) ).
"""
_CONSULTING = """
rounds(1).
run(_, done) :- consult('{file}').
"""

OPERATIONS = {
    "`term_to_atom`, reading": "term_to_atom(_, 'foo(X, [1, 2, 3], \"text\", a + b * X)')",
    "`term_to_atom`, writing": "term_to_atom(foo(I, [1, 2, 3], 'A b', a + b * c), _)",
    "`term_string`": "term_string(f(I, 1.5, [a]), S), term_string(_, S)",
    "`atom_length`": "atom_length(hello_world, _)",
    "`atom_codes`, `atom_chars`": "atom_codes(hello, L), atom_codes(A, L), atom_chars(A, _)",
    "`atom_number`": "atom_number('1234', _), atom_number('-2.5', _), \\+ atom_number(a, _)",
    "`number_codes`": "number_codes(I, L), number_codes(_, L)",
    "`atom_concat`": "atom_concat(item_, I, A), atom_concat(item_, _, A)",
    "`atomic_list_concat`, joining": "atomic_list_concat([a, I, b, c], '-', _)",
    "`atomic_list_concat`, splitting": "atomic_list_concat(_, ',', 'one,two,three,four')",
    "`upcase_atom`": "upcase_atom('Hello, world', _)",
    "`sub_atom`, by position": "sub_atom(hello_world, 3, 4, _, _)",
    "`sub_atom`, searching": "sub_atom(hello_world, _, _, _, wor)",
    "`sub_atom`, each character": "\\+ ( sub_atom(hello, _, 1, _, C), C == x )",
    "`sub_string`": 'sub_string("hello world", 6, _, 0, _)',
    "`string_code`": 'string_code(5, "hello world", _)',
    "`split_string`": 'split_string("one, two, three, four", ",", " ", _)',
    "`char_type`": "char_type(a, alpha), char_type('7', digit(_)), \\+ code_type(0'a, space)",
    "`format` to an atom": 'format(atom(_), "~w-~a", [I, abc])',
    "`with_output_to`": "with_output_to(string(_), write(f(I)))",
    "catching a type error": "catch(atom_length(_, _), error(_, _), true)",
    "catching a syntax error": "catch(term_to_atom(_, 'foo(a b)'), error(_, _), true)",
    "`dcg_translate_rule`": "dcg_translate_rule((a(X) --> [x], b(X), { c }, ( d ; [] )), _)",
}
WRITERS = {
    "`write`": "write(S, f(I, abc, [1, 2, 3])), nl(S)",
    "`writeq`": "writeq(S, f(I, 'A b', [1.5, a - b])), write(S, '.'), nl(S)",
    "`print`": "print(S, f(I, abc, [1, 2, 3])), nl(S)",
    "`write_canonical`": "write_canonical(S, f(I, X, [X, _])), nl(S)",
    "`write_term`": "write_term(S, f(I, 'A b'), [quoted(true), max_depth(10)]), nl(S)",
    "`put_char`": "put_char(S, a), put_char(S, b), nl(S)",
    "`format`": 'format(S, "~w is ~a~n", [I, abc])',
    "`format` with columns": 'format(S, "~w~t~10|~2f~t~10+~D~n", [abc, 2.5, I])',
}
READERS = {
    "`get_char`": "get_char(S, X)",
    "`peek_char` and `get_code`": "peek_char(S, X), get_code(S, _)",
    "`read`": "read(S, X)",
    "`read_term`": "read_term(S, X, [variable_names(_)])",
    "`read_line_to_string`": "read_line_to_string(S, X)",
}
PROGRAMS = {
    "rules": "p{k}({i}, [X|Xs], Y) :- X > {i}, ( q(X, Z) -> Y = Z ; r(Xs, Y) ).\n",
    "grammar rules": "p{k}(t({i}, X)) --> [w{i}], q(X), {{ X > 0 }}.\n",
}


def run(bench: Bench) -> None:
    def enter(work: str, template: str, **fields: object) -> None:
        race(bench, work, template.format(**fields), TEXT, seconds=0.8)

    for work, goal in OPERATIONS.items():
        enter(work, _REPEATING, goal=goal, rounds=100_000)
    written, source = bench.folder / "written.txt", bench.folder / "source.pl"
    for work, goal in WRITERS.items():
        enter(work, _WRITING, goal=goal, rounds=LINES, file=written.as_posix())
    lines = bench.size(LINES, LINES // 10)
    source.write_text("".join(f"f({i},abc,[1,2,3]).\n" for i in range(lines)))
    for work, goal in READERS.items():
        enter(work, _READING, goal=goal, file=source.as_posix())
    count = bench.size(20_000, 2_000)
    for kind, rule in PROGRAMS.items():
        source.write_text("".join(rule.format(i=i, k=i // 10) for i in range(count)))
        enter(f"consulting {count:,} {kind}", _CONSULTING, file=source.as_posix())
