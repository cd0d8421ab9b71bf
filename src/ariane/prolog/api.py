"""Prolog from Python."""

from __future__ import annotations

import threading
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ariane.base.arguments import whole_number
from ariane.base.budget import Budget, Flag
from ariane.base.errors import Busy, InputError
from ariane.base.events import Listener
from ariane.base.solutions import Solutions, count_of
from ariane.prolog import foreign, frontend
from ariane.prolog.engine import Engine, Run
from ariane.prolog.errors import PrologError
from ariane.prolog.registry import Builtin
from ariane.prolog.settings import DEFAULT_STACK_LIMIT, LARGEST_STACK_LIMIT, SMALLEST_STACK_LIMIT
from ariane.prolog.terms import Term, Value, Var, variables
from ariane.prolog.tracing import with_names

if TYPE_CHECKING:
    from ariane.base.result import Count

F = TypeVar("F", bound=Callable[..., Any])

_BUSY = "another thread is using this Prolog engine; give each thread a copy() of it"
_OVERTAKEN = (
    "this query was closed when an earlier one was resumed; to step through two side by side, "
    "make a list of one, or run it on a copy() of the engine"
)
_COPYING = threading.RLock()


class Answer(Mapping[str, Value]):
    """The values of a query's variables, by name. It is a copy, which outlives the query.

    `residuals` lists the constraints still on those variables, as goals. An answer is always true,
    even that of a query without variables.
    """

    __slots__ = ("_values", "residuals")

    def __init__(self, values: dict[str, Value], residuals: list[Value]) -> None:
        self._values = values
        self.residuals = residuals

    def __getitem__(self, name: str) -> Value:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        residuals = f", residuals={self.residuals!r}" if self.residuals else ""
        return f"Answer({self._values!r}{residuals})"


class Prolog:
    """An independent Prolog engine, with its own database, operators, flags and streams.

    A program that it runs can read and write files, as in any Prolog. Recursion that needs more
    than `stack_limit` bytes ends in a resource error. One thread uses an engine at a time; another
    gets `Busy`, and should have a `copy()`.

    >>> p = Prolog()
    >>> p.consult_text("parent(ann, bob). parent(ann, cléo).")
    >>> [answer["Y"] for answer in p.query("parent(X, Y)", X="ann")]
    ['bob', 'cléo']
    """

    def __init__(self, *, stack_limit: int = DEFAULT_STACK_LIMIT) -> None:
        limit = whole_number(stack_limit, "stack_limit", SMALLEST_STACK_LIMIT, LARGEST_STACK_LIMIT)
        self._attach(Engine(limit))

    def _attach(self, engine: Engine) -> None:
        self._engine = engine
        self._lock = threading.RLock()
        self._runs: dict[Run, threading.Thread] = {}
        self._dropped: list[Run] = []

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
        with budget, self._turn(budget):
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
        with budget, self._turn(budget):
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
        with self._turn():
            term, names = self._read(goal)
        if isinstance(goal, str) and "show_tree" in goal and trace is None:
            term = with_names(term, names)
        given = {**(bindings or {}), **values}
        for name in given:
            if name not in names:
                known = ", ".join(names) or "none"
                raise InputError(f"the goal has no variable {name}; its variables are: {known}")
        return Solutions(self._answers(term, names, given, budget), budget, limit)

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
        with _COPYING, self._turn(disturbs=False):
            twin._attach(Engine(self._engine.flags["stack_limit"], like=self._engine))
        return twin

    def __copy__(self) -> Prolog:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Prolog:
        return self.copy()

    def _define(self, name: str, arity: int, builtin: Builtin) -> None:
        with self._turn():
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

    def _answers(
        self, goal: Value, names: dict[str, Var], given: dict[str, Value], budget: Budget
    ) -> Generator[Answer, None, None]:
        shown = {name: variable for name, variable in names.items() if not name.startswith("_")}
        result = [Var(), Var()]
        with self._turn():
            if budget.trace is not None:
                from ariane.prolog import resolution

                goal = resolution.traced(self._engine, goal, names, budget.trace)
            inputs = Term("=", [names[name] for name in given], list(given.values()))
            asking = Term("$answer", inputs, goal, list(shown.values()), *result)
            run = self._engine.solve(asking, template=result)
            self._runs[run] = threading.current_thread()
        try:
            more = True
            while True:
                with self._turn(budget, resuming=run):
                    if more and not run.more:
                        raise Busy(_OVERTAKEN)
                    found = next(run, None)
                    if not (more := run.more):
                        run.close()
                if found is None:
                    return
                yield Answer(dict(zip(shown, found[0], strict=True)), found[1])
        finally:
            # Python's collector may get here from any thread, while another is running.
            self._dropped.append(run)
            if self._lock.acquire(blocking=False):
                try:
                    with self._turn(disturbs=False):
                        pass
                finally:
                    self._lock.release()

    @contextmanager
    def _turn(
        self, budget: Budget | None = None, resuming: Run | None = None, disturbs: bool = True
    ) -> Iterator[None]:
        """The calling thread's use of the engine."""
        if not self._lock.acquire(blocking=False):
            raise Busy(_BUSY)
        try:
            while self._dropped:
                self._runs.pop(dropped := self._dropped.pop(), None)
                dropped.close()
            thread = threading.current_thread()
            if resuming:
                self._runs[resuming] = thread
            for run, owner in self._runs.items() if disturbs and not resuming else ():
                if owner is not thread and run.more and owner.is_alive():
                    raise Busy(_BUSY)
            if budget is None:
                yield
            else:
                self._engine.begin_limits(budget)
                try:
                    budget.check()
                    yield
                finally:
                    self._engine.end_limits()
        except PrologError as error:
            error.message = frontend.error_text(self._engine, error.term)
            raise
        finally:
            try:
                frontend.flush(self._engine)
            finally:
                self._lock.release()


def _raise_first(problems: list[InputError]) -> None:
    if problems:
        for other in problems[1:]:
            problems[0].add_note(f"also: {other}")
        raise problems[0]
