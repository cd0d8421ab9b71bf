"""Tells whether a proposed solution is right, and if not, why. It may be anything at all."""

from collections.abc import Hashable, Iterable, Mapping, Set
from numbers import Real
from typing import Any, Unpack

from ariane.base import InputError, Limits, brief


class Checker:
    """A puzzle writes its rules once, in `check_rules`, and inherits both questions about them."""

    __slots__ = ()

    def check_rules(self, candidate: Any) -> None:
        """Raise a `ValueError` that names the first rule that `candidate` breaks, if any."""
        if type(self).is_solution is Checker.is_solution:
            raise NotImplementedError(f"{type(self).__name__} must define check_rules")

    def is_solution(self, candidate: Any) -> bool:
        """Whether `candidate` obeys the rules. None never does."""
        if candidate is None:
            return False
        try:
            self.check_rules(candidate)
        except ValueError:
            return False
        return True

    def why_wrong(self, candidate: Any, **limits: Unpack[Limits]) -> str | None:
        """What is wrong with a proposed answer, in a sentence; None if it is right.

        The answer None means "there is no solution". To check it, the puzzle is searched within
        the `limits`, and `Stopped` is raised if they come first.
        """
        if candidate is None:
            return "there is a solution" if self._is_solvable(**limits) else None
        try:
            self.check_rules(candidate)
        except ValueError as error:
            return str(error)
        if type(self).is_solution is Checker.is_solution:
            return None
        try:  # a subclass has rules in `is_solution` alone, which gives no reasons
            return None if self.is_solution(candidate) else "it breaks a rule of the puzzle"
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            return f"it does not have the form of a solution ({error})"

    def _is_solvable(self, **limits: Unpack[Limits]) -> bool:
        raise NotImplementedError


def shown(value: object) -> str:
    """Text keeps its quotes, so that "1" is not mistaken for 1."""
    return brief(repr(value) if isinstance(value, str) else value)


def items_in(value: Any, what: str, length: int | None = None) -> list[Any]:
    """The items of a list, a tuple or an array."""
    items = value.tolist() if hasattr(value, "tolist") else value
    is_list = isinstance(items, Iterable) and hasattr(items, "__len__")
    if not is_list or isinstance(items, str | Mapping | Set):
        raise InputError(f"{what} must be a list, not {shown(value)}")
    if length not in (None, len(items)):
        raise InputError(f"{what} must have length {length}, not {len(items)}")
    return list(items)


def number_in(value: Any, what: str, allowed: range | None = None) -> int:
    """A number that is whole, even if its type is not: NumPy's zeros are floats."""
    is_whole = isinstance(value, Real) and value % 1 == 0
    if not is_whole:
        raise InputError(f"{what} must be a whole number, not {shown(value)}")
    if allowed is not None and int(value) not in allowed:
        raise InputError(f"{what} must be from {allowed[0]} to {allowed[-1]}, not {shown(value)}")
    return int(value)


def numbers_in(value: Any, like: list[Any], place: str = "") -> list[int]:
    """In reading order, the numbers of nested lists that must have the same shape as `like`."""
    items = items_in(value, f"the item {place}" if place else "the answer", len(like))
    numbers = []
    for at, (item, model) in enumerate(zip(items, like, strict=True)):
        if isinstance(model, list):
            numbers += numbers_in(item, model, f"{place}[{at}]")
        else:
            numbers.append(
                item if type(item) is int else number_in(item, f"the item {place}[{at}]")
            )
    return numbers


def values_for(value: Any, keys: Iterable[Any], key: str, what: str) -> list[Any]:
    """What a dictionary holds for each of the `keys`, which must be its only ones."""
    if not isinstance(value, Mapping):
        raise InputError(f"the answer must map each {key} to its {what}, not be {shown(value)}")
    known = dict.fromkeys(keys)
    for name in value:
        if name not in known:
            raise InputError(f"there is no {key} {shown(name)}")
    for name in known:
        if name not in value:
            raise InputError(f"the {key} {shown(name)} has no {what}")
    return [value[name] for name in known]


def first_repeat(items: Iterable[Hashable]) -> tuple[int, int] | None:
    """The places of two equal items, if there are any."""
    places: dict[Hashable, int] = {}
    for place, item in enumerate(items):
        if (first := places.setdefault(item, place)) != place:
            return first, place
    return None


def check_unrepeated(items: list[Any]) -> None:
    if repeat := first_repeat(items):
        raise InputError(f"{shown(items[repeat[0]])} is used twice")


def check_sum(name: str, numbers: list[int], total: int) -> None:
    if sum(numbers) != total:
        raise InputError(f"{name}, {brief(numbers)}, adds up to {sum(numbers)}, not {total}")


def frozen(value: Any, depth: int = 8) -> Any:
    """Lists and arrays as tuples, so that `[1, 2]` can stand for the state `(1, 2)`."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if depth and type(value) in (list, tuple):
        return tuple(frozen(item, depth - 1) for item in value)
    return value
