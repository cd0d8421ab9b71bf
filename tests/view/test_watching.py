"""`trace.watching`: the calls of a user's function. This file needs no native code."""

import cProfile
import functools
import pstats
import sys

import pytest

from ariane import InputError, Outcome, Trace


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def watched(function, *arguments):
    with Trace().watching(function) as trace:
        function(*arguments)
    return trace


def labels(trace):
    return [node.label for node in trace.nodes]


def fact(trace, name):
    return [node.facts.get(name) for node in trace.nodes]


def outcomes(trace):
    return [node.outcome and node.outcome.value for node in trace.nodes]


def test_calls_parents_and_results():
    trace = watched(fib, 3)
    assert labels(trace) == ["fib(3)", "fib(2)", "fib(1)", "fib(0)", "fib(1)"]
    assert [node.parent for node in trace.nodes] == [None, 0, 1, 1, 0]
    assert (fact(trace, "returned"), set(outcomes(trace))) == (list("21101"), {None})


def fill(board, at):
    if at == 4:
        return
    board[at // 2][at % 2] = at + 1
    fill(board, at + 1)
    board[at // 2][at % 2] = 0
    return


class Filler:
    def __init__(self):
        self.board = [[0, 0], [0, 0]]

    def fill(self, at):
        if at < 4:
            self.board[at // 2][at % 2] = at + 1
            self.fill(at + 1)
            self.board[at // 2][at % 2] = 0


def enclosing():
    board = [[0, 0], [0, 0]]

    def helper():
        return 0

    def inner(at):
        if at < 4:
            board[at // 2][at % 2] = at + 1
            inner(at + 1)
            board[at // 2][at % 2] = helper()

    inner(0)


@pytest.mark.parametrize(
    ("call", "label"),
    [
        ((fill, [[0, 0], [0, 0]], 0), "fill(board, 2)"),
        ((Filler().fill, 0), "fill(2)"),
        ((enclosing,), "inner(2)"),
    ],
)
def test_a_board_changed_in_place_is_drawn_as_it_was(call, label):
    trace = watched(*call)
    node = trace.nodes[-3]
    assert (node.label, node.state["board"]) == (label, [[1, 2], [0, 0]])
    top = node.search.draw(node.state).rows[0]
    assert [(cell.text, cell.role) for cell in top] == [("1", ""), ("2", "focus")]
    assert set(outcomes(trace)) == {None}


def test_exceptions_raised_caught_and_passed_on():
    def risky(n):
        if n == 0:
            raise ValueError("bottom")
        try:
            return risky(n - 1)
        except ValueError:
            if n < 2:
                raise
            return None
        finally:
            n += 0

    trace = watched(risky, 2)
    assert fact(trace, "raised") == [None, "ValueError('bottom')", "ValueError('bottom')"]
    assert (fact(trace, "returned"), outcomes(trace)) == (
        ["None", None, None],
        [None, None, "failure"],
    )


def words(prefix):
    if len(prefix) == 2:
        if prefix != "ab":
            yield prefix
        return
    for letter in "ab":
        yield from words(prefix + letter)


def test_generators():
    with Trace().watching(words) as trace:
        assert list(words("")) == ["aa", "ba", "bb"]
    assert [node.parent for node in trace.nodes] == [None, 0, 1, 1, 0, 4, 4]
    assert outcomes(trace) == [None, None, "solution", "failure", None, "solution", "solution"]
    assert fact(trace, "yielded")[0] == "'aa', 'ba', 'bb'"


def test_generators_that_are_interleaved_closed_or_yield_none():
    def ticks(n):
        yield
        if n:
            yield from ticks(n - 1)

    with Trace().watching(words, ticks) as trace:
        first, second = words("a"), words("b")
        next(first), next(second), next(second)
        first.close()
        assert len(list(ticks(1))) == 2
    assert [node.parent for node in trace.nodes] == [None, 0, None, 2, 2, None, 5]
    assert fact(trace, "yielded")[:2] == ["'aa'", "'aa'"]
    assert fact(trace, "yielded")[-2:] == ["None, None", "None"]
    assert not any(fact(trace, "raised"))


def memoised(function):
    known = {}

    def wrapper(n):
        if n not in known:
            known[n] = function(n)
        return known[n]

    return wrapper


class Memoised:
    def __init__(self, function):
        self.function, self.known = function, {}

    def __call__(self, n):
        if n not in self.known:
            self.known[n] = self.function(n)
        return self.known[n]


@pytest.mark.parametrize("decorate", [functools.lru_cache, functools.cache, memoised, Memoised])
def test_a_decorated_function(decorate):
    @decorate
    def fast(n):
        return n if n < 2 else fast(n - 1) + fast(n - 2)

    assert labels(watched(fast, 4)) == [f"fast({n})" for n in (4, 3, 2, 1, 0)]


def test_mutual_recursion_and_every_kind_of_argument():
    def even(n, *rest, flag=True, **others):
        return n == 0 or odd(n - 1)

    def odd(n):
        return n != 0 and even(n - 1)

    with Trace().watching(even, odd) as trace:
        even(2, "x", len, size=3)
    assert labels(trace)[1:] == ["odd(1)", "even(0, flag=True)"]
    assert labels(trace)[0].startswith("even(2, 'x', ")
    assert labels(trace)[0].endswith("flag=True, size=3)")
    assert outcomes(trace) == [None, None, "solution"]


def test_none_is_failure_beside_a_result():
    def subset(items, total):
        if total == 0:
            return []
        for at, item in enumerate(items):
            if item <= total and (rest := subset(items[at + 1 :], total - item)) is not None:
                return [item, *rest]
        return None

    assert outcomes(watched(subset, [2, 3], 3)) == [None, "failure", "solution"]


def test_a_result_is_a_solution_beside_false():
    def change(amount, coins):
        if amount <= 0:
            return coins if amount == 0 else False
        return change(amount - 3, [*coins, 3]) or change(amount - 2, [*coins, 2])

    assert outcomes(watched(change, 2, [])) == [None, "failure", "solution"]


def test_a_blank_table_gives_the_calls_and_asks_for_their_results():
    rows = watched(fib, 2).steps(blank=True).rows
    assert [row[1:] for row in rows] == [
        ("", "fib(2)", "", ""),
        ("0", "fib(1)", "", ""),
        ("0", "fib(0)", "", ""),
    ]


def test_awkward_arguments_do_no_harm():
    class Awkward:
        def __repr__(self):
            raise RuntimeError

        def __deepcopy__(self, memo):
            raise RuntimeError

    def walk(n, *things):
        return walk(n - 1, *things) if n else 10**5000

    loop = []
    loop.append(loop)
    trace = watched(walk, 1, Awkward(), loop, iter("ab"), list(range(5000)), 10**5000)
    assert len(trace.nodes) == 2
    assert trace.render("svg")


def test_the_limit_and_endless_recursion():
    with Trace(5).watching(fib) as trace:
        assert fib(12) == 144
    assert (len(trace.nodes), trace.partial, trace.nodes[0].facts["returned"]) == (5, True, "144")

    def endless(n):
        return endless(n + 1)

    limit, trace = sys.getrecursionlimit(), Trace()
    with pytest.raises(RecursionError) as caught, trace.watching(endless):
        endless(0)
    assert "arguments_of" not in {entry.name for entry in caught.traceback}
    assert trace.nodes[-1].outcome in (Outcome.UNFINISHED, Outcome.FAILURE)
    assert (sys.getrecursionlimit(), len(trace.nodes) > limit / 2) == (limit, True)


def test_a_profiler_goes_on_and_a_tracer_comes_back():
    def tracer(frame, event, value):
        return None

    earlier = sys.gettrace()
    sys.settrace(tracer)
    try:
        with cProfile.Profile() as profile:
            trace = watched(fib, 3)
            fib(1)
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(earlier)
    calls = [row[1] for key, row in pstats.Stats(profile).stats.items() if key[2] == "fib"]
    assert (calls, len(trace.nodes)) == ([6], 5)


@pytest.mark.parametrize("functions", [(), (5,), (len,), (Filler,)])
def test_what_cannot_be_watched_is_refused(functions):
    with pytest.raises(InputError, match="watching needs a function"), Trace().watching(*functions):
        pass
