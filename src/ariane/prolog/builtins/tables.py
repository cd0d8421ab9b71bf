"""The part of library/tabling.pl that is written in Python."""

from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Value


@builtin("$well_founded", 3)
def _well_founded(engine: Context, rules: list[list[int]], *_: Value) -> tuple[Value, ...]:
    """The atoms that are true, and those that are false."""
    from ariane.prolog.well_founded import well_founded_model

    model = well_founded_model(rules)
    return None, [a for a in model if model[a]], [a for a in model if not model[a]]
