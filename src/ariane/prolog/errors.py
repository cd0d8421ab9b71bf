"""Prolog's exceptions as Python's, and the standard error terms."""

from ariane.base.errors import ArianeError
from ariane.prolog.terms import Term, Value, Var


class PrologError(ArianeError):
    """A Prolog exception, whose ball is `term`. A Python predicate may raise one for catch/3."""

    term: Value

    def __init__(self, term: Value) -> None:
        super().__init__(term)
        self.term = term
        self.message: str | None = None

    def __str__(self) -> str:
        return self.message or repr(self.term)


class Halt(ArianeError):
    """The program called halt/0 or halt/1, with this exit `status`."""

    status: int

    def __init__(self, status: int = 0) -> None:
        super().__init__(status)
        self.status = status

    def __str__(self) -> str:
        return f"the program halted with status {self.status}"


def _error(formal: Value) -> PrologError:
    return PrologError(Term("error", formal, Var()))


def instantiation_error() -> PrologError:
    return _error("instantiation_error")


def uninstantiation_error(culprit: Value) -> PrologError:
    return _error(Term("uninstantiation_error", culprit))


def type_error(kind: Value, culprit: Value) -> PrologError:
    return _error(Term("type_error", kind, culprit))


def domain_error(domain: Value, culprit: Value) -> PrologError:
    return _error(Term("domain_error", domain, culprit))


def existence_error(kind: Value, culprit: Value) -> PrologError:
    return _error(Term("existence_error", kind, culprit))


def permission_error(action: Value, kind: Value, culprit: Value) -> PrologError:
    return _error(Term("permission_error", action, kind, culprit))


def representation_error(what: Value) -> PrologError:
    return _error(Term("representation_error", what))


def evaluation_error(what: Value) -> PrologError:
    return _error(Term("evaluation_error", what))


def resource_error(what: Value) -> PrologError:
    return _error(Term("resource_error", what))


def syntax_error(what: Value) -> PrologError:
    return _error(Term("syntax_error", what))
