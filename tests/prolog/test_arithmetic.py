"""The machine's numbers, against Python's integers and fractions, and against swipl."""

import math
import operator
import random
from fractions import Fraction

import pytest

from ariane import Stopped
from ariane.prolog import Prolog, PrologError, Term, arithmetic
from tests.prolog.beside_swipl import outputs


@pytest.fixture(scope="module")
def prolog():
    return Prolog()


def value(prolog, expression):
    return prolog.once("X is E", E=expression)["X"]


def integer(rng, most_bits):
    """Long runs of equal bits bring out the carries."""
    number = 0
    for _ in range(rng.randrange(1, 5)):
        size = rng.choice([31, 32, 33, 63, 64, rng.randrange(most_bits // 4)])
        number = number << size | rng.choice([0, 1, (1 << size) - 1, rng.getrandbits(size)])
    return rng.choice([number, -number])


def fraction(rng):
    return Fraction(integer(rng, 300), integer(rng, 300) or 1)


ON_INTEGERS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": lambda a, b: math.trunc(Fraction(a, b)),
    "rem": lambda a, b: a - b * math.trunc(Fraction(a, b)),
    "div": operator.floordiv,
    "mod": operator.mod,
    "/\\": operator.and_,
    "\\/": operator.or_,
    "xor": operator.xor,
    "gcd": math.gcd,
    "rdiv": Fraction,
    "min": min,
}


@pytest.mark.parametrize("most_bits", [100, 1000, 20_000])
def test_integers_of_any_size(prolog, most_bits):
    rng = random.Random(most_bits)
    for _ in range(150):
        shared = rng.choice([1, integer(rng, most_bits) or 1])
        a, b = integer(rng, most_bits) * shared, (integer(rng, most_bits) or 1) * shared
        n, size = rng.randrange(200), abs(b)
        cases = {Term(name, a, b): function(a, b) for name, function in ON_INTEGERS.items()}
        cases |= {
            Term("<<", a, n): a << n,
            Term(">>", a, n): a >> n,
            Term("<<", a, -n): a >> n,
            Term("^", b, n % 5): b ** (n % 5),
            Term("^", size**3, Fraction(2, 3)): size**2,
            Term("\\", a): ~a,
            Term("msb", size): size.bit_length() - 1,
            Term("lsb", size): (size & -size).bit_length() - 1,
            Term("popcount", size): size.bit_count(),
            Term("getbit", size, n): size >> n & 1,
        }
        # Comparing in Prolog shows that each number has one representation.
        goal = "maplist(is, Found, Expressions), (Found == Expected -> Same = yes ; Same = no)"
        answer = prolog.once(goal, Expressions=list(cases), Expected=list(cases.values()))
        assert answer["Found"] == list(cases.values())
        assert answer["Same"] == "yes"


def test_rationals(prolog):
    rng = random.Random(1)
    for _ in range(300):
        a, b = fraction(rng), fraction(rng) or Fraction(1, 2)
        cases = {
            Term("+", a, b): a + b,
            Term("-", a, b): a - b,
            Term("-", a, a): 0,
            Term("*", a, b): a * b,
            Term("rdiv", a, b): a / b,
            Term("^", b, 3): b**3,
            Term("max", a, b): max(a, b),
            Term("floor", a): math.floor(a),
            Term("ceiling", a): math.ceil(a),
            Term("truncate", a): math.trunc(a),
            Term("round", abs(a)): math.floor(abs(a) + Fraction(1, 2)),
            Term("float", a): float(a),
            Term("rational", float(a)): Fraction(float(a)),
            Term("float", Term("rationalize", float(a))): float(a),
        }
        assert prolog.once("maplist(is, Xs, Es)", Es=list(cases))["Xs"] == list(cases.values())


def test_a_rational_becomes_the_nearest_float(prolog):
    for exponent in (-1130, -1128, -1127, -1126, -1100, -1076, -1075, -54, 0, 1, 969):
        for units in (2**53 - 1, 2**53, 2**53 + 1, 2**53 + 3, 2**54 - 1, 2**54 + 2, 3 << 52):
            for nudge in (0, Fraction(1, 3), Fraction(-1, 3)):
                exact = (units + nudge) * Fraction(2) ** exponent
                assert value(prolog, Term("float", exact)) == float(exact)


def test_directed_rounding_brackets_the_exact_result(prolog):
    rng = random.Random(2)
    functions = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
    for _ in range(50):
        a, b = rng.uniform(-9, 9), rng.choice([0.5, rng.uniform(-9, 9)])
        for name, function in functions.items():
            low, high, inner = (
                value(prolog, Term("roundtoward", Term(name, a, b), mode))
                for mode in ("to_negative", "to_positive", "to_zero")
            )
            exact = function(Fraction(a), Fraction(b))
            assert low == exact == high or low < exact < high == math.nextafter(low, math.inf)
            assert inner == min(low, high, key=abs)


def test_an_error_restores_the_rounding_mode(prolog):
    assert (
        prolog.once("catch(_ is roundtoward(1/0, to_positive), _, true), X is 1/3.0")["X"] == 1 / 3
    )


def test_rationals_are_indexed_sorted_and_stored(prolog):
    numbers = [Fraction(n, 7) for n in range(-20, 20)]
    prolog.once("forall(member(N, Ns), assertz(seventh(N)))", Ns=numbers)
    assert prolog.count("seventh(X)", X=Fraction(3, 7)) == 1
    assert prolog.count("seventh(X)", X=3 / 7) == 0
    mixed = [*numbers, 0.3, -2.5, 10**30]
    assert prolog.once("msort(Xs, Ys)", Xs=mixed[::-1])["Ys"] == sorted(mixed)
    assert type(value(prolog, Fraction(4, 2))) is int


def test_flags_are_copied_with_the_engine():
    original = Prolog()
    original.once("set_prolog_flag(prefer_rationals, true)")
    assert original.copy().once("X is 1/3")["X"] == Fraction(1, 3)
    assert Prolog().once("X is 1/3")["X"] == 1 / 3


def test_an_error_names_the_function(prolog):
    with pytest.raises(PrologError, match=r"mod/2: Arithmetic: evaluation error"):
        prolog.once("X is 1 + 10^30 mod 0")


def test_a_limit_interrupts_one_long_operation(prolog):
    with pytest.raises(Stopped):
        prolog.once("X is 3^80000000", timeout=0.05)


def test_every_function_of_swipl_has_one_owner(tmp_path, prolog):
    goal = "forall((current_arithmetic_function(F), functor(F, N, A)), format('~w/~w~n', [N, A]))"
    ours, theirs = outputs("", tmp_path, goal)
    assert set(theirs) <= set(ours)
    for name, arity in arithmetic.EVALUABLES:
        assert ours.count(f"{name}/{arity}") == 1


@pytest.mark.parametrize("bound", [6, 3 << 58, 3 << 62, 6 << 94, 3 << 200])
def test_random_numbers_are_even_and_follow_their_seed(bound):
    draw = f"set_random(seed(1)), findall(X, (between(1, 3000, _), X is random({bound})), Xs)"
    drawn = Prolog().once(draw)["Xs"]
    assert drawn == Prolog().once(draw)["Xs"]
    thirds = [sum(3 * x // bound == third for x in drawn) for third in range(3)]
    assert sum(thirds) == 3000
    assert min(thirds) > 900


def test_an_integer_may_have_the_bits_that_the_manual_says(prolog):
    assert prolog.once("_ is 1 << (2 ** 27 - 1)")
    assert prolog.once("catch(_ is 1 << (2 ** 27 + 1), error(resource_error(R), _), true)") == {
        "R": "integer_size"
    }
