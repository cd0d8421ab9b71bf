"""Half-reification: finds the directions of each `literal ⇔ condition` that a model relies on.

If every constraint can only gain from a literal being 1, it need not be 1 whenever its
condition holds. The outputs keep their solutions, though a helper may then have two values.
"""

from collections.abc import Sequence

from ariane.base import Budget
from ariane.cp.cpsat.variables import Variables
from ariane.cp.flat.kinds import handles_of
from ariane.cp.flat.model import AT_MOST, FlatConstraint

_DEFINITIONS = ("linear_iff", "any_iff", "member_iff", "equal_iff")


class Polarity:
    def __init__(self, variables: Variables, budget: Budget) -> None:
        self._variables = variables
        self._tempting: set[tuple[int, int]] = set()
        """A variable, and a sign: moving it that way may satisfy some constraint."""
        flat = variables.flat
        self._either_way(flat.outputs)
        for objective in flat.objectives:
            self._either_way(objective.terms[1::2])
        definitions: dict[int, FlatConstraint] = {}
        for constraint in budget.paced(flat.constraints):
            defined = self._defined_by(constraint)
            if defined is None or definitions.setdefault(defined, constraint) is not constraint:
                self._note_uses(constraint)
        for defined in budget.paced(sorted(definitions, reverse=True)):
            self._note_definition(definitions[defined])

    def relies_on(self, literal: int, value: int) -> bool:
        """Whether it matters that the literal has this value only when its condition says so."""
        if self._variables.is_fixed(literal):
            return self._variables.bounds(literal)[0] == value
        sign, identity, _ = self._variables.placement(literal)
        return (identity, sign if value else -sign) in self._tempting

    def _defined_by(self, constraint: FlatConstraint) -> int | None:
        """A definition may use only older variables, so that none is circular."""
        variables = self._variables
        if constraint[0] not in _DEFINITIONS or variables.is_fixed(constraint[1][-1]):
            return None
        *others, literal = handles_of(variables.flat, constraint)
        defined = variables.placement(literal)[1]
        older = (variables.is_fixed(x) or variables.placement(x)[1] < defined for x in others)
        return defined if all(older) else None

    def _wants(self, x: int, direction: int) -> None:
        sign, identity, _ = self._variables.placement(x)
        self._tempting.add((identity, 1 if sign * direction > 0 else -1))

    def _either_way(self, xs: Sequence[int]) -> None:
        for x in xs:
            self._wants(x, 1)
            self._wants(x, -1)

    def _wants_sum(self, terms: Sequence[int], direction: int) -> None:
        for weight, x in zip(terms[::2], terms[1::2], strict=True):
            self._wants(x, weight * direction)

    def _note_uses(self, constraint: FlatConstraint) -> None:
        kind, arguments, enforcement, _ = constraint
        if enforcement is not None:
            self._wants(enforcement, -1)
        if kind == "clause":
            for x in arguments[0]:
                self._wants(x, 1)
        elif kind == "linear" and arguments[1] == AT_MOST:
            self._wants_sum(arguments[0], -1)
        elif kind != "equal" or len(set(map(self._variables.placement, arguments))) > 1:
            self._either_way(handles_of(self._variables.flat, (kind, arguments, None, 0)))

    def _note_definition(self, constraint: FlatConstraint) -> None:
        kind, arguments, _, _ = constraint
        for direction in [
            2 * value - 1 for value in (0, 1) if self.relies_on(arguments[-1], value)
        ]:
            if kind == "any_iff":
                for x in arguments[0]:
                    self._wants(x, direction)
            elif kind == "linear_iff" and arguments[1] == AT_MOST:
                self._wants_sum(arguments[0], -direction)
            else:
                self._either_way(handles_of(self._variables.flat, constraint)[:-1])
