"""Random programs, which exercise the compiler, the indexes, waking and the collector."""

import random

import pytest

from tests.prolog.beside_swipl import SHOW, assert_same_lines, outputs


class Programs:
    """A predicate calls only those made before it, so every query ends."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.callable = []

    def variable(self):
        return self.random.choice("ABCDE")

    def term(self, depth=2):
        roll, pick = self.random.random(), self.random.choice
        if roll < 0.5:
            return self.variable()
        if roll < 0.75 or not depth:
            return pick(["0", "1", "2", "3", "a", "[]", "_", "1.5", "1", "2", '"s"', str(2**70)])
        shape = pick(["[{}|{}]", "[{},{}]", "f({})", "g({},{})", "h({},{},{})"])
        return shape.format(*(self.term(depth - 1) for _ in range(3)))

    def sum(self, operands, depth=2):
        if not depth or self.random.random() < 0.5:
            return self.random.choice([*operands, *operands, "1", "2", "(-3)", str(2**59)])
        shape = self.random.choice(["({}+{})", "({}-{})", "({}*{})", "max({},{})", "({} mod 3)"])
        return shape.format(self.sum(operands, depth - 1), self.sum(operands, depth - 1))

    def test(self):
        a, b, pick = self.variable(), self.variable(), self.random.choice
        relation = pick(["<", "=<", "=:=", r"=\=", ">=", ">"])
        return pick(
            [
                f"{pick(['var', 'nonvar', 'atom', 'integer', 'compound', 'ground'])}({a})",
                f"{a} == {self.term(1)}",
                rf"{a} \== {b}",
                f"(integer({a}), integer({b}), {self.sum([a, b])} {relation} {self.sum([a, b])})",
            ]
        )

    def call(self):
        name, arity = self.random.choice(self.callable[-6:])
        return f"{name}({','.join(self.term(1) for _ in range(arity))})"

    def goal(self, depth):
        a, b = self.variable(), self.variable()
        simple = [
            lambda: f"{self.term()} = {self.term()}",
            lambda: f"{a} = {self.term()}",
            lambda: f"{a} = {self.term()}",
            lambda: rf"{a} \= {self.term()}",
            lambda: f"(integer({a}) -> {b} is {self.sum([a])} ; {b} is {self.sum(['3'])})",
            lambda: f"member({a}, [1, 2, {self.term()}])",
            lambda: f"freeze({a}, member({b}, [1, 2]))",
            lambda: f"dif({a}, {self.term(1)})",
            lambda: f"copy_term_nat({a}, {b})",
            lambda: self.random.choice(["!", "!", "true", "garbage_collect", "garbage_collect"]),
            self.test,
            *[self.call] * (3 if self.callable else 0),
        ]
        if not depth or self.random.random() < 0.65:
            return self.random.choice(simple)()
        bag = f"Bag{self.random.getrandbits(24)}"
        shape = self.random.choice(
            [
                "({} ; {})",
                "({} -> {} ; {})",
                "({} *-> {} ; {})",
                "({} -> {})",
                r"\+ ({})",
                f"({self.test()} -> {{}} ; {{}})",
                f"({self.test()} -> {{}} ; {{}})",
                rf"(({self.test()} ; \+ {self.test()}) -> {{}} ; {{}})",
                "once(({}))",
                "call(({} ; {}))",
                "forall(({}), ({}))",
                f"findall(x, ({{}}), {bag}), {a} = {bag}",
                "catch(({}, throw(up) ; {}), up, ({}))",
            ]
        )
        return shape.format(*(self.body(depth - 1, 2) for _ in range(3)))

    def body(self, depth, most):
        return ", ".join(self.goal(depth) for _ in range(self.random.randint(1, most)))

    def predicate(self, name):
        arity = self.random.randint(1, 5)
        lines = [f":- dynamic {name}/{arity}."] if self.random.random() < 0.2 else []
        for _ in range(self.random.randint(1, 4)):
            head = f"{name}({','.join(self.term() for _ in range(arity))})"
            lines.append(
                f"{head} :- /**/ {self.body(2, 4)}." if self.random.random() < 0.85 else f"{head}."
            )
        self.callable.append((name, arity))
        queries = [f"{name}({','.join('VWXYZ'[:arity])})", self.call(), self.call()]
        return "\n".join(lines + [f"case({query})." for query in queries]) + "\n"


@pytest.mark.parametrize("seed", range(3))
def test_random_programs_answer_as_in_swipl(seed, tmp_path):
    programs = Programs(seed)
    text = (
        ":- discontiguous case/1.\n"
        + SHOW
        + "main :- forall(case(G), (functor(G, N, _), write(N), show(G))).\n"
    )
    for number in range(200):
        if number % 5 == 0:
            programs.callable.clear()
        text += programs.predicate(f"p{number}")
    # SWI-Prolog 9.0 can go wrong on a variable that first occurs in a branch.
    for_swipl = text.replace("/**/", "made(A, B, C, D, E),") + "made(_, _, _, _, _).\n"
    ours, theirs = outputs(text, tmp_path, for_swipl=for_swipl)
    assert len(theirs) == 600
    assert_same_lines(ours, theirs)


def test_guards_choose_the_clauses_that_trying_each_would(tmp_path):
    pick = random.Random(1).choice
    text = SHOW
    for number in range(150):
        for clause in range(pick([2, 3, 4])):
            head = pick(["A, B", "A, B", "[A|_], B", "B, f(A)", "A, B", "g(B, A), _"])
            guard = f"{pick('AB')} {pick(['<', '=<', '=:=', '>=', '>'])} {pick('AB1')}"
            cut = pick(["", "", ", !"])
            result = pick([f"{clause}) :- {guard}{cut}", f"R) :- {guard}{cut}, R = {clause}"])
            text += f"q{number}({head}, {result}.\n"
    text += """main :- forall(( between(0, 149, N), atom_concat(q, N, Name),
                                member(X, [0, 1, 2.0, [1], g(1, 2)]), member(Y, [1, 2, f(0)]) ),
                              show(call(Name, X, Y, _))).\n"""
    for setting in ("true", "false"):
        ours, theirs = outputs(text, tmp_path, flags=[("optimise_guards", setting)])
        assert_same_lines(ours, theirs)
