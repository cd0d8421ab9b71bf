"""An engine's Prolog flags. The machine is told of those that it acts on."""

from ariane._core.prolog import Machine
from ariane.base.platform import IN_BROWSER
from ariane.prolog import errors
from ariane.prolog.terms import Term, Value

DEFAULT_STACK_LIMIT = 1 << (27 if IN_BROWSER else 30)
SMALLEST_STACK_LIMIT = 1 << 16
LARGEST_STACK_LIMIT = 1 << 40
# A browser accepts a higher limit, but its memory runs out first.
ADDRESSABLE = 1 << 30 if IN_BROWSER else LARGEST_STACK_LIMIT

# The first choice is the default.
_CHOICES = {
    "unknown": ("error", "fail", "warning"),
    "occurs_check": ("false", "true", "error"),
    "optimise_guards": ("true", "false"),
    "determinism_error": ("error", "warning", "silent"),
}


class Flags(dict[str, Value]):
    def __init__(self, machine: Machine, stack_limit: int) -> None:
        super().__init__({name: values[0] for name, values in _CHOICES.items()})
        self["stack_limit"] = stack_limit
        self._machine = machine

    def set(self, name: str, value: Value) -> None:
        if name == "stack_limit":
            valid = type(value) is int and SMALLEST_STACK_LIMIT <= value <= LARGEST_STACK_LIMIT
        else:
            valid = name not in _CHOICES or value in _CHOICES[name]
        if not valid:
            raise errors.domain_error("flag_value", Term("+", name, value))
        self[name] = value
        if name in ("double_quotes", "back_quotes"):
            self._machine.apply("$notation", name, value)
        self._machine.configure(
            min(self["stack_limit"], ADDRESSABLE),
            self["unknown"] == "error",
            self["occurs_check"] != "false",
            self["optimise_guards"] == "true",
        )
