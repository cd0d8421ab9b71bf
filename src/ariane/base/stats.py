"""How much work a search did."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any


class Stats(Mapping[str, Any]):
    """Counters, as attributes and as a mapping.

    Every search has `nodes`, `failures` and `seconds`; an engine adds its own, such as `tests`.
    """

    nodes: int
    failures: int
    seconds: float

    def __init__(
        self, nodes: int = 0, failures: int = 0, seconds: float = 0.0, **others: float
    ) -> None:
        self.nodes = nodes
        self.failures = failures
        self.seconds = seconds
        vars(self).update(others)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))

    def add(self, work: Mapping[str, float]) -> None:
        """Add the counters of a sub-search. Its time is left out: this search's clock ran too."""
        counters = vars(self)
        for name, amount in work.items():
            if name != "seconds":
                counters[name] = counters.get(name, 0) + amount

    def __repr__(self) -> str:
        shown = (f"{name}={round(value, 6)}" for name, value in self.items())
        return f"Stats({', '.join(shown)})"
