"""A Prolog with CLP(FD) that gives SWI-Prolog's answers."""

from ariane.base.errors import Busy
from ariane.prolog.answers import Answer
from ariane.prolog.api import Prolog
from ariane.prolog.errors import Halt, PrologError
from ariane.prolog.notation import standard_text
from ariane.prolog.plain import plain
from ariane.prolog.terms import Dict, Opaque, String, Term, Var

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
