"""The machine with its Python half: what built-ins, the loader and the toplevel work with."""

import copy
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, TypeVar

from ariane._core.prolog import Machine
from ariane.base.budget import Budget
from ariane.prolog import arithmetic, errors, startup
from ariane.prolog.pacing import LIMITS
from ariane.prolog.registry import BUILTINS, Builtin
from ariane.prolog.terms import Term, Value

if TYPE_CHECKING:
    from random import Random

T = TypeVar("T")

DEFAULT_STACK_LIMIT = 1 << 30
SMALLEST_STACK_LIMIT = 1 << 16
LARGEST_STACK_LIMIT = 1 << 40
_NEVER = 2**63 - 1

_CHOICES = {
    "unknown": ("error", "fail", "warning"),
    "occurs_check": ("false", "true", "error"),
    "optimise_guards": ("true", "false"),
}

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
    "get_byte peek_byte close stream_property set_prolog_flag current_prolog_flag phrase",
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
    "atom integer float number string atomic compound callable"
)
_RELATIONS = ("#=", "#\\=", "#<", "#=<", "#>", "#>=")
# As for call/N, the machine counts their goal in their place.
_META_CALLS = ("$call_in", "$call_collected", "$delimit")


class PredicateInfo(NamedTuple):
    module: str
    name: str
    arity: int
    dynamic: bool
    discontiguous: bool
    multifile: bool
    foreign: bool
    tabled: bool
    meta: str
    clauses: int
    source: int
    """With `line`, where its first clause came from."""
    line: int


class _Allowance(NamedTuple):
    """A budget in force, with the counts of inferences at which it began and runs out."""

    budget: Budget
    start: int
    last: int


class _State(Protocol):
    def __call__(self, kind: Callable[["Engine"], T], /) -> T: ...


class _States(dict[Any, Any]):
    def __init__(self, engine: "Engine") -> None:
        self._engine = weakref.ref(engine)

    def __missing__(self, kind: Callable[[Any], T]) -> T:
        made = self[kind] = kind(self._engine())
        return made


