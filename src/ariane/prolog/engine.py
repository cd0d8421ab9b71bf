"""The machine with its Python half: the owner of its queries, limits and built-ins."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ariane._core.prolog import Machine
from ariane.prolog import arithmetic, clpfd, startup, tracing  # noqa: F401 (they declare built-ins)
from ariane.prolog.builtins import flags
from ariane.prolog.context import StateFinder
from ariane.prolog.database import Database
from ariane.prolog.objects import Objects
from ariane.prolog.registry import BUILTINS, Builtin
from ariane.prolog.settings import ADDRESSABLE, DEFAULT_STACK_LIMIT, Flags
from ariane.prolog.terms import Term, Value

if TYPE_CHECKING:
    from ariane.base import Budget

T = TypeVar("T")

STRAY_STOP = "a Python predicate raised StopIteration"
_NEVER = 2**63 - 1

# The built-ins of ISO Prolog. A program may define any other name, and its definition wins.
_RESERVED = {
    0: "! true fail false repeat halt nl flush_output at_end_of_stream",
    1: r"\+ call once throw var nonvar atom number integer float atomic compound callable ground "
    "acyclic_term asserta assertz retract retractall abolish current_predicate halt nl write "
    "writeq write_canonical read put_char get_char peek_char put_code get_code peek_code put_byte "
    "get_byte peek_byte close current_input current_output set_input set_output flush_output "
    "at_end_of_stream dynamic discontiguous multifile initialization",
    2: r", ; -> *-> : call = \= == \== @< @> @=< @>= =.. is =:= =\= < > =< >= copy_term clause "
    "unify_with_occurs_check subsumes_term term_variables sort keysort length atom_length "
    "atom_chars atom_codes char_code number_chars number_codes write writeq write_canonical "
    "write_term read read_term put_char get_char peek_char put_code get_code peek_code put_byte "
    "get_byte peek_byte close stream_property set_prolog_flag current_prolog_flag phrase "
    "char_conversion current_char_conversion set_stream_position",
    3: "call catch findall bagof setof functor arg compare atom_concat op current_op open "
    "write_term read_term phrase",
    4: "call open",
    5: "call sub_atom",
    6: "call",
    7: "call",
    8: "call",
}

# The compiler puts these inline, so for the sake of steady counts they are never inferences.
_NOT_INFERENCES = (
    r"! true fail false not once ignore forall \= == \== is < =< =:= =\= >= > var nonvar attvar "
    "atom integer rational float number string atomic compound callable"
)
_RELATIONS = ("#=", "#\\=", "#<", "#=<", "#>", "#>=")
# As for call/N, the machine counts their goal in their place.
_META_CALLS = ("$call_in", "$call_collected", "$delimit")


class _States(dict[Any, Any]):
    def __init__(self, engine: Engine) -> None:
        self._engine = weakref.ref(engine)

    def __missing__(self, kind: Callable[[Any], T]) -> T:
        made = self[kind] = kind(self._engine())
        return made


class Run(Iterator[Value]):
    """The answers to a goal. Resuming it closes the runs that were begun since its last answer."""

    def __init__(self, engine: Engine, goal: Value, template: Value) -> None:
        self._engine = engine
        self.query = engine.machine.open(goal, template)

    @property
    def more(self) -> bool:
        """False once no choice point is left."""
        return self.query.more

    def __next__(self) -> Value:
        try:
            answer = self._engine.machine.next(self.query)
        except StopIteration as stray:  # it would pass for the end of the answers
            raise RuntimeError(STRAY_STOP) from stray
        if answer is None:
            raise StopIteration
        return answer

    def close(self) -> None:
        """Undo it, at once if no later run is open, and otherwise when the last of those ends."""
        self._engine.machine.close(self.query)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Engine:
    """One Prolog database and its stacks. It is not safe to share between threads."""

    def __init__(
        self,
        stack_limit: int = DEFAULT_STACK_LIMIT,
        like: Engine | None = None,
        *,
        allow_python: bool = False,
    ) -> None:
        self.machine = Machine(weakref.ref(self), min(stack_limit, ADDRESSABLE))
        self.database = Database(self.machine)
        self.flags = Flags(self.machine, stack_limit)
        self.objects = Objects()
        self.allows_python: bool = like.allows_python if like else allow_python
        self.foreign: list[Builtin] = []
        self._adopted: int = like._adopted if like else 0
        self._states = _States(self)
        self.state: StateFinder = self._states.__getitem__
        # Those in force, each with the counts of inferences at which it began and runs out.
        self._budgets: list[tuple[Budget, int, int]] = []
        self.checks: list[Callable[[], None]] = []  # of the limits that have no budget in force
        startup.connect(self)
        if like:
            self._copy(like)
            return
        startup.boot(self.machine)
        for name, arity in arithmetic.EVALUABLES:
            self.machine.define_evaluable(name, arity)
        for arity, names in _RESERVED.items():
            for name in names.split():
                self.machine.declare("system", name, arity, "reserved")
        free = set(_NOT_INFERENCES.split())
        for _, name, arity, *_ in self.machine.predicates("system"):
            if name in free or (name[0] == "$" and name not in _META_CALLS):
                self.machine.declare("system", name, arity, "free")
        for name in _RELATIONS:
            self.machine.declare("clpfd", name, 2, "free")
        self.adopt_builtins()
        self.flags.update(flags.defaults() | self.flags)

    def _copy(self, other: Engine) -> None:
        self.machine.copy_from(other.machine)
        self.flags.update(other.flags)
        self.objects = Objects(like=other.objects)
        self.foreign = list(other.foreign)
        for kind, state in list(other._states.items()):
            if hasattr(state, "copy"):
                self._states[kind] = state.copy(self)

    def drop_states(self) -> None:
        """They refer to the engine, whose memory would otherwise wait for Python's collector."""
        self._states.clear()

    def solve(self, goal: Value, module: str = "user", template: Value = None) -> Run:
        """Copies of `template`, by default the goal, as each answer instantiates it."""
        return Run(self, Term(":", module, goal), goal if template is None else template)

    def once(self, goal: Value, module: str = "user") -> Value | None:
        """A copy of the goal as its first answer instantiates it, or None."""
        with self.solve(goal, module) as run:
            return next(run, None)

    @contextmanager
    def limited(self, budget: Budget) -> Iterator[None]:
        self.begin_limits(budget)
        try:
            yield
        finally:
            self.end_limits()

    @property
    def _last_inference(self) -> int:
        return self._budgets[-1][2] if self._budgets else _NEVER

    def begin_limits(self, budget: Budget) -> None:
        """Until `end_limits`, hold what runs to `budget`, whose nodes are inferences."""
        start, left = self.machine.inferences, budget.nodes_left()
        last = self._last_inference
        if left is not None and start + left < last:
            self.machine.stop_after(last := start + left)
        self._budgets.append((budget, start, last))

    def end_limits(self) -> None:
        budget, start, last = self._budgets.pop()
        budget.stats.nodes += min(self.machine.inferences, last) - start
        if last != _NEVER:
            self.machine.stop_after(self._last_inference)

    def adopt_builtins(self) -> bool:
        """Define the built-ins that have been declared since the last time. Were there any?"""
        declared = list(BUILTINS.items())[self._adopted :]
        self._adopted += len(declared)
        for (name, arity), builtin in declared:
            self.define("system", name, arity, builtin)
            if name[0] == "$":
                self.machine.declare("system", name, arity, "free")
        return bool(declared)

    def define(self, module: str, name: str, arity: int, builtin: Builtin) -> None:
        self.machine.define_foreign(module, name, arity, len(self.foreign), builtin.meta)
        self.foreign.append(builtin)

    # What the machine calls.

    evaluate = arithmetic.evaluate

    def autoload(self, module: str, name: str, arity: int) -> bool:
        from ariane.prolog.loading.loader import Loader

        if (name, arity) in BUILTINS and self.adopt_builtins():
            return True
        return self.state(Loader).autoload(module, name, arity)

    def check_limits(self) -> None:
        for budget, _, last in self._budgets:
            if self.machine.inferences > last:
                stop = budget.stopped()
                stop.reason = "node_limit"
                raise stop
            budget.check()
        for check in self.checks:
            check()
