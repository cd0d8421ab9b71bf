"""listing/1 and portray_clause/1: clauses laid out for a reader."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ariane.prolog import checks, errors
from ariane.prolog.builtins.term_io import canonical, letter_names
from ariane.prolog.context import Context
from ariane.prolog.database import PredicateInfo
from ariane.prolog.exports import autoloadable
from ariane.prolog.loading.loader import Loader
from ariane.prolog.notation import Notation
from ariane.prolog.pacing import paced
from ariane.prolog.streams import Streams
from ariane.prolog.syntax.cycles import cut_cycles
from ariane.prolog.syntax.reader import BadSyntax, Reader
from ariane.prolog.syntax.trampoline import Steps, run
from ariane.prolog.syntax.writer import Style, full_stop
from ariane.prolog.terms import Term, Value, Var, is_term, split_list

_INDENT = 4
_RIGHT_MARGIN = 72
_DEEPEST_BROKEN = 12
_BRANCHES = (";", "->", "*->")


def _is_control(goal: Value) -> bool:
    return any(is_term(goal, name, 2) for name in (",", *_BRANCHES))


class _Layout:
    def __init__(self, engine: Context, names: Mapping[Var, str]) -> None:
        self.engine = engine
        self.notation = engine.state(Notation)
        self.style = Style(quoted=True, numbervars=True, spacing=True, names=names)
        self.pieces: list[str] = []
        self.column = 0

    def clause(self, clause: Value) -> str:
        match clause:
            case Term(":-", (head, "true")):
                self._add(self._flat(head, 1199))
            case Term(":-" | "-->" | "=>" as neck, (head, body)):
                self._add(f"{self._flat(head, 1199)} {neck}")
                self._new_line(_INDENT)
                run(self._body(body))
            case Term(":-", (goal,)):
                self._add(":- ")
                run(self._body(goal))
            case Term("," | "{}", _):
                run(self._body(clause))
            case _:
                self._add(self._flat(clause, 1200))
        text = "".join(self.pieces)
        return f"{text}{full_stop(text)}\n"

    def _add(self, text: str) -> None:
        self.pieces.append(text)
        self.column = len(text) - text.rfind("\n") - 1 + (0 if "\n" in text else self.column)

    def _new_line(self, column: int) -> None:
        self._add("\n" + " " * column)

    def _flat(self, term: Value, priority: int) -> str:
        return self.notation.write(term, self.style._replace(priority=priority))

    def _body(self, body: Value) -> Steps:
        margin = self.column
        for index, goal in enumerate(checks.operands(",", body)):
            if index:
                self._add(",")
                self._new_line(margin)
            yield self._goal(goal)

    def _goal(self, goal: Value) -> Steps:
        if is_term(goal, ",", 2):
            yield self._bracketed("( ", goal, ")")
        elif _is_control(goal):
            yield self._branches(goal)
        elif is_term(goal, "{}", 1):
            yield self._bracketed("{ ", goal.args[0], "}")
        elif is_term(goal, "\\+", 1):
            self._add("\\+ ")
            yield self._goal(goal.args[0])
        elif places := self._control_arguments(goal):
            self._add(self._flat(goal.name, 999) + "(")
            margin = self.column
            for index, argument in enumerate(goal.args):
                if index:
                    self._add(",")
                    self._new_line(margin)
                if index in places:
                    yield self._goal(argument)
                else:
                    self._fitted(argument, 999)
            self._add(")")
        else:
            self._fitted(goal, 999)

    def _control_arguments(self, goal: Value) -> list[int]:
        """The arguments that a meta-predicate calls and that are more than one goal."""
        if type(goal) is not Term or not any(map(_is_control, goal.args)):
            return []
        key = "user", goal.name, len(goal.args)
        if self.engine.database.predicate(*key) is None:
            self.engine.state(Loader).autoload(*key)
        known = self.engine.database.predicate(*key)
        marks = (known and known.meta) or ""
        return [n for n, mark in enumerate(marks) if mark in "0^" and _is_control(goal.args[n])]

    def _bracketed(self, opener: str, body: Value, closer: str) -> Steps:
        margin = self.column
        self._add(opener)
        yield self._body(body)
        self._new_line(margin)
        self._add(closer)

    def _branches(self, goal: Value) -> Steps:
        margin, mark = self.column, "("
        alternatives = []
        while is_term(goal, ";", 2):
            alternatives.append(goal.args[0])
            goal = goal.args[1]
        for alternative in (*alternatives, goal):
            is_conditional = is_term(alternative, "->", 2) or is_term(alternative, "*->", 2)
            for part in alternative.args if is_conditional else (alternative,):
                self._add(mark.ljust(_INDENT))
                yield self._body(part)
                self._new_line(margin)
                mark = alternative.name if is_conditional else ";"
            mark = ";"
        self._add(")")

    def _fitted(self, term: Value, priority: int, depth: int = 0) -> None:
        """On one line if it fits; otherwise one argument or item to a line."""
        text = self._flat(term, priority)
        items, tail = split_list(term)
        is_plain = type(term) is Term and not self.notation.is_operator(term.name)
        if self.column + len(text) < _RIGHT_MARGIN or depth > _DEEPEST_BROKEN:
            self._add(text)
        elif items:
            margin = self.column
            self._add("[ ")
            self._one_per_line(items, depth)
            self._new_line(margin)
            if tail != []:
                self._add(f"| {self._flat(tail, 999)}")
                self._new_line(margin)
            self._add("]")
        elif is_plain and term.name not in ("$VAR", "{}"):
            self._add(self._flat(term.name, 999) + "(")
            self._one_per_line(term.args, depth)
            self._add(")")
        else:
            self._add(text)

    def _one_per_line(self, terms: Value, depth: int) -> None:
        margin = self.column
        for index, term in enumerate(paced(terms)):
            if index:
                self._add(",")
                self._new_line(margin)
            self._fitted(term, 999, depth + 1)


def clause_text(engine: Context, clause: Value, names: Mapping[Var, str]) -> str:
    """As portray_clause/1, with the full stop and the line feed."""
    skeleton, equations = cut_cycles(clause)
    if equations:
        clause = Term("@", skeleton, [Term("=", *equation) for equation in equations])
        names = letter_names(clause)
    return _Layout(engine, names).clause(clause)


def source_names(engine: Context, number: int) -> dict[str, list[str]]:
    """The names that a file gives to the variables of each clause, by the clause's shape."""
    source = engine.state(Loader).source_numbered(number)
    if source is None:
        return {}
    found: dict[str, list[str]] = {}
    module = source.module or source.loaded_into
    with engine.state(Notation).within(module), Reader(source.text, engine.machine) as reader:
        while True:
            try:
                if (clause := reader.read()) is None:
                    return found
                clause, names = _as_stored(engine, clause, reader.names)
            except (BadSyntax, errors.PrologError):
                continue
            if names:
                found[canonical(engine, clause)] = list(letter_names(clause, names).values())


