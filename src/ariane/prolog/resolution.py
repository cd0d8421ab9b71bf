"""Reports the resolution tree of a query to a listener, as library/resolution.pl walks it.

A node is a list of goals still to prove, and a branch is one step on the first of them.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from ariane.base import Phrase
from ariane.base.events import Listener, Outcome
from ariane.prolog.context import Context
from ariane.prolog.registry import builtin
from ariane.prolog.terms import String, Term, Value, Var, is_term, variables

DEFAULT_DEPTH = 100
"""Unless the flag `tree_depth` says otherwise."""

_NOWHERE = -1
_OUR_WORDS: dict[str, str] = {
    phrase: phrase
    for phrase in (
        *(Phrase("if"), Phrase("else"), Phrase("either"), Phrase("or")),
        *(Phrase("the goal inside was proved"), Phrase("it has no answer")),
    )
}
"""The labels and reasons that resolution.pl gives, as phrases that a picture can translate."""


@dataclass
class _Node:
    number: int
    parent: int
    depth: int
    untried: list[str] = field(default_factory=list)
    """The labels of the branches that backtracking may still take."""


class _Tree:
    """Nodes are known to Prolog by their position here, or as `_NOWHERE` if they are not shown."""

    def __init__(
        self, engine: Context, listener: Listener, names: Iterable[str], depth: int | None
    ) -> None:
        self.engine = engine
        self.query_names = set(names)
        self.listener = listener
        self.nodes: list[_Node] = []
        self.leaf = _NOWHERE
        """The newest node, while it has neither a child nor an outcome."""
        self.fresh = count(1)
        self.sources: dict[int, dict[str, list[str]]] = {}
        flag = engine.flags.get("tree_depth")
        self.deepest = depth if depth is not None else flag if type(flag) is int else DEFAULT_DEPTH

    def add(self, parent: int, label: str, **facts: Any) -> int:
        if parent != self.leaf:
            self.settle(self.leaf, Outcome.FAILURE)
        self.leaf = _NOWHERE
        if self.listener.full or (parent == _NOWHERE and self.nodes):
            return _NOWHERE
        above = self.nodes[parent] if self.nodes else None
        number = self.listener.node(above.number if above else None, label, **facts)
        self.nodes.append(_Node(number, parent, above.depth + 1 if above else 0))
        self.leaf = len(self.nodes) - 1
        return self.leaf

    def settle(self, node: int, outcome: Outcome | None, **facts: Any) -> None:
        if node != _NOWHERE:
            self.listener.update(self.nodes[node].number, outcome, **facts)
        if node == self.leaf:
            self.leaf = _NOWHERE

    def text(self, term: Value, priority: int = 999) -> str:
        from ariane.prolog import frontend

        return frontend.term_text(self.engine, term, spacing="next_argument", priority=priority)

    def written_names(self, name: str, arity: int, clause: Value) -> list[str]:
        """The names of a clause's variables in its source, or else letters."""
        from ariane.prolog.builtins.listing import source_names
        from ariane.prolog.builtins.term_io import canonical, letter_names

        predicate = self.engine.database.predicate("user", name, arity)
        source = predicate.source if predicate else 0
        if not (letters := letter_names(clause)):
            return []
        if source not in self.sources:
            self.sources[source] = source_names(self.engine, source)
        return self.sources[source].get(canonical(self.engine, clause)) or list(letters.values())

    def apart(self, name: str) -> str:
        """With a prime if the query has a variable of that name."""
        return name + "'" * (name in self.query_names)

    def name_variables(
        self, known: list[tuple[str, Value]], terms: Value
    ) -> tuple[list[Var], dict[str, str]]:
        """Give each variable the oldest of its names, and say what the others stand for."""
        named: dict[Var, None] = {}
        bound = []
        for name, value in known:
            if isinstance(value, Var) and value not in named:
                value.name, named[value] = name, None
            else:
                bound.append((name, value))
        for variable in variables([terms, [value for _, value in bound]]):
            if variable not in named:
                variable.name, named[variable] = self.apart(f"_{next(self.fresh)}"), None
        return list(named), {name: self.text(value, 699) for name, value in bound}


class _Trees:
    def __init__(self, engine: Context) -> None:
        self.open: dict[int, _Tree] = {}
        self.numbers = count()


def opened(engine: Context, listener: Listener, names: Iterable[str], depth: int | None) -> int:
    """The number by which Prolog knows a new tree. `names` are those of the query's variables."""
    trees = engine.state(_Trees)
    trees.open[number := next(trees.numbers)] = _Tree(engine, listener, names, depth)
    listener.begin("prolog", "resolution")
    return number


def traced(engine: Context, goal: Value, names: dict[str, Var], listener: Listener) -> Value:
    """A goal with the answers of `goal`, which reports its search to `listener` as it runs."""
    engine.once(Term("use_module", Term("library", "resolution"), []))
    number = opened(engine, listener, names, None)
    equations = [Term("=", name, variable) for name, variable in names.items()]
    return Term(":", "resolution", Term("watch", number, goal, equations))


