"""The solver of library(clpb). It keeps nothing: a solved formula goes back to Prolog, packed.

Each built-in takes a formula and its variables in their order. Atoms are placed after them.
"""

from collections.abc import Iterable
from functools import reduce
from random import Random

from ariane.prolog import checks, errors
from ariane.prolog.builtins.answers import Answer, Answers
from ariane.prolog.context import Context
from ariane.prolog.extensions.bdd import FALSE, TRUE, Diagrams
from ariane.prolog.registry import builtin
from ariane.prolog.terms import Term, Value, Var, is_term, subterms

# The value for each of 00, 01, 10 and 11.
_CONNECTIVES = {
    "*": (0, 0, 0, 1),
    "+": (0, 1, 1, 1),
    "#": (0, 1, 1, 0),
    "=\\=": (0, 1, 1, 0),
    "=:=": (1, 0, 0, 1),
    "=<": (1, 1, 0, 1),
    ">=": (1, 0, 1, 1),
    "<": (0, 1, 0, 0),
    ">": (0, 0, 1, 0),
}


def _operands(term: Value) -> list[Value]:
    match term:
        case Term(name, (left, right)) if name in _CONNECTIVES:
            return [left, right]
        case Term("~" | "v", (inner,)) | Term("^", (Var(), inner)):
            return [inner]
        case Term("+" | "*", (parts,)) | Term("card" | "$bdd", (list(), parts)):
            return checks.items(parts)
    raise errors.domain_error("clpb_expr", term)


class _Formula(Diagrams):
    def __init__(self, formula: Value, variables: list[Var]) -> None:
        atoms = sorted({part for part in subterms(checks.finite(formula)) if type(part) is str})
        self.names: list[Value] = [*variables, *atoms]
        super().__init__(len(self.names))
        self.level_of = {name: level for level, name in enumerate(self.names)}
        self.unknowns = range(len(variables))
        self.root = self._built(formula)

    def _built(self, formula: Value) -> int:
        results: list[int] = []
        pending: list[tuple[Value, int | None]] = [(formula, None)]
        while pending:
            term, count = pending.pop()
            if count is not None:
                start = len(results) - count
                results[start:] = [self._combined(term, results[start:])]
            elif type(term) in (Var, str):
                results.append(self.variable(self.level_of[term]))
            elif type(term) is int and term in (FALSE, TRUE):
                results.append(term)
            else:
                operands = _operands(term)
                pending += [(term, len(operands)), *((part, None) for part in reversed(operands))]
        return results[0]

    def _combined(self, term: Term, parts: list[int]) -> int:
        if term.name == "$bdd":
            return self.unpacked(term.args[0], parts)
        if term.name == "card":
            return self._cardinality(term.args[0], parts)
        if term.name == "^":
            return self.exists(parts[0], {self.level_of[term.args[0]]})
        if term.name in ("~", "v"):
            return self.negation(parts[0]) if term.name == "~" else parts[0]
        if len(term.args) == 2:
            return self._connected(term.name, *parts)
        start = TRUE if term.name == "*" else FALSE
        return reduce(lambda rest, part: self._connected(term.name, part, rest), parts[::-1], start)

    def _connected(self, name: str, left: int, right: int) -> int:
        table = _CONNECTIVES[name]
        return self.choice(
            left, self.choice(right, table[3], table[2]), self.choice(right, table[1], table[0])
        )

    def _cardinality(self, allowed: list[Value], parts: list[int]) -> int:
        spans = [item.args if is_term(item, "-", 2) else (item, item) for item in allowed]
        spans = [(checks.integer(least), checks.integer(most)) for least, most in spans]
        # By how many of the earlier parts are true.
        layer = [int(any(a <= count <= b for a, b in spans)) for count in range(len(parts) + 1)]
        for part in sorted(parts, key=lambda node: -self.nodes[node][0]):
            layer = [self.choice(part, layer[n + 1], layer[n]) for n in range(len(layer) - 1)]
        return layer[0]

    def over(self, variables: Iterable[Var]) -> tuple[int, list[int]]:
        """The formula for some value of the other variables and all values of the atoms."""
        kept = {self.level_of[variable] for variable in variables}
        some = self.exists(self.root, set(self.unknowns) - kept)
        atoms = range(len(self.unknowns), self.levels)
        return self.negation(self.exists(self.negation(some), atoms)) if atoms else some, sorted(
            kept
        )


@builtin("$clpb_solve", 4)
def _solve(engine: Context, formula: Value, variables: Value, solved: Value, _: Value) -> Answer:
    """Gives the formula as `$bdd(Numbers, Arguments)`, and the equations that it implies."""
    built = _Formula(formula, variables)
    root, names = built.root, built.names
    if (built.over([])[0] if len(names) > len(variables) else root) == FALSE:
        return False
    forced = built.forced(root)
    equations = [Term("=", names[level], value) for level, value in forced.items()]
    free = [level for level in range(built.levels) if level not in forced]
    equations += (Term("=", names[one], names[two]) for one, two in built.equal_pairs(root, free))
    return None, None, Term("$bdd", built.packed(root), names), equations


@builtin("$clpb_is_false", 2)
def _is_false(engine: Context, formula: Value, variables: Value) -> Answer:
    return _Formula(formula, variables).root == FALSE


@builtin("$clpb_count", 4)
def _count(engine: Context, formula: Value, variables: Value, counted: Value, _: Value) -> Answer:
    built = _Formula(formula, variables)
    root, levels = built.over(counted)
    return None, None, None, built.counts(root)[root] >> (built.levels - len(levels))


@builtin("$clpb_best", 4)
def _best(engine: Context, formula: Value, variables: Value, weighed: Value, _: Value) -> Answers:
    """For a list of Variable-Weight, the values of those variables in each heaviest solution."""
    built = _Formula(formula, variables)
    root, levels = built.over(pair.args[0] for pair in weighed)
    places = [built.level_of[pair.args[0]] for pair in weighed]
    weights = dict.fromkeys(levels, 0)
    for level, pair in zip(places, weighed, strict=True):
        weights[level] += pair.args[1]
    for values in built.best_solutions(root, weights):
        value_at = dict(zip(levels, values, strict=True))
        yield None, None, None, [value_at[level] for level in places]


@builtin("$clpb_random", 5)
def _random(
    engine: Context, formula: Value, variables: Value, wanted: Value, seed: int, _: Value
) -> Answer:
    built, generator, value_at = _Formula(formula, variables), Random(seed), {}
    node, levels = built.over(wanted)
    counts = built.counts(node)
    if node == FALSE:
        return False
    for level in levels:
        low, high = (counts[built.branch(node, level, value)] for value in (0, 1))
        value_at[level] = int(generator.randrange(low + high) >= low)
        node = built.branch(node, level, value_at[level])
    return None, None, None, None, [value_at[built.level_of[variable]] for variable in wanted]


@builtin("$clpb_monomials", 3)
def _monomials(engine: Context, formula: Value, variables: Value, products: Value) -> Answer:
    built = _Formula(formula, variables)
    return (
        None,
        None,
        [[built.names[level] for level in each] for each in sorted(built.monomials(built.root))],
    )
