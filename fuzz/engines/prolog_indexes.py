"""Random changes to a dynamic predicate, some while calls are open, beside a plain list of clauses.

Atoms are collected along the way.
"""

from ariane.prolog import Prolog

CASES = 20
ENGINE = Prolog(stack_limit=64 << 20)
# The reference keeps each clause under its number alone, so that no index can tell them apart.
ENGINE.consult_text(r"""
    :- dynamic p/3, kept/2.
    step(add(Head), N) :- arg(3, Head, N), assertz(Head), assertz(kept(N, Head)).
    step(push(Head), N) :- arg(3, Head, N), asserta(Head), asserta(kept(N, Head)).
    step(ask(Head), _) :-
        findall(Head, reference(Head, _), Expected),
        findall(Head, Head, Called), Called =@= Expected,
        findall(Head, clause(Head, true), Read), Read =@= Expected.
    step(take(Head), _) :-
        copy_term(Head, Copy),
        ( reference(Copy, N) -> retract(kept(N, _)), once(retract(Head)), Head =@= Copy
        ; \+ retract(Head)
        ).
    step(clear(Head), _) :- forall(reference(Head, N), retract(kept(N, _))), retractall(Head).
    step(collect, _) :- garbage_collect_atoms.
    step(during(Head, Steps), N) :-
        findall(Head, reference(Head, _), Expected),
        findall(Head, ( call_nth(Head, I), ( I > 3 -> true ; steps(Steps, N-I) ) ), Seen),
        Seen =@= Expected.
    reference(Head, N) :- kept(N, Kept), Kept = Head.
    steps(Steps, Outer) :-
        forall(nth1(I, Steps, Step), ( step(Step, Outer-I) -> true ; throw(wrong(Step)) )).
""")
LEAVES = ["a", "b", "0", "1", "2", "[]", "1.5", '"s"', str(2**70), "f()"]
SHAPES = ["f({})", "g({},{})", "[{}|{}]", "[{},{}]", "h(a,{},{})"]


def make(chance):
    shapes = chance.sample(SHAPES, chance.randint(1, 3))
    leaves = chance.sample(LEAVES, chance.randint(2, 6))
    depths, in_clauses = [chance.randrange(4) for _ in "ab"], chance.choice([0, 0.02, 0.2])

    def term(depth, variables):
        if chance.random() < variables:
            return "_"
        if not depth or chance.random() < 0.1:
            return chance.choice(leaves)
        return chance.choice(shapes).format(*(term(depth - 1, variables) for _ in "ab"))

    def step(nesting):
        kind = chance.choices(
            ["add", "push", "ask", "take", "clear", "during", "collect"],
            [40, 10, 40, 8, 1, 3 * (nesting < 2), 1],
        )[0]
        variables = in_clauses if kind in ("add", "push") else chance.choice([0, 0, 0.1, 0.3])
        head = f"p({','.join(term(depth, variables) for depth in depths)},_)"
        if kind == "during":
            return f"during({head},[{','.join(step(nesting + 1) for _ in range(8))}])"
        return kind if kind == "collect" else f"{kind}({head})"

    return [step(0) for _ in range(400)]


def check(steps):
    assert ENGINE.copy().once(f"steps([{','.join([*steps, 'ask(p(_,_,_))'])}], 0)")
