import random

import pytest

from ariane.prolog import Prolog, PrologError
from ariane.prolog.syntax.reader import BadSyntax, Reader
from ariane.prolog.syntax.writer import write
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


def read_term(text):
    with Reader(text) as reader:
        return reader.read(needs_full_stop=False), reader.names


@pytest.mark.parametrize("option", ["quoted(true)", "spacing(next_argument)", "ignore_ops(true)"])
def test_what_is_written_reads_back(option):
    chance, prolog = random.Random(1), Prolog()
    prolog.once("op(900, fy, not), op(150, yf, fact)")
    terms = [random_term(chance, 3) for _ in range(2000)]
    goal = f"member(T, Terms), term_string(T, Text, [{option}]), \\+ term_string(T, Text)"
    assert [
        answer["Text"] for answer in prolog.query(goal.replace("Terms", "_All"), _All=terms)
    ] == []


@pytest.mark.parametrize("layout", ["/**/", " % red,\n % green\n", "\n/* ] */\n"])
@pytest.mark.parametrize(
    "text", ["[~]", "{~}", "f([~],{~})", "{~}(a)", "[~a~|~[~]~]", "f(~)", "t{~}"]
)
def test_a_comment_may_stand_wherever_a_space_may(text, layout):
    assert identical(read_term(text.replace("~", layout))[0], read_term(text.replace("~", ""))[0])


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
        reader = Reader(text := "".join(chance.choices(pieces, k=chance.randint(1, 9))))
        for _ in range(len(text) + 1):
            try:
                if reader.read() is None:
                    break
                outcomes.add("term")
            except BadSyntax as error:
                assert 0 <= error.offset <= len(text)  # noqa: PT017
                outcomes.add("error")
        else:
            pytest.fail(f"no progress in {text!r}")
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
            found.append(error.line)
    assert found == [1, "say(two)", 3, "say(four)"]


def test_an_unclosed_comment_takes_the_rest_of_the_text():
    reader = Reader("a(1) /* a(2).\na(3).\n")
    with pytest.raises(BadSyntax):
        reader.read()
    assert reader.read() is None


def test_a_typeset_character_is_harmless_inside_quotes():
    assert read_term("'l’été'")[0] == "l’été"
    with pytest.raises(PrologError) as raised:
        Prolog().once("f('l’été' b)")
    assert raised.value.term.args[0] == Term("syntax_error", "operator_expected")
