"""Words a linear constraint as a residual goal, in the shapes that SWI-Prolog prints."""

from functools import reduce

from ariane.prolog.clpfd.linear import OPPOSITES, Linear, normalised
from ariane.prolog.clpfd.ranges import Set
from ariane.prolog.terms import Term, Value, Var


def goals(form: Term, domains: dict[Var, Set]) -> list[Term]:
    """`domains` holds the variables oldest first, which is the order of a sum."""
    relation, left, right, truth = form.args
    if type(truth) is Var:
        return [Term("#<==>", _condition(relation, left, right), truth)]
    relation = relation if truth else OPPOSITES[relation]
    linear = normalised(relation, left, right)
    # A disequality of sums waits for values, even if their bounds are apart.
    waits = relation == "#\\=" and len(linear.weights) > 1 and Term in (type(left), type(right))
    if not waits and linear.truth(domains):
        return []
    weights = {x: linear.weights[x] for x in domains if x in linear.weights}
    linear = linear._replace(weights=weights)
    written = sum(type(leaf) is Var for side in (left, right) for leaf in _leaves(side))
    as_written = _primitive(relation, left, right) if written == len(weights) else None
    return [as_written or _difference(linear) or _two_sums(linear)]


def _is_operand(term: Value) -> bool:
    return type(term) in (int, Var)


def _leaves(term: Value) -> tuple[Value, ...]:
    return term.args if type(term) is Term else (term,)


def _condition(relation: str, left: Value, right: Value) -> Term:
    if relation in ("#<", "#=<"):
        relation, left, right = "#>" if relation == "#<" else "#>=", right, left
    if relation == "#>" and type(right) is int:
        return Term("#>=", left, right + 1)
    if relation == "#>" and type(left) is int:
        return Term("#>=", left - 1, right)
    return Term(relation, left, right)


def _primitive(relation: str, left: Value, right: Value) -> Term | None:
    """A relation between two or three operands keeps them where they were."""
    if _is_operand(left) and _is_operand(right):
        return None if relation in ("#<", "#>") else _condition(relation, left, right)
    lone, other = (left, right) if _is_operand(left) else (right, left)
    if not _is_operand(lone) or not all(map(_is_operand, other.args)):
        return None
    if 0 in other.args:
        return None
    match relation, other:
        case "#=", Term("+" | "*", (_, _)):
            return Term("#=", other, lone)
        case "#=", Term("-", (a, b)):
            return Term("#=", Term("+", lone, b), a)
        case "#=", Term("-", (a,)):
            return Term("#=", Term("*", -1, a), lone)
        case "#\\=", Term("+", (_, _)):
            return Term("#\\=", lone, other)
        case "#\\=", Term("-", (a, b)):
            return Term("#\\=", a, Term("+", lone, b))
    return None


def _difference(linear: Linear) -> Term | None:
    """Two variables of weight 1 or -1."""
    if [abs(weight) for weight in linear.weights.values()] != [1, 1]:
        return None
    (x, a), (y, b) = linear.weights.items()
    relation, gap = linear.relation, a * linear.constant
    if a == b:
        return Term("#=", Term("+", x, y), gap) if relation == "#=" else None
    if a < 0:
        x, y, gap = y, x, -gap
    if gap == 0:
        return _condition(relation, x, y)
    if relation == "#=":
        return Term("#=", Term("+", gap, y), x)
    return Term(relation, x, Term("+", y, gap))


def _two_sums(linear: Linear) -> Term:
    """Each variable goes to the side where its weight is positive, and the constant if it can."""
    left: list[Value] = []
    right: list[Value] = []
    for x, weight in linear.weights.items():
        (left if weight > 0 else right).append(x if abs(weight) == 1 else Term("*", abs(weight), x))
    if not right or (left and linear.constant > 0):
        right.append(linear.constant)
    elif not left or linear.constant < 0:
        left.append(-linear.constant)
    return Term(linear.relation, _added(left), _added(right))


def _added(terms: list[Value]) -> Value:
    return reduce(lambda total, term: Term("+", total, term), terms or [0])
