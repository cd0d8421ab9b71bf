"""Mistakes in the writing of a model."""

from ariane.base.errors import MisuseError


def foreign(what: object) -> MisuseError:
    return MisuseError(
        f"{what} belongs to another model; declare its variables on the model that uses them, "
        "as in x = m.int(...), m.add(x ...)"
    )
