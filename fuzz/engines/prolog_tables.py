"""Random tabled programs with negation, whose facts change, beside their well-founded model."""

from ariane.prolog import Prolog

CASES = 30
ATOMS = 7
ENGINE = Prolog(stack_limit=64 << 20)
ENGINE.consult_text(r"""
    :- table p/1 as incremental.
    :- dynamic fact/1 as incremental.
    truths(Pattern, Truths) :-
        findall(Pattern-Truth,
                (   call_delays(p(Pattern), Delays),
                    ( Delays == true -> Truth = true ; Truth = undefined )
                ),
                Found),
        msort(Found, Truths).
""")


def well_founded(rules):
    """The true atoms and those not false, by the alternating fixpoint."""

    def consequences(assumed):
        found = set()
        for _ in rules:
            found |= {head for head, yes, no in rules if found >= yes and not assumed & no}
        return found

    true = set()
    for _ in rules:
        true = consequences(consequences(true))
    return true, consequences(true)


def make(chance):
    def literal():
        return [chance.choice(["p", "p", "any", "not", "not", "fact"]), chance.randrange(ATOMS)]

    rules = [
        [
            "rule",
            chance.randrange(ATOMS),
            [literal() for _ in range(chance.choice([0, 1, 1, 1, 2, 2, 3]))],
        ]
        for _ in range(chance.randint(3, 14))
    ]
    kinds = ["ask", "ask", "ask", "list", "flip", "flip", "abolish"]
    return rules + [[chance.choice(kinds), chance.randrange(ATOMS)] for _ in range(20)]


def clause_text(head, body):
    shapes = {"p": "p({})", "any": "p(X{0}), X{0} == {0}", "not": "tnot(p({}))", "fact": "fact({})"}
    return f"p({head}) :- {', '.join([*(shapes[kind].format(n) for kind, n in body), 'true'])}.\n"


def check(steps):
    rules = [step[1:] for step in steps if step[0] == "rule"]
    prolog, facts = ENGINE.copy(), set()
    prolog.consult_text("".join(clause_text(*rule) for rule in rules))
    for kind, atom, *_ in steps:
        if kind == "flip":
            prolog.once(f"( retract(fact({atom})) -> true ; assertz(fact({atom})) )")
            facts ^= {atom}
        elif kind == "abolish":
            prolog.once(f"abolish_table_subgoals(p({atom})), garbage_collect_atoms")
        elif kind != "rule":
            true, possible = well_founded(
                [
                    (
                        head,
                        *({n for k, n in body if k in sign} for sign in (("p", "any"), ("not",))),
                    )
                    for head, body in rules
                    if all(n in facts for k, n in body if k == "fact")
                ]
            )
            asked = possible & {atom} if kind == "ask" else possible
            found = prolog.once(f"truths({atom if kind == 'ask' else '_'}, Truths)")["Truths"]
            expected = [(n, "true" if n in true else "undefined") for n in sorted(asked)]
            assert [pair.args for pair in found] == expected
