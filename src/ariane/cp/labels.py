"""Arguments that go side by side, where dictionaries or pandas' tables give their items labels."""

from collections.abc import Mapping, Sequence
from typing import Any

from ariane.base import InputError
from ariane.cp.expressions import plain


def labels_of(items: Any) -> list[Any] | None:
    if isinstance(items, Mapping):
        return list(items)
    return list(items.index) if hasattr(items, "iloc") else None


def lined_up(items: Any, first: Any, name: str) -> Any:
    """The items in the order of the first argument, if both have labels.

    A dictionary is reordered by its keys. Two tables are not: their labels may be left over from
    sorting, so another order is refused.
    """
    if hasattr(first, "columns") and hasattr(items, "columns"):
        lined_up(items.columns.to_series(), first.columns.to_series(), name)
    labels, own = labels_of(first), labels_of(items)
    if labels is None or own is None or own == labels:
        return items
    dictionaries = isinstance(items, Mapping) + isinstance(first, Mapping)
    if dictionaries < 2 and set(own).isdisjoint(labels):
        return items
    if not dictionaries:
        raise InputError(
            f"the labels of {name} differ from those of the first table, or are in another "
            "order; line them up with reindex, or pass .tolist() to go by position"
        )
    entries = items if isinstance(items, Mapping) else dict(zip(own, plain(items), strict=True))
    for label in labels:
        if label not in entries or len(entries) < len(own):
            raise InputError(f"{name} needs one entry for {label!r}")
    return [entries[label] for label in labels]


def check_order(table: Any, labels: Sequence[Any] | None, name: str) -> None:
    """Refuse a table that is read by position, if its labels suggest another order."""
    if not hasattr(table, "iloc"):
        return
    axes = [list(axis) for axis in table.axes]
    for axis in axes:
        for order in (axes[0], labels):
            if order is not None and axis != list(order) and set(axis) == set(order):
                raise InputError(
                    f"the labels of {name} are not in the order {_shown(order)}; line them up "
                    "with reindex, or pass .to_numpy() to go by position"
                )


def by_number(items: Any, name: str) -> list[Any]:
    """Items that are known by their positions, as bins and places are."""
    if isinstance(items, Mapping):
        numbers = range(len(items))
        return [items[key] for key in (numbers if set(items) == set(numbers) else items)]
    if hasattr(items, "iloc"):
        check_order(items, range(len(items)), name)
    return list(plain(items))


def _shown(labels: Sequence[Any]) -> str:
    return ", ".join(map(str, labels[:4])) + ", ..." * (len(labels) > 4)
