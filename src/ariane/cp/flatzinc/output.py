"""Solutions, statuses and statistics, as MiniZinc expects to read them."""

from collections.abc import Mapping, Sequence

SEPARATOR = "----------\n"
COMPLETE = "==========\n"
UNSATISFIABLE = "=====UNSATISFIABLE=====\n"
UNKNOWN = "=====UNKNOWN=====\n"
_TRUTHS = ("false", "true")


class Output:
    """The variables and arrays that are annotated for output, in the order of the file."""

    def __init__(self) -> None:
        self.handles: list[int] = []
        self._pieces: list[str] = []
        self._booleans: list[slice] = []

    def add(self, name: str, xs: list[int], boolean: bool, shape: Sequence[str] = ()) -> None:
        """`shape` holds the index sets of an array."""
        cells = ", ".join(["%s"] * len(xs))
        value = f"array{len(shape)}d({', '.join(shape)}, [{cells}])" if shape else cells
        self._pieces.append(f"{name} = {value};\n")
        if boolean:
            self._booleans.append(slice(len(self.handles), len(self.handles) + len(xs)))
        self.handles += xs

    def solution(self, values: Sequence[int]) -> str:
        """`values` starts with those of `handles`."""
        cells: list[object] = list(values[: len(self.handles)])
        for run in self._booleans:
            cells[run] = [_TRUTHS[value] for value in values[run]]
        return "".join(self._pieces) % tuple(cells) + SEPARATOR


def statistics(figures: Mapping[str, float]) -> str:
    shown = {name: f"{x:.6f}" if isinstance(x, float) else x for name, x in figures.items()}
    return "".join(f"%%%mzn-stat: {name}={x}\n" for name, x in shown.items()) + "%%%mzn-stat-end\n"