def _as_stored(
    engine: Context, clause: Value, names: dict[str, Var]
) -> tuple[Value, dict[Var, str]]:
    """With the name of each variable."""
    variables = list(names.values())
    if is_term(clause, "-->", 2):
        translation = Term("dcg_translate_rule", clause, Var())
        answer = engine.once(Term(",", translation, Term("is_list", variables)), "system")
        assert answer is not None
        clause, variables = answer.args[0].args[1], answer.args[1].args[0]
    if is_term(clause, ":-", 2):
        clause = Term(":-", clause.args[0], run(_with_calls(clause.args[1])))
    return clause, dict(zip(variables, names, strict=True))


def _with_calls(body: Value) -> Steps:
    """A variable that stands for a goal is stored inside call/1."""
    if type(body) is Var:
        return Term("call", body)
    if not _is_control(body) and not is_term(body, "\\+", 1):
        return body
    parts = []
    for part in body.args:
        parts.append((yield _with_calls(part)))
    return Term(body.name, *parts)


def _predicate_text(
    engine: Context, predicate: PredicateInfo, written_names: dict[str, list[str]]
) -> Iterator[str]:
    notation = engine.state(Notation)
    indicator: Value = Term("/", predicate.name, predicate.arity)
    if predicate.module != "user":
        indicator = Term(":", predicate.module, indicator)
    shown = notation.write(indicator)
    if predicate.foreign:
        yield f"%   Foreign: {shown}\n\n"
        return
    declared = [name for name in ("dynamic", "multifile") if getattr(predicate, name)]
    yield from (f":- {name} {shown}.\n" for name in declared)
    if predicate.tabled:
        yield f":- table {shown}.\n"
    if declared or predicate.tabled:
        yield "\n"
    for head, body in engine.database.clauses(predicate.module, predicate.name, predicate.arity):
        clause = head if body == "true" else Term(":-", head, body)
        names = letter_names(clause)
        if names and (written := written_names.get(canonical(engine, clause))):
            names = dict(zip(names, written, strict=True))
        yield clause_text(engine, clause, names)
    yield "\n"


def _named(engine: Context, module: str, specification: Value) -> list[PredicateInfo]:
    if checks.is_var(specification):
        return [p for p in engine.database.predicates(module) if not p.name.startswith("$")]
    name, arity = specification, None
    if is_term(specification, "/", 2) and checks.is_var(specification.args[1]):
        name = checks.atom(specification.args[0])
    elif is_term(specification, "/", 2) or is_term(specification, "//", 2):
        module, name, arity = checks.indicator(specification, module)
    elif type(specification) is not str:
        name, arity = checks.functor(specification)
    for home in (module, "system"):
        if found := [
            p
            for p in engine.database.predicates(home)
            if p.name == name and arity in (None, p.arity)
        ]:
            return found
    loader = engine.state(Loader)
    arities = [arity] if arity is not None else [n for other, n in autoloadable() if other == name]
    for count in arities:
        if engine.database.predicate(module, name, count) is None:
            loader.autoload(module, name, count)
    if found := [p for count in arities if (p := engine.database.predicate(module, name, count))]:
        return found
    raise errors.existence_error("procedure", specification)


def list_predicates(engine: Context, specifications: Value) -> None:
    output = engine.state(Streams).output
    written_names: dict[int, dict[str, list[str]]] = {}
    for module, specification in checks.members(specifications, "user"):
        for predicate in _named(engine, module, specification):
            if predicate.source not in written_names:
                written_names[predicate.source] = source_names(engine, predicate.source)
            for text in _predicate_text(engine, predicate, written_names[predicate.source]):
                output.write(text)
