"""A Prolog with CLP(FD) that gives SWI-Prolog's answers."""

from ariane.base.errors import Busy
from ariane.prolog.api import Answer, Prolog
from ariane.prolog.errors import Halt, PrologError
from ariane.prolog.notation import standard_text
from ariane.prolog.terms import String, Term, Var

Term.writer = standard_text

__all__ = ["Answer", "Busy", "Halt", "Prolog", "PrologError", "String", "Term", "Var"]
