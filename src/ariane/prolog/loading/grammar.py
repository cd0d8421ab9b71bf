"""Translates grammar rules (`-->`) and single-sided rules (`=>`) into clauses."""

from ariane.prolog import checks
from ariane.prolog.syntax.trampoline import Steps, run
from ariane.prolog.terms import CONS, String, Term, Value, Var, is_term, make_list


def grammar_clause(rule: Term, *, is_indexed: bool = False) -> Term:
    """With `is_indexed`, terminals that start the body go into the head."""
    head, body = rule.args
    before: Value = Var()
    after = Var()
    if is_term(head, ",", 2):
        head, pushed_back = head.args
        rest = Var()
        goal = Term(",", grammar_body(body, before, rest), grammar_body(pushed_back, after, rest))
    elif is_indexed and _is_terminals(body):
        return Term(":-", _extended(head, make_list(_terminals(body), after), after), "true")
    elif is_indexed and is_term(body, ",", 2) and _is_terminals(body.args[0]):
        goal = grammar_body(body.args[1], before, after)
        before = make_list(_terminals(body.args[0]), before)
    else:
        goal = grammar_body(body, before, after)
    return Term(":-", _extended(head, before, after), goal)


def grammar_body(body: Value, before: Value, after: Value) -> Value:
    """The goal that is true when `body` describes the list `before` less its end `after`."""
    return run(_translate(body, before, after))


def _translate(body: Value, before: Value, after: Value) -> Steps:
    match body:
        case Var():
            return Term("phrase", body, before, after)
        case Term("," | "->" | "*->" as name, (first, second)):
            middle = Var()
            left = yield _translate(first, before, middle)
            return Term(name, left, (yield _translate(second, middle, after)))
        case Term(";" | "|", (first, second)):
            left = yield _translate(first, before, after)
            return Term(";", left, (yield _translate(second, before, after)))
        case Term(":", (str(module), inner)):
            return Term(":", module, (yield _translate(inner, before, after)))
        case Term("\\+", (inner,)):
            goal: Value = Term("\\+", (yield _translate(inner, before, Var())))
        case Term("{}", (goal,)):
            pass
        case "!":
            goal = body
        case "{}":
            return Term("=", before, after)
        case _ if _is_terminals(body):
            return Term("=", before, make_list(_terminals(body), after))
        case _:
            return _extended(body, before, after)
    return Term(",", goal, Term("=", after, before))


def _is_terminals(body: Value) -> bool:
    return type(body) in (list, String) or is_term(body, CONS, 2)


def _terminals(body: Value) -> list[Value]:
    return list(map(ord, body.text)) if type(body) is String else checks.items(body)


def _extended(head: Value, before: Value, after: Value) -> Term:
    module, head = checks.unqualified(head, "")
    name, arity = checks.functor(head)
    goal = Term(name, *(head.args if arity else ()), before, after)
    return Term(":", module, goal) if module else goal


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
