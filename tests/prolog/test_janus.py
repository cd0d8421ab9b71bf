"""py_call/2 and its kin, by the manual of SWI-Prolog's Janus."""

import enum
import sys
from types import SimpleNamespace

import pytest

from ariane import Stopped
from ariane.prolog import Prolog, PrologError


@pytest.fixture(scope="module")
def p():
    prolog = Prolog(allow_python=True)
    prolog.once("use_module(library(janus))")
    return prolog


@pytest.mark.parametrize(
    "goal",
    [
        "py_call(math:sqrt(4), 2.0)",
        "py_call(len([a, b]), 2), py_call(builtins:abs(-1r2), 1r2)",
        "py_call(os:path:join(a, \"b\"), X), py_call('os.path':split(X), a-b)",
        "py_call(math:pi, X), X =:= pi",
        "py_call(sorted([1, 3, 2], reverse = @true), [3, 2, 1])",
        "py_call(sorted([ccc, a, bb], key = eval(builtins:len)), [a, bb, ccc])",
        "py_call(str(hello):upper():split('L'), ['HE', '', 'O'])",
        "py_call(repr([@none, @true, @false, true, -(), -(1), 1-2, py_set([1])]), X), "
        "X == '[None, True, False, \\'true\\', (), (1,), (1, 2), {1}]'",
        "py_call(repr([_{a: 1}, {b: 2, 1.5: 3}, py({}), py({c: 4}), {}]), X), "
        "X == '[{\\'a\\': 1}, {\\'b\\': 2, 1.5: 3}, {}, {\\'c\\': 4}, \\'{}\\']'",
        "py_call(list([string(`ab`), #(f('A', 1 + 2)), #(\"s\")]), [ab, 'f(\\'A\\',+(1,2))', s])",
        'py_call(list([prolog(f(X, "s"))]), [Y]), Y == f(X, "s")',
        'py_call(json:loads(\'{"a": [null, true], "b": {}}\'), py{a: [@none, @true], b: py{}})',
        "py_call(dict({1.5: a}), {1.5: a}), py_call(frozenset([1]), py_set([1]))",
        'py_call(dict(a = b), {a: "b"}, [py_dict_as({}), py_string_as(string)])',
        "py_call(dict(), py({}), [py_dict_as({})])",
        "py_call(range(3), [0, 1, 2]), py_call(zip([a], [1]), [a-1])",
        "py_call(pow(2, 100), X), X =:= 2^100",
        "py_call(list(), L, [py_object(true)]), py_call(L:append(1)), py_dot(L, copy(), [1])",
        "py_call(divmod(7, 2), 3-1, [py_object(true)])",
        "py_call(types:'SimpleNamespace'(), S), py_call(S:x = 1), py_setattr(S, y, 2), "
        "py_object_dict(S, py{x: 1, y: 2}), py_hasattr(S, x), \\+ py_hasattr(S, z)",
        "py_call(object(), X), py_is_object(X), \\+ py_is_object(a), py_call(X, Y), X == Y",
        "py_type(1.0, float), py_isinstance(1r2, fractions:'Fraction'), \\+ py_isinstance(1, str)",
        "findall(X, py_iter(range(1, 4), X), [1, 2, 3])",
        "py_iter(itertools:count(), N), N > 5",
        "call_cleanup(py_iter(range(1), _), Done = true), Done == true",
        "py_module_exists(json), \\+ py_module_exists(no_such_module)",
        "values(py{a: {b: 1}}, [a, b], 1), keys(py({a: 1, b: 2}), [a, b]), items(_{a: 1}, [a: 1])",
        "with_output_to(string(\"{'a': (1, 2)}\\n\"), py_pp(_{a: 1-2}))",
    ],
)
def test_calls_and_conversions(p, goal):
    assert p.once(goal)


@pytest.mark.parametrize(
    ("goal", "error"),
    [
        ("py_call(_, _)", "instantiation_error"),
        ("py_call(abs(_), _)", "instantiation_error"),
        ("py_call(abs(f(x)), _)", "type_error(py_data, f(x))"),
        ("py_call(1:real, _)", "type_error(py_target, 1)"),
        ("py_call(dict(a = 1, 2), _)", "domain_error(py_keyword_arg, 2)"),
        ("py_call(no_such_module:f(), _)", "python_error('ModuleNotFoundError', _)"),
        ("py_call(math:nothing, _)", "python_error('AttributeError', _)"),
        ("py_call(next(eval(iter([]))), _)", "python_error('StopIteration', _)"),
        ("py_iter(map(eval(builtins:int), ['1', x]), _), fail", "python_error('ValueError', _)"),
        ("py_call(object(), X), py_free(X), py_call(id(X), _)", "existence_error(py_object, _)"),
    ],
)
def test_errors(p, goal, error):
    assert p.once(f"catch(({goal}, fail), error({error}, _), true)")


def test_an_exception_is_an_object_with_a_message(p):
    goal = "catch(py_call(int(x), _), error(python_error(_, E), _), py_call(E:args, -(Text)))"
    assert "invalid literal" in p.once(goal)["Text"]
    with pytest.raises(PrologError, match="Python 'ValueError':\n  invalid literal") as raised:
        p.once("py_call(int(x), _)")
    assert isinstance(raised.value.term.args[0].args[1], ValueError)


def test_objects_from_python_have_their_methods(p):
    colour = enum.Enum("Colour", ["RED"])
    thing = SimpleNamespace(colour=lambda: colour.RED)
    assert p.once("py_call(Thing:colour(), C)", Thing=thing)["C"] == "RED"


def test_a_module_from_text(p):
    try:
        source = "def squares(n):\n    yield from (i * i for i in range(n))"
        answer = p.once("py_module(from_text, S), py_call(from_text:squares(3), L)", S=source)
        assert answer["L"] == [0, 1, 4]
    finally:
        sys.modules.pop("from_text", None)


def test_a_limit_stops_an_endless_iterator(p):
    for goal in ("py_call(itertools:count(), _)", "py_iter(itertools:count(), never)"):
        with pytest.raises(Stopped):
            p.once(f"catch({goal}, _, true)", timeout=0.02)


@pytest.mark.parametrize(
    "goal",
    [
        "py_call(math:pi, X)",
        "py_call(X:real)",
        "py_iter(range(2), X)",
        "py_module(m, X)",
        "py_free(X)",
    ],
)
def test_python_is_closed_unless_the_owner_opens_it(p, goal):
    closed = Prolog()
    for engine in (closed, closed.copy()):
        with pytest.raises(PrologError, match=r"allow_python=True"):
            engine.once(goal, X=object())
    assert p.copy().once("py_call(abs(-1), 1)")


def test_the_command_allows_python(cli):
    assert cli("prolog", "-g", "py_call(abs(-2), X), print(X)", "-t", "halt").out == "2"
