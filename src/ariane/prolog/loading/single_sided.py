"""Translates single-sided rules (`=>`) into clauses."""

from ariane.prolog import checks
from ariane.prolog.terms import Term, Value, Var, is_term


def single_sided_clause(rule: Term) -> Term:
    """A clause that commits once its head subsumes the call and its guard holds."""
    head, body = rule.args
    head, *guard = head.args if is_term(head, ",", 2) else [head]
    call = _general(head)
    match = [Term("subsumes_term", head, call), Term("=", head, call)]
    return Term(":-", call, checks.joined(",", [*match, *guard, "!", body]))


def no_match_clause(head: Value) -> Term:
    """Goes after the single-sided rules of a predicate."""
    call = _general(head)
    error = Term("error", Term("existence_error", "matching_rule", call), Var())
    return Term(":-", call, Term("throw", error))


def _general(head: Value) -> Value:
    name, arity = checks.functor(head)
    return checks.compound(name, [Var() for _ in range(arity)])
