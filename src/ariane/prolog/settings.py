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
_ARITHMETIC_CHOICES = {
    "float_rounding": ("to_nearest", "to_positive", "to_negative", "to_zero"),
    "float_overflow": ("error", "infinity"),
    "float_zero_div": ("error", "infinity"),
    "float_undefined": ("error", "nan"),
    "float_underflow": ("ignore", "error"),
    "prefer_rationals": ("false", "true"),
    "iso": ("false", "true"),
    "max_rational_size_action": ("error", "float"),
}
_NO_LIMIT = 2**64 - 1


class Flags(dict[str, Value]):
    def __init__(self, machine: Machine, stack_limit: int) -> None:
        super().__init__(
            {name: values[0] for name, values in (_CHOICES | _ARITHMETIC_CHOICES).items()}
        )
        self["stack_limit"] = stack_limit
        self._machine = machine

    def set(self, name: str, value: Value) -> None:
        self._machine.perform("nb_delete", "$flags")  # current_prolog_flag/2 remembers them there
        if name in _ARITHMETIC_CHOICES or name == "max_rational_size":
            self._set_for_arithmetic(name, value)
            return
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

    def _set_for_arithmetic(self, name: str, value: Value) -> None:
        if name in _ARITHMETIC_CHOICES:
            valid = value in _ARITHMETIC_CHOICES[name]
        else:
            valid = value == "infinite" or (type(value) is int and 0 <= value < _NO_LIMIT)
        if not valid:
            raise errors.domain_error("flag_value", value)
        self[name] = value
        size = self.get("max_rational_size", "infinite")
        self._machine.configure_arithmetic(
            _ARITHMETIC_CHOICES["float_rounding"].index(self["float_rounding"]),
            self["float_overflow"] != "error",
            self["float_zero_div"] != "error",
            self["float_undefined"] != "error",
            self["float_underflow"] != "error",
            self["prefer_rationals"] == "true",
            self["iso"] == "true",
            _NO_LIMIT if size == "infinite" else size,
            self["max_rational_size_action"] == "float",
        )
