"""Translates single-sided rules (`=>`) into clauses."""

from ariane.prolog import checks
from ariane.prolog.terms import CONS, Term, Value, Var, is_term


def single_sided_clause(rule: Term) -> Term:
    """A clause that commits once its head subsumes the call and its guard holds."""
    head, body = rule.args
    head, *guard = head.args if is_term(head, ",", 2) else [head]
    if type(head) is not Term:
        checks.functor(head)
        return Term(":-", head, checks.joined(",", [*guard, "!", body]))
    seen: set[Var] = set()
    pending: list[tuple[Var, Value]] = []

    def opened(pattern: Term) -> Term:
        """The pattern's top, which binds nothing. What lies below is left to match."""
        parts = []
        for part in pattern.args:
            if type(part) is Var and part not in seen:
                seen.add(part)
                parts.append(part)
            else:
                parts.append(Var())
                pending.append((parts[-1], part))
        return Term(pattern.name, *parts)

    # The tests cost as much as the head is large, whatever the size of the arguments.
    call, tests = opened(head), []
    for variable, part in pending:
        pattern = Term(CONS, part[0], part[1:]) if type(part) is list and part else part
        if isinstance(pattern, Term):
            tests += [Term("nonvar", variable), Term("=", variable, opened(pattern))]
        else:
            tests.append(Term("==", variable, pattern))
    return Term(":-", call, checks.joined(",", [*tests, *guard, "!", body]))


def no_match_clause(head: Value) -> Term:
    """Goes after the single-sided rules of a predicate."""
    call = _general(head)
    error = Term("error", Term("existence_error", "matching_rule", call), Var())
    return Term(":-", call, Term("throw", error))


def _general(head: Value) -> Value:
    name, arity = checks.functor(head)
    return checks.compound(name, [Var() for _ in range(arity)])
