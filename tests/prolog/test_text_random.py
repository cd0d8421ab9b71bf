"""Seeded random terms, texts and formats, which ariane must read and write as swipl does."""

import random

import pytest

from tests.prolog.beside_swipl import assert_same_lines, outputs

DRIVER = """
:- op(900, fy, not), op(150, yf, fact).
main :- forall(case(Goal, Result), show(Goal, Result)).
show(Goal, Result) :-
    catch(findall(Result, limit(30, Goal), Found), error(Formal, _), kind(Formal, Found)),
    numbervars(Goal-Found, 0, _),
    format("~W~n", [Goal-Found, [quoted(true), ignore_ops(true), numbervars(true)]]).
kind(Formal, Kind) :- ( Formal = syntax_error(_) -> Kind = syntax_error ; Kind = Formal ).
"""
LEAVES = r"""
    a 'A' '' [] '[]' {} é 'a\sb' \ ',' '|' ; ! - + * ^ = :- \+ mod dynamic not fact 0 7 -7 0.5 -0.5
    1.0e100 2r3 -2r3 123456789012345678901234567890 "s" '$VAR'(1) '\n' '.' ∀ t{k:1}
""".split()  # noqa: SIM905
FUNCTORS = r"- - + * ^ = :- ',' ; \+ is -> '|' not fact f {} : dynamic '[|]' \ 'A' ** $".split()  # noqa: SIM905
STYLES = ["numbervars(true)", "spacing(next_argument)", "max_depth(3)", "priority(699)"]
DIRECTIVES = {
    "~w": ["a", "f('B')", "12345"],
    "~q": ["'A b'"],
    "~d": ["0", "-1234567", "7**30"],
    "~2d": ["5", "-5", "123456"],
    "~1D": ["1234567", "-123"],
    "~2f": ["1.005", "3", "-0.001", "1e20", "1r3", "7**30"],
    "~0f": ["0.5", "1.5"],
    "~e": ["1.5", "100"],
    "~3g": ["1234.5", "0.00001"],
    "~8r": ["-9", "7**30"],
    "~s": ["`ab`"],
    "~c": ["233"],
    **{plain: [] for plain in ["~t", "~`*t", "~|", "~10|", "~20|", "~+", "~6+", "~n", "~N", "é\n"]},
}


def string(text):
    return '"' + "".join(c if c.isalnum() or c in " ,~" else f"\\x{ord(c):x}\\" for c in text) + '"'


def term(chance, depth):
    if depth == 0 or chance.random() < 0.25:
        return f"({chance.choice(LEAVES)})"
    arguments = (term(chance, depth - 1) for _ in range(chance.randint(1, 2)))
    return f"{chance.choice(FUNCTORS)}({','.join(arguments)})"


def writing(chance):
    options = f"[quoted(true), {chance.choice(STYLES)}]"
    return f"term_string(T, {string(term(chance, 2))}), term_string(T, R, {options})"


def reading(chance):
    def operand(depth):
        if depth == 0 or chance.random() < 0.3:
            return chance.choice(["a", "X", "_", "1", "-1", "2.5", "'q'", '"s"', "[]", "{}", "0'a"])
        infix = chance.choice([" - ", "-", "*", "^", " = ", ":-", ",", ";", " mod ", "|", ":"])
        shape = chance.choice(
            ["#@#", "#@#", "#@#", "- #", "\\+ #", "(#)", "f(#,#)", "[#|#]", "{#}"]
        )
        first, *rest = shape.replace("@", infix).split("#")
        return first + "".join(operand(depth - 1) + piece for piece in rest)

    return f"term_string(R, {string(operand(3))})"


def tokens(chance):
    pieces = [*"0019aexrb_.'\"`\\ -+E", "0'", "''", "\\x", "\\u00e9", "é", "Inf", "%", "16'"]
    return f"term_string(R, {string(''.join(chance.choices(pieces, k=chance.randint(1, 5))))})"


def formatting(chance):
    chosen = chance.choices(list(DIRECTIVES), k=chance.randint(1, 5))
    arguments = ",".join(chance.choice(DIRECTIVES[d]) for d in chosen if DIRECTIVES[d])
    return f"format(string(R), {string(''.join(chosen))}, [{arguments}])"


def text(chance, most):
    return string("".join(chance.choices("ab, é", k=chance.randint(0, most))))


def splitting(chance):
    return f"split_string({text(chance, 8)}, {text(chance, 3)}, {text(chance, 3)}, R)"


def slicing(chance):
    parts = [chance.choice("___0123") for _ in range(3)] + [chance.choice(["_", text(chance, 2)])]
    name = chance.choice(["sub_atom", "sub_string"])
    return f"R = r(B, L, A, S), R = r({', '.join(parts)}), {name}({text(chance, 5)}, B, L, A, S)"


@pytest.mark.parametrize("make", [writing, reading, tokens, formatting, splitting, slicing])
def test_as_in_swipl(make, tmp_path):
    chance = random.Random(1)
    cases = "".join(f"case(({make(chance)}), R).\n" for _ in range(500))
    ours, theirs = outputs(DRIVER + cases, tmp_path)
    assert len(theirs) == 500
    assert_same_lines(ours, theirs)
