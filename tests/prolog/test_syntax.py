import random

import pytest

from ariane.prolog.errors import PrologError
from ariane.prolog.syntax.operators import Operators
from ariane.prolog.syntax.reader import BadSyntax, Reader, read_term
from ariane.prolog.syntax.tokens import scan
from ariane.prolog.syntax.writer import WRITE, WRITEQ, Style, write
from ariane.prolog.terms import String, Term, Var, identical, make_list, variables

ATOMS = [
    "a",
    "B",
    "",
    "[]",
    "{}",
    "é",
    "a b",
    "\\",
    "'",
    "\n\0",
    ",",
    "|",
    ";",
    "!",
    ".",
    "/*",
    "%",
]
OPERATORS = ["-", "+", "*", "^", "=", ":-", ",", ";", "\\+", "mod", "is", "->", "|", "not", "fact"]


def random_term(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        numbers = [0, 7, -7, 2**70, 0.5, -1e-9, 1e15, 1e300]
        return chance.choice([*ATOMS, *OPERATORS, *numbers, [], String('a"\\')])
    parts = [random_term(chance, depth - 1) for _ in range(chance.randint(1, 2))]
    if chance.random() < 0.15:
        return make_list(parts, chance.choice([[], "tail"]))
    return Term(chance.choice([*OPERATORS, *OPERATORS, "f", "{}", "A b"]), *parts)


@pytest.mark.parametrize("style", [{}, {"spacing": True}, {"ignore_ops": True}])
def test_what_is_written_reads_back(style):
    chance, operators = random.Random(1), Operators()
    operators.define(900, "fy", "not")
    operators.define(150, "yf", "fact")
    for _ in range(2000):
        term = random_term(chance, 3)
        text = write(term, Style(quoted=True, **style), operators)
        assert identical(read_term(text, operators)[0], term), text


@pytest.mark.parametrize("style", [WRITE, WRITEQ])
def test_small_terms_are_written_as_large_ones_are(style):
    chance, operators = random.Random(2), Operators()
    operators.define(150, "yf", "fact")
    for _ in range(3000):
        term = random_term(chance, chance.randint(1, 3))
        assert write(term, style, operators) == write(term, style._replace(), operators)


def test_a_leading_comment_changes_no_token():
    chance = random.Random(3)
    pieces = [*"a1 X.'\"`%/*\\(),+\né→", "0'", ". ", "f(", "'a. b'", "=..", "1.5", "[ ]"]
    for _ in range(10000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 7))) + ". b. "
        tokens, start, end = scan("%\n" + text, 0)
        assert scan(text, 0) == (tokens, start - 2, end - 2), text


def test_any_text_gives_terms_or_syntax_errors():
    chance = random.Random(2)
    pieces = [
        *"()[]{},|.'\"`\\ \n%-+1aX_é\0",
        "0'",
        ". ",
        "/*",
        "*/",
        ":-",
        "f(",
        "\\x",
        "’",
        "²",
        "٣",
    ]
    outcomes = set()
    for _ in range(5000):
        reader = Reader("".join(chance.choices(pieces, k=chance.randint(1, 9))))
        for _ in range(len(reader.text) + 1):
            try:
                if reader.read() is None:
                    break
                outcomes.add("term")
            except BadSyntax as error:
                assert 0 <= error.offset <= len(reader.text)  # noqa: PT017
                outcomes.add("error")
        else:
            pytest.fail(f"no progress in {reader.text!r}")
    assert outcomes == {"term", "error"}


@pytest.mark.parametrize(("opener", "closer"), [("f(", ")"), ("[", "]"), ("- ", ""), ("a,", "")])
def test_depth_is_no_obstacle(opener, closer):
    text = opener * 20_000 + "a" + closer * 20_000
    assert write(read_term(text)[0]).replace(" ", "") == text.replace(" ", "")


def test_an_integer_has_any_number_of_digits():
    text = "1" + "0" * 9000 + "7"
    assert read_term(text)[0] == 10**9001 + 7
    assert write(-(10**9001) - 7) == "-" + text


def test_variables_are_shared_by_name():
    term, names = read_term("f(X, _, Y, X, _)")
    assert [term.args[0], term.args[2]] == [names["X"], names["Y"]]
    assert len(variables(term)) == 4


def test_a_cyclic_term_is_written_as_equations():
    term = Term("f", Var())
    term.args = ([term],)
    assert str(Term("g", term)) == "@(g(S_1),[S_1=f([S_1])])"


def test_an_unclosed_quote_loses_one_clause():
    reader = Reader("say('hello).\nsay('two').\nsay(\"three).\nsay(four).\n")
    found = []
    for _ in range(4):
        try:
            found.append(str(reader.read()))
        except BadSyntax as error:
            found.append(reader.line_at(error.offset))
    assert found == [1, "say(two)", 3, "say(four)"]


def test_an_unclosed_comment_takes_the_rest_of_the_text():
    reader = Reader("a(1) /* a(2).\na(3).\n")
    with pytest.raises(BadSyntax):
        reader.read()
    assert reader.read() is None


def test_a_typeset_character_is_harmless_inside_quotes():
    assert read_term("'l’été'")[0] == "l’été"
    with pytest.raises(PrologError) as raised:
        read_term("f('l’été' b)")
    assert raised.value.term.args[0] == Term("syntax_error", "operator_expected")
