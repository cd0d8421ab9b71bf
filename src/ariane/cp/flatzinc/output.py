"""Solutions, statuses and statistics, as MiniZinc expects to read them."""

from collections.abc import Callable, Mapping, Sequence

SEPARATOR = "----------\n"
COMPLETE = "==========\n"
UNSATISFIABLE = "=====UNSATISFIABLE=====\n"
UNKNOWN = "=====UNKNOWN=====\n"
_TRUTHS = {0: "false", 1: "true"}


class Output:
    """The variables and arrays that are annotated for output, in the order of the file."""

    def __init__(self) -> None:
        self.handles: list[int] = []
        self._pieces = [""]  # fixed text, with a place for a value between each two
        self._runs: list[tuple[slice, slice, Callable[[int], str]]] = []

    def add(self, name: str, xs: list[int], boolean: bool, shape: Sequence[str] = ()) -> None:
        """`shape` holds the index sets of an array."""
        opening, closing = (
            (f"array{len(shape)}d({', '.join(shape)}, [", "])") if shape else ("", "")
        )
        first, last = len(self.handles), len(self.handles) + len(xs)
        self._pieces[-1] += f"{name} = {opening}"
        if xs:
            self._pieces += ["", ", "] * len(xs)
            self._pieces[-1] = ""
        self._pieces[-1] += f"{closing};\n"
        spell: Callable[[int], str] = _TRUTHS.__getitem__ if boolean else repr
        self._runs.append((slice(2 * first + 1, 2 * last, 2), slice(first, last), spell))
        self.handles += xs

    def solution(self, values: Sequence[int]) -> str:
        """`values` starts with those of `handles`."""
        for places, run, spell in self._runs:
            self._pieces[places] = map(spell, values[run])
        return "".join(self._pieces) + SEPARATOR


def statistics(figures: Mapping[str, float]) -> str:
    shown = {name: f"{x:.6f}" if isinstance(x, float) else x for name, x in figures.items()}
    return "".join(f"%%%mzn-stat: {name}={x}\n" for name, x in shown.items()) + "%%%mzn-stat-end\n"
