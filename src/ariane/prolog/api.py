"""Prolog from Python."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ariane.base import Budget, whole_number
from ariane.base.budget import Flag
from ariane.base.errors import InputError
from ariane.base.events import Listener
from ariane.base.solutions import Solutions, count_of
from ariane.prolog import foreign, frontend
from ariane.prolog.answers import Answer, Answers
from ariane.prolog.engine import Engine, Run
from ariane.prolog.registry import Builtin
from ariane.prolog.settings import DEFAULT_STACK_LIMIT, LARGEST_STACK_LIMIT, SMALLEST_STACK_LIMIT
from ariane.prolog.terms import Term, Value, Var, variables
from ariane.prolog.tracing import with_names
from ariane.prolog.turns import Turns

if TYPE_CHECKING:
    from ariane.base.result import Count

F = TypeVar("F", bound=Callable[..., Any])

_COPYING = threading.RLock()


class Prolog:
    """An independent Prolog engine, with its own database, operators, flags and streams.

    A program that it runs can read and write files, as in any Prolog. Recursion that needs more
    than `stack_limit` bytes ends in a resource error. With `allow_python`, a program can also call
    any Python code through py_call/2. One thread uses an engine at a time; another gets `Busy`, and
    should have a `copy()`.

    >>> p = Prolog()
    >>> p.consult_text("parent(ann, bob). parent(ann, cléo).")
    >>> [answer["Y"] for answer in p.query("parent(X, Y)", X="ann")]
    ['bob', 'cléo']
    """

    def __init__(
        self, *, stack_limit: int = DEFAULT_STACK_LIMIT, allow_python: bool = False
    ) -> None:
        limit = whole_number(stack_limit, "stack_limit", SMALLEST_STACK_LIMIT, LARGEST_STACK_LIMIT)
        if not isinstance(allow_python, bool):
            raise InputError(f"allow_python must be True or False, not {allow_python!r}")
        self._attach(Engine(limit, allow_python=allow_python))

    def _attach(self, engine: Engine) -> None:
        self._engine = engine
        self._turns = Turns(engine)

    def __del__(self) -> None:
        if engine := getattr(self, "_engine", None):
            engine.drop_states()

    def consult(
        self,
        source: str | PathLike[str],
        *,
        encoding: str | None = None,
        timeout: float | None = None,
        node_limit: int | None = None,
        cancel: Flag | None = None,
    ) -> None:
        """Load a file, or load it again in place of its earlier clauses.

        Loading goes on past a bad clause; the first error is then raised as `InputError`, with
        the others as its notes. The good clauses stay. `encoding` is that of the file and of those
        that it loads, if they are not UTF-8.
        """
        if not isinstance(source, str | PathLike):
            raise InputError(f"the source must be a path, not {type(source).__name__}")
        budget = Budget(timeout=timeout, node_limit=node_limit, cancel=cancel)
        with budget, self._turns.take(budget):
            _raise_first(frontend.consult(self._engine, source, encoding))

    def consult_text(
        self,
        text: str,
        *,
        name: str | None = None,
        timeout: float | None = None,
        node_limit: int | None = None,
        cancel: Flag | None = None,
    ) -> None:
        """Load a program given as text, adding to the predicates of earlier texts.

        The same text again, or another of the same `name`, takes the place of its earlier clauses.
        Errors are as for `consult`, and give the `name` as their file.
        """
        if not isinstance(text, str):
            raise InputError(f"the program must be a str, not {type(text).__name__}")
        budget = Budget(timeout=timeout, node_limit=node_limit, cancel=cancel)
        with budget, self._turns.take(budget):
            _raise_first(frontend.consult_text(self._engine, text, name))

    def query(
        self,
        goal: str | Term,
        bindings: Mapping[str, Value] | None = None,
        /,
        *,
        limit: int | None = None,
        timeout: float | None = None,
        node_limit: int | None = None,
        cancel: Flag | None = None,
        trace: Listener | None = None,
        **values: Value,
    ) -> Solutions[Answer]:
        """The answers to `goal`, each found when it is asked for.

        `bindings` and the other keywords give values to its variables: they are bound as terms and
        never pasted into its text. Queries nest; resuming one closes those begun since its last
        answer, which then raise `Busy` if asked for more. A node is an inference. An uncaught
        Prolog exception is raised as `PrologError`, halt/1 as `Halt`, and a limit as `Stopped`,
        which catch/3 cannot catch.

        >>> with Prolog().query("append(Front, Back, Whole)", Whole=[1, 2]) as answers:
        ...     [(answer["Front"], answer["Back"]) for answer in answers]
        [([], [1, 2]), ([1], [2]), ([1, 2], [])]
        """
        budget = Budget(timeout=timeout, node_limit=node_limit, cancel=cancel, trace=trace)
        with self._turns.take():
            term, names = self._read(goal)
        if isinstance(goal, str) and "show_tree" in goal and trace is None:
            term = with_names(term, names)
        given = {**(bindings or {}), **values}
        for name in given:
            if name not in names:
                known = ", ".join(names) or "none"
                raise InputError(f"the goal has no variable {name}; its variables are: {known}")
        shown = tuple(name for name in names if not name.startswith("_"))
        start = partial(self._start, term, names, given, shown, trace)
        return Answers(self._turns, start, shown, budget, limit)

    def once(
        self, goal: str | Term, bindings: Mapping[str, Value] | None = None, /, **keywords: Any
    ) -> Answer | None:
        """The first answer to `goal`, or None. It takes the keywords of `query`.

        >>> Prolog().once("X is 2 ** N", N=100)["X"]
        1267650600228229401496703205376
        """
        with self.query(goal, bindings, **keywords) as answers:
            return next(answers, None)

    def count(
        self, goal: str | Term, bindings: Mapping[str, Value] | None = None, /, **keywords: Any
    ) -> Count:
        """How many answers `goal` has, up to `limit=`. It takes the keywords of `query`.

        >>> Prolog().count("permutation([a, b, c, d], P)")
        24
        """
        return count_of(self.query(goal, bindings, **keywords))

    @overload
    def predicate(
        self, function: F, /, *, name: str | None = ..., arity: int | None = ...
    ) -> F: ...
    @overload
    def predicate(
        self, /, *, name: str | None = ..., arity: int | None = ...
    ) -> Callable[[F], F]: ...
    def predicate(
        self, function: Any = None, /, *, name: str | None = None, arity: int | None = None
    ) -> Any:
        """Define a predicate in Python, directly or as a decorator.

        It gets all the arguments, a `Var` for each unbound one. It returns False to fail, True to
        succeed, or a tuple to unify with the arguments; a generator yields such answers. A function
        that never returns a value succeeds; from any other, None is an `InputError`.
        Raising `PrologError` throws to catch/3; any other exception ends the query and goes on.

        >>> p = Prolog()
        >>> @p.predicate
        ... def divisor(n, d):
        ...     yield from ((n, k) for k in range(1, n + 1) if n % k == 0)
        >>> p.once("findall(D, divisor(12, D), Ds)")["Ds"]
        [1, 2, 3, 4, 6, 12]
        """
        if function is None:
            return partial(self.predicate, name=name, arity=arity)
        name, arity = foreign.signature(function, name, arity, outputs=0)
        self._define(name, arity, foreign.as_predicate(function, name, arity))
        return function

    @overload
    def function(self, function: F, /, *, name: str | None = ..., arity: int | None = ...) -> F: ...
    @overload
    def function(
        self, /, *, name: str | None = ..., arity: int | None = ...
    ) -> Callable[[F], F]: ...
    def function(
        self, function: Any = None, /, *, name: str | None = None, arity: int | None = None
    ) -> Any:
        """Define a predicate whose last argument is what a Python function returns or yields.

        None is failure, and an unbound input is an instantiation error.

        >>> p = Prolog()
        >>> @p.function
        ... def title(text):
        ...     return text.title()
        >>> p.once("title('la règle du jeu', T)")["T"]
        'La Règle Du Jeu'
        """
        if function is None:
            return partial(self.function, name=name, arity=arity)
        name, arity = foreign.signature(function, name, arity, outputs=1)
        self._define(name, arity, foreign.as_function(function, arity))
        return function

    def copy(self) -> Prolog:
        """A new engine with this one's clauses, operators, flags and global variables.

        It has no open query, and its tables are empty. Several threads may copy at once.
        """
        twin = object.__new__(Prolog)
        with _COPYING, self._turns.take(disturbs=False):
            twin._attach(Engine(self._engine.flags["stack_limit"], like=self._engine))
        return twin

    def __copy__(self) -> Prolog:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Prolog:
        return self.copy()

    def _define(self, name: str, arity: int, builtin: Builtin) -> None:
        with self._turns.take():
            self._engine.define("user", name, arity, builtin)

    def _read(self, goal: str | Term) -> tuple[Value, dict[str, Var]]:
        if isinstance(goal, str):
            return frontend.read_goal(self._engine, goal)
        if not isinstance(goal, Term):
            raise InputError(f"a goal is a str or a Term, not {type(goal).__name__}")
        names: dict[str, Var] = {}
        for variable in variables(goal):
            if variable.name and names.setdefault(variable.name, variable) is not variable:
                raise InputError(f"two variables of the goal are named {variable.name}")
        return goal, names

    def _start(
        self,
        goal: Value,
        names: dict[str, Var],
        given: dict[str, Value],
        shown: tuple[str, ...],
        trace: Listener | None,
    ) -> Run:
        if trace is not None:
            from ariane.prolog import resolution

            goal = resolution.traced(self._engine, goal, names, trace)
        inputs = Term("=", [names[name] for name in given], list(given.values()))
        result = Term("-", Var(), Var())
        asking = Term("$answer", inputs, goal, [names[name] for name in shown], *result.args)
        return self._engine.solve(asking, template=result)


def _raise_first(problems: list[InputError]) -> None:
    if problems:
        for other in problems[1:]:
            problems[0].add_note(f"also: {other}")
        raise problems[0]
