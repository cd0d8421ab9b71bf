"""CP-SAT as a back end: translation.py gives it a flat model, and search.py runs it."""

from importlib import import_module
from importlib.util import find_spec

from ariane.base import InputError
from ariane.base.platform import require_system

_OLDEST = (9, 13)  # earlier releases give wrong counts and optima


def require_ortools() -> None:
    require_system("the solver 'cpsat'")
    if find_spec("ortools") is None:
        raise InputError(
            "the solver 'cpsat' needs OR-Tools; install it with: pip install 'ariane[cpsat]'"
        )
    version = import_module("ortools").__version__

    if tuple(map(int, version.split(".")[:2])) < _OLDEST:
        raise InputError(
            f"the solver 'cpsat' needs OR-Tools 9.13 or later, since {version} gives wrong "
            "answers; upgrade it with: pip install --upgrade 'ariane[cpsat]'"
        )
