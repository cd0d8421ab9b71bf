"""Solutions, statuses and statistics, as MiniZinc expects to read them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product

SEPARATOR = "----------\n"
COMPLETE = "==========\n"
UNSATISFIABLE = "=====UNSATISFIABLE=====\n"
UNKNOWN = "=====UNKNOWN=====\n"


def _integers(values: list[int]) -> str:
    return repr(values)[1:-1]


def _truths(values: list[int]) -> str:
    return bytes(values).replace(b"\0", b"false, ").replace(b"\1", b"true, ").decode()[:-2]


class Output:
    """The variables and arrays that are annotated for output, in the order of the file."""

    def __init__(self) -> None:
        self.handles: list[int] = []
        self._lines: list[tuple[str, Callable[[list[int]], str], slice, str]] = []
        self._arrays: list[tuple[str, list[int], Sequence[str]]] = []

    def add(self, name: str, xs: list[int], boolean: bool, shape: Sequence[str] = ()) -> None:
        """`shape` holds the index sets of an array."""
        opening, closing = (
            (f"array{len(shape)}d({', '.join(shape)}, [", "])") if shape else ("", "")
        )
        run = slice(len(self.handles), len(self.handles) + len(xs))
        spell = _truths if boolean else _integers
        self._lines.append((f"{name} = {opening}", spell, run, f"{closing};\n"))
        self.handles += xs
        if shape and xs:
            self._arrays.append((name, xs, shape))

    def elements(self) -> Iterator[tuple[int, str]]:
        """The handles in arrays, each with a name such as `q[2]`."""
        for name, xs, shape in self._arrays:
            ends = (indices.split("..") for indices in shape)
            places = product(*(range(int(first), int(last) + 1) for first, last in ends))
            for x, place in zip(xs, places, strict=False):
                yield x, f"{name}{list(place)}"

    def solution(self, values: list[int]) -> str:
        """`values` starts with those of `handles`."""
        lines = [f"{start}{spell(values[run])}{end}" for start, spell, run, end in self._lines]
        return "".join(lines) + SEPARATOR


def statistics(figures: Mapping[str, float]) -> str:
    shown = {name: f"{x:.6f}" if isinstance(x, float) else x for name, x in figures.items()}
    return "".join(f"%%%mzn-stat: {name}={x}\n" for name, x in shown.items()) + "%%%mzn-stat-end\n"
