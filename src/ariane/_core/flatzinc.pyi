"""Reads the items of a FlatZinc file into a flat model. A place counts bytes of UTF-8."""

from collections.abc import Callable
from typing import Any

from ariane.base.budget import Budget
from ariane.cp.flat.model import FlatConstraint, FlatModel
from ariane.cp.flatzinc.registry import Predicate

class Mistake(Exception):
    """Its arguments are a code, a subject and what was found: see cp/flatzinc/mistakes.py."""

class Parser:
    def __init__(
        self, text: str, model: FlatModel, predicates: dict[str, list[Predicate]], budget: Budget, /
    ) -> None: ...
    def read(self, names: dict[int, str] | None, /) -> tuple[list[Any], int, int]:
        """Returns the solve item's annotations, its sense or 0, and the place of its objective."""
    def check_the_end(self) -> None: ...
    def value(self, type: str, place: int, /) -> Any: ...
    def posted(self, phase: int, /) -> list[FlatConstraint]:
        """The constraints that templates gave."""
    def calls(self, phase: int, /) -> list[tuple[int, Callable[..., object], tuple[Any, ...], int]]:
        """The others: how many of `posted` come first, the function, its arguments, the origin."""
    @property
    def origin(self) -> int:
        """The place of the last item that was begun."""
    @property
    def variables(self) -> int: ...
    @property
    def constraints(self) -> int: ...
    @property
    def shown(self) -> list[tuple[str, Any, bool, Any, int]]:
        """A name, its handle or handles, whether Boolean, its index sets if any, its origin."""
