"""A package's names, imported on first use so that a command loads only what it runs."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def on_first_use(
    package: str, modules: Mapping[str, str]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The package's `__getattr__` and `__dir__`. `modules` gives the module that defines each name.

    Hide them from type checkers, which would otherwise accept any misspelt name.
    """
    namespace = vars(sys.modules[package])

    def load(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        namespace[name] = found = getattr(import_module(f"{package}.{modules[name]}"), name)
        return found

    return load, lambda: sorted({*namespace, *modules})