def _pairs(equations: list[Term]) -> list[tuple[str, Value]]:
    return [(name, value) for name, value in (equation.args for equation in equations)]


def _label(step: Value) -> str:
    match step:
        case Term("clause", (name, arity, number, *_)):
            return f"{name}/{arity} #{number}"
        case Term("/", (name, arity)):
            return f"{name}/{arity}"
    return _OUR_WORDS.get(str(step), str(step))


def _plain(fact: Value) -> Any:
    """A list of pairs is a dict."""
    if isinstance(fact, list):
        if fact and all(is_term(item, "-", 2) for item in fact):
            return {str(item.args[0]): _plain(item.args[1]) for item in fact}
        return [_plain(item) for item in fact]
    return fact if isinstance(fact, int | float | str) else str(fact)


@builtin("$tree_node", 8)
def tree_node(
    engine: Context,
    number: int,
    parent: int,
    step: Value,
    goals: list[Value],
    names: list[Term],
    extra: list[Term],
    *_: Value,
) -> tuple[Value, ...]:
    """Gives the new node, and the names of the variables that are still unbound."""
    tree = engine.state(_Trees).open[number]
    known = _pairs(names)
    facts: dict[str, Any] = {}
    if is_term(step, "clause", 5) and parent != _NOWHERE:
        clause, values = step.args[3:]
        written = tree.written_names(step.args[0], step.args[1], clause)
        for variable, name, value in zip(variables(clause), written, values, strict=False):
            variable.name = name
            if name != "_":  # renamed apart by its depth, as in textbooks
                known.append((tree.apart(f"{name}_{tree.nodes[parent].depth + 1}"), value))
        parts = clause.args if is_term(clause, ":-", 2) else [clause]
        facts["clause"] = " :- ".join(tree.text(part, 1199) for part in parts)
    unbound, unifier = tree.name_variables(known, goals)
    for key, value in _pairs(extra):
        if key == "domains":
            facts[key] = {tree.text(v): _domain_text(tree, domain) for v, domain in _pairs(value)}
        else:
            facts[key] = value == "true" if value in ("true", "false") else _plain(value)
    if "reason" in facts:
        facts["reason"] = _OUR_WORDS.get(facts["reason"], facts["reason"])
    if unifier:
        facts["unifier"] = unifier
    label = tree.text(step.args[0]) if is_term(step, "term", 1) else _label(step)
    node = tree.add(parent, label, goals=", ".join(map(tree.text, goals)) or "true", **facts)
    return *[None] * 6, node, [Term("=", variable.name, variable) for variable in unbound]


def _domain_text(tree: _Tree, domain: Value) -> str:
    return str(domain) if isinstance(domain, str | String) else tree.text(domain)


@builtin("$tree_descends", 2)
def tree_descends(engine: Context, number: int, node: int) -> bool:
    """Whether the search below a node is to be shown. If not, the node is marked as going on."""
    tree = engine.state(_Trees).open[number]
    if node != _NOWHERE and not tree.listener.full and tree.nodes[node].depth < tree.deepest:
        return True
    tree.settle(node, Outcome.UNFINISHED)
    return False


@builtin("$tree_untried", 3)
def tree_untried(engine: Context, number: int, node: int, steps: list[Value]) -> None:
    if node != _NOWHERE:
        engine.state(_Trees).open[number].nodes[node].untried = [_label(step) for step in steps]


@builtin("$tree_cut", 4)
def tree_cut(engine: Context, number: int, node: int, top: int, cut: str) -> None:
    """Show as pruned the untried branches of the nodes from `node` up to `top`."""
    tree = engine.state(_Trees).open[number]
    while node >= top >= 0:
        here = tree.nodes[node]
        for label in here.untried:
            if not tree.listener.full:
                tree.listener.update(
                    tree.listener.node(here.number, label, cut=cut), Outcome.PRUNED
                )
        here.untried, node = [], here.parent


@builtin("$tree_proved", 2)
def tree_proved(engine: Context, number: int, node: int) -> None:
    engine.state(_Trees).open[number].settle(node, None, proved=True)


@builtin("$tree_answer", 4)
def tree_answer(engine: Context, number: int, node: int, shown: str, names: list[Term]) -> None:
    """An answer found below what is `shown` gets a node of its own."""
    tree = engine.state(_Trees).open[number]
    _, bindings = tree.name_variables(_pairs(names), [])
    parts = [f"{name} = {text}" for name, text in bindings.items() if not name.startswith("_")]
    if shown != "true":
        node = tree.add(node, "…", goals="true")
    tree.settle(node, Outcome.SOLUTION, answer=", ".join(parts) or "true")


@builtin("$tree_end", 2)
def tree_end(engine: Context, number: int, how: str) -> None:
    if tree := engine.state(_Trees).open.pop(number, None):
        tree.settle(tree.leaf, Outcome.FAILURE if how == "exhausted" else Outcome.UNFINISHED)
