"""A Prolog with CLP(FD) that gives SWI-Prolog's answers."""

from importlib import import_module
from typing import TYPE_CHECKING

from ariane.base.errors import Busy
from ariane.prolog.errors import Halt, PrologError
from ariane.prolog.notation import standard_text
from ariane.prolog.plain import plain
from ariane.prolog.terms import Dict, Opaque, String, Term, Var

if TYPE_CHECKING:
    from ariane.prolog.answers import Answer
    from ariane.prolog.api import Prolog
else:

    def __getattr__(name: str) -> object:
        """The command needs neither of these two, and starts sooner without them."""
        if name not in ("Answer", "Prolog"):
            raise AttributeError(f"module 'ariane.prolog' has no attribute {name!r}")
        return getattr(import_module("ariane.prolog.api"), name)

    def __dir__() -> list[str]:
        return __all__


Term.writer = standard_text

__all__ = [
    "Answer",
    "Busy",
    "Dict",
    "Halt",
    "Opaque",
    "Prolog",
    "PrologError",
    "String",
    "Term",
    "Var",
    "plain",
]
