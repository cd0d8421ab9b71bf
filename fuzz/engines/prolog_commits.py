"""Clauses that begin with tests and cuts answer alike when static and when dynamic.

A static predicate picks its clause by a decision tree, which may skip clauses or commit to one. A
dynamic one tries them in turn.
"""

from ariane.prolog import Prolog

CASES = 20
ENGINE = Prolog(stack_limit=64 << 20)
ENGINE.consult_text(r"""
    value(Value, X, Y) :-
        member(Value, [X, Y, Y, Z, a, [], 1, 2, 1.5, "s", [1], [X|Y], f(1), f(X), f(a, Y), [a, b]]),
        freeze(Z, Z \== a).
    answers(Name, Arguments, Found) :-
        append(Arguments, [Clause], Given),
        Call =.. [Name|Given],
        catch(findall(Clause-Arguments, Call, All), error(Error, _), functor(Error, All, _)),
        copy_term_nat(All, Found).
    differs(Static, Dynamic, [A, B]) :-
        value(A, X, Y), value(B, X, Y),
        answers(Static, [A, B], Ours), answers(Dynamic, [A, B], Expected),
        Ours \=@= Expected.
""")
PATTERNS = "X X X Y Y Y _ a [] 1 [X|Y] [X] [a|_] f(X) f(Y) f(a,X) f(f(X)) 1.5".split()  # noqa: SIM905
GUARDS = """
    var(X) var(Y) nonvar(X) atom(X) atomic(X) atomic(Y) integer(X) number(Y) compound(X) callable(Y)
    string(X) attvar(X) (var(X);atomic(X)) (atom(X);integer(Y)) X==a Y==1 X==[] X==Y X<Y X>=2
    Y=<1 true
""".split()  # noqa: SIM905


def make(chance):
    def clause(number):
        head = f"{chance.choice(PATTERNS)}, {chance.choice(PATTERNS)}"
        body = chance.choice(["{}, !", "{}, !", "{}, !", "{}", "!"]).format(chance.choice(GUARDS))
        return chance.choice(
            [f"({head}, {number}) :- {body}", f"({head}, N) :- {body}, N = {number}"]
        )

    return [[clause(n) for n in range(chance.randint(2, 4))] for _ in range(20)]


def check(predicates):
    for looks_ahead in ("true", "false"):
        prolog = ENGINE.copy()
        text = f":- style_check(-singleton).\n:- set_prolog_flag(optimise_guards, {looks_ahead}).\n"
        for number, clauses in enumerate(predicates):
            text += f":- dynamic d{number}/3.\n"
            text += "".join(f"{kind}{number}{clause}.\n" for kind in "sd" for clause in clauses)
        prolog.consult_text(text)
        for number, clauses in enumerate(predicates):
            wrong = prolog.once(f"differs(s{number}, d{number}, Arguments)")
            assert not wrong, (clauses, wrong)
