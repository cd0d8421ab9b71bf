"""What the machine's reader and writer leave to Python, and a spare machine for them."""

import threading
from collections.abc import Callable

from ariane._core.prolog import Machine
from ariane.prolog.settings import DEFAULT_STACK_LIMIT
from ariane.prolog.syntax import operators
from ariane.prolog.syntax.cycles import cut_cycles
from ariane.prolog.syntax.lookalikes import TWINS
from ariane.prolog.syntax.numbers import exact_text, integer_value
from ariane.prolog.terms import String, Term, Value

_MOST_SPARE_ATOMS = 50_000
_USES_BETWEEN_COUNTS = 64


def _as_equations(term: Value) -> Term:
    """A cyclic term as `@(Skeleton, Equations)`, whose variables are written S_1, S_2, ..."""
    skeleton, equations = cut_cycles(term, lambda number: Term("$VAR", -number))
    return Term("@", skeleton, [Term("=", *equation) for equation in equations])


SERVICES: dict[str, Callable[..., Value]] = {
    "number_text": lambda number, base: String(exact_text(number, base)),
    "integer_value": lambda digits, base: integer_value(digits.text, base),
    "as_equations": _as_equations,
}


def teach_syntax(machine: Machine) -> None:
    operators.define_standard(machine)
    machine.apply("$notation", "lookalikes", "".join(TWINS))


class _Spare(threading.local):
    """It stands in for the engine of its machine, which runs no goals."""

    machine: Machine | None = None
    uses = 0

    def check_limits(self) -> None:
        pass


_spare = _Spare()


def spare_machine() -> Machine:
    """This thread's machine for text that belongs to no engine. It has the standard syntax."""
    _spare.uses += 1
    machine = _spare.machine
    if machine is None or (
        # Only running goals collects atoms, so it is replaced once it has many.
        _spare.uses % _USES_BETWEEN_COUNTS == 0
        and machine.statistics()["atoms"] > _MOST_SPARE_ATOMS
    ):
        machine = _spare.machine = Machine(lambda: _spare, DEFAULT_STACK_LIMIT)
        machine.services = SERVICES
        teach_syntax(machine)
    return machine