class Run(Iterator[Value]):
    """The answers to a goal. Resuming it closes the runs that were begun since its last answer."""

    def __init__(self, engine: "Engine", goal: Value, template: Value) -> None:
        self._engine = engine
        self._query = engine.machine.open(goal, template)

    @property
    def more(self) -> bool:
        """False once no choice point is left."""
        return self._query.more

    def __next__(self) -> Value:
        machine = self._engine.machine
        outer = LIMITS.set(machine.poll)
        try:
            answer = machine.next(self._query)
        except StopIteration as stray:  # it would pass for the end of the answers
            raise RuntimeError("a Python predicate raised StopIteration") from stray
        finally:
            LIMITS.reset(outer)
        if answer is None:
            raise StopIteration
        return answer

    def close(self) -> None:
        """Undo it, at once if no later run is open, and otherwise when the last of those ends."""
        self._engine.machine.close(self._query)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Engine:
    """One Prolog database and its stacks. It is not safe to share between threads."""

    def __init__(
        self, stack_limit: int = DEFAULT_STACK_LIMIT, like: "Engine | None" = None
    ) -> None:
        from ariane.prolog import frontend, machine_builtins, tracing  # noqa: F401 (they fill BUILTINS)

        self.machine = Machine(weakref.ref(self), stack_limit)
        self.flags: dict[str, Value] = {name: values[0] for name, values in _CHOICES.items()}
        self.flags["stack_limit"] = stack_limit
        self.foreign: list[Builtin] = []
        self._adopted: int = like._adopted if like else 0
        self._states = _States(self)
        self.state: _State = self._states.__getitem__
        """`state(kind)` is this engine's one `kind(engine)`, made on first use."""
        self._budgets: list[_Allowance] = []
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
        frontend.install(self)

    def _copy(self, other: "Engine") -> None:
        self.machine.copy_from(other.machine)
        self.flags = copy.copy(other.flags)
        self.foreign = list(other.foreign)
        for kind, state in list(other._states.items()):
            if hasattr(state, "copy"):
                self._states[kind] = state.copy(self)

    def drop_states(self) -> None:
        """They refer to the engine, whose memory would otherwise wait for Python's collector."""
        self._states.clear()

    @cached_property
    def random(self) -> "Random":
        from random import Random

        return Random()

    def set_flag(self, name: str, value: Value) -> None:
        if name == "stack_limit":
            valid = type(value) is int and SMALLEST_STACK_LIMIT <= value <= LARGEST_STACK_LIMIT
        else:
            valid = name not in _CHOICES or value in _CHOICES[name]
        if not valid:
            raise errors.domain_error("flag_value", Term("+", name, value))
        flags = self.flags
        flags[name] = value
        self.machine.configure(
            flags["stack_limit"],
            flags["unknown"] == "error",
            flags["occurs_check"] != "false",
            flags["optimise_guards"] == "true",
        )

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

    def begin_limits(self, budget: Budget) -> None:
        """Until `end_limits`, hold what runs to `budget`, whose nodes are inferences."""
        start, left = self.machine.inferences, budget.nodes_left()
        last = self._budgets[-1].last if self._budgets else _NEVER
        if left is not None and start + left < last:
            self.machine.stop_after(last := start + left)
        self._budgets.append(_Allowance(budget, start, last))

    def end_limits(self) -> None:
        budget, start, last = self._budgets.pop()
        budget.stats.nodes += min(self.machine.inferences, last) - start
        if last != _NEVER:
            self.machine.stop_after(self._budgets[-1].last if self._budgets else _NEVER)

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

    def add_clause(self, term: Value, module: str = "user", source: int = 0, line: int = 0) -> None:
        """As consulting does: the predicate is static unless it was declared dynamic."""
        self.machine.add_clause(term, module, source, line)

    def forget_source(self, source: int) -> None:
        self.machine.forget_source(source)

    def declare(self, module: str, name: str, arity: int, property: str) -> None:
        """`property` is "dynamic", "discontiguous" or "multifile"."""
        self.machine.declare(module, name, arity, property)

    def declare_meta(self, module: str, name: str, arity: int, spec: str) -> None:
        self.machine.declare_meta(module, name, arity, spec)

    def wipe(self, module: str, name: str, arity: int) -> None:
        self.machine.wipe(module, name, arity)

    def import_predicate(
        self, into: str, source_module: str, name: str, arity: int, alias: str | None = None
    ) -> None:
        self.machine.import_predicate(into, source_module, name, arity, alias or name)

    def mark_library(self, module: str) -> None:
        """Keep the user's definitions out of `module`, and tracers too."""
        self.machine.mark_library(module)

    def predicate(self, module: str, name: str, arity: int) -> PredicateInfo | None:
        """The definition that `module` sees, without autoloading."""
        found = self.machine.predicate(module, name, arity)
        return PredicateInfo(*found) if found else None

    def predicates(self, module: str | None = None) -> list[PredicateInfo]:
        return [PredicateInfo(*found) for found in self.machine.predicates(module)]

    def clauses(self, module: str, name: str, arity: int) -> list[tuple[Value, Value]]:
        return self.machine.clauses(module, name, arity)

    def statistics(self) -> dict[str, int]:
        return self.machine.statistics()

    # What the machine calls.

    evaluate = arithmetic.evaluate

    def autoload(self, module: str, name: str, arity: int) -> bool:
        from ariane.prolog import frontend

        if (name, arity) in BUILTINS and self.adopt_builtins():
            return True
        return bool(frontend.autoload(self, module, name, arity))

    def check_limits(self) -> None:
        for budget, _, last in self._budgets:
            if self.machine.inferences > last:
                stop = budget.stopped()
                stop.reason = "node_limit"
                raise stop
            budget.check()
