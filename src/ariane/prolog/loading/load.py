"""The loading of one file: its clauses, its directives, and what is wrong with them."""

from __future__ import annotations

import warnings
from contextlib import suppress

from ariane.base.errors import InputError, InputWarning
from ariane.base.text import TextFile
from ariane.prolog import checks, errors
from ariane.prolog.errors import PrologError
from ariane.prolog.exports import Exports, shipped_text
from ariane.prolog.loading import single_sided, sources
from ariane.prolog.loading.loaded import Loaded
from ariane.prolog.loading.sources import Source
from ariane.prolog.loading.style import variable_warnings
from ariane.prolog.nesting import nested_once
from ariane.prolog.notation import Notation
from ariane.prolog.syntax.operators import STANDARD
from ariane.prolog.syntax.reader import BadSyntax, Reader
from ariane.prolog.terms import Term, Value, Var, is_term

_FLAGS_OF_A_FILE = {"double_quotes": "string", "back_quotes": "codes"}
_LONGEST_KEPT = 1 << 20
_HOOKS = ("term_expansion", "goal_expansion")
_NECKS = frozenset((":-", "?-", "-->", "=>", ":"))
_CONDITIONALS = {("if", 1), ("elif", 1), ("else", 0), ("endif", 0)}
# The states of an `:- if`.
_TAKEN, _SEEKING, _DONE = range(3)

_Key = tuple[str, str, int]


class Load:
    """`name`, `path` and `line` say where it is, which may be in an included file."""

    def __init__(self, loader: Loaded, source: Source, module: str, *, is_reload: bool) -> None:
        self.loader, self.engine = loader, loader.engine
        self.notation = self.engine.state(Notation)
        self.source, self.module = source, module
        self.name, self.path, self.line = source.name, source.path, 0
        self.names: dict[str, Var] = {}
        self.initializations: list[tuple[Value, str, int]] = []
        self.gathered: list[Value] = []  # what a library keeps until the end of the file
        self._is_reload = is_reload
        self._is_shipped = source.path is not None and sources.is_shipped(source.path)
        self._reading: list[str] = []
        self._conditions: list[int] = []
        self._first_places: dict[_Key, str] = {}
        self._current: _Key | None = None
        self._single_sided: dict[_Key, Value] = {}
        self._has_hooks = False
        self._last_fact: Term | None = None

    def read(self, text: str | None = None) -> None:
        engine, loader = self.engine, self.loader
        if text is None:
            assert self.path
            text = self._text_of(self.path)
        self.source.text = text if len(text) <= _LONGEST_KEPT and not self._is_shipped else ""
        if self._is_reload:
            engine.database.forget_source(self.source.number)
            self._forget_tables()
        outer_module, checked = self.notation.module, {*loader.checked}
        flags = {name: engine.flags[name] for name in _FLAGS_OF_A_FILE}
        self.notation.module = self.module
        if self._is_shipped and not self.source.module:
            self.notation.module = STANDARD
        try:
            if self._is_shipped:
                self._set_flags(_FLAGS_OF_A_FILE)
            self._read(text)
            if self._has_hooks:
                self._expand_end()
            self._finish()
        finally:
            self.notation.module, loader.checked = outer_module, checked
            self._set_flags(flags)

    def initialize(self) -> None:
        for goal, name, line in self.initializations:
            self.name, self.line = name, line
            self._initialize(goal)

    def include(self, path: str) -> None:
        if path in self._reading or path == self.source.path:
            raise errors.permission_error("include", "source_sink", path)
        text = self._text_of(path)
        self.source.included[path] = sources.stamp_of(path)
        outer = self.name, self.path, self.line
        self.name, self.path = path, path
        self._reading.append(path)
        try:
            self._read(text)
        finally:
            self._reading.pop()
            self.name, self.path, self.line = outer

    def start_module(self, name: str, exported: Value) -> None:
        exports = Exports(checks.items(exported))
        self.source.module = self.module = self.notation.module = name
        self.loader.modules[name] = exports
        if self._is_shipped:
            self.engine.database.mark_library(name)
            self.notation.use_standard_operators(name)
        for operator in exports.operators:
            priority, kind, names = operator.args
            self.notation.define(priority, kind, names, name)

    def report(
        self, kind: str, text: str, column: int | None = None, *, inline: bool = False
    ) -> None:
        if self._is_shipped:
            raise InputError(text, self.name, self.line)
        place = self.name, self.line, None if column is None else column + 1
        if self.loader.collected is None:
            from ariane.prolog.messages import emit

            where = f"{self.name}:{self.line}" + ("" if column is None else f":{column}")
            emit(self.engine, kind, text, where, inline=inline or column is not None)
        elif kind == "error":
            self.loader.collected.append(InputError(text, *place))
        else:
            warnings.warn_explicit(InputWarning(text, *place), InputWarning, self.name, self.line)

    def _report_error(self, ball: Value, column: int | None = None) -> None:
        from ariane.prolog.messages import message_text

        if not is_term(ball, "error", 2):
            raise PrologError(ball)
        self.report("error", message_text(self.engine, ball), column)

    def _forget_tables(self) -> None:
        if self.engine.database.predicate("tabling", "abolish_all_tables", 0):
            with suppress(PrologError):  # they stay while a tabled call is running
                self.engine.once("abolish_all_tables", "tabling")

    def _set_flags(self, flags: dict[str, str]) -> None:
        for name, value in flags.items():
            if self.engine.flags[name] != value:
                self.engine.flags.set(name, value)

    def _text_of(self, path: str) -> str:
        if self._is_shipped:
            return shipped_text(path)
        try:
            return sources.text_of(TextFile(path, encoding=self.loader.encoding))
        except InputError as error:
            context = Term("context", Var(), str(error))
            formal = Term("permission_error", "load", "source_sink", path)
            raise PrologError(Term("error", formal, context)) from None

    def _read(self, text: str) -> None:
        if text.startswith("#!"):
            text = "%" + text[1:]
        if not self._is_shipped:
            self._look_for_hooks()
        with Reader(text, self.engine.machine) as reader:
            while True:
                try:
                    term = self._next_term(reader)
                except BadSyntax as error:
                    self.line = error.line
                    if not self._is_skipping:
                        column = error.offset - text.rfind("\n", 0, error.offset) - 1
                        self._report_error(error.within(Var()).term, column)
                    continue
                if term is None or (type(term) is str and term == "end_of_file"):
                    return
                self.line, self.names = reader.line, reader.names
                if not (self._is_conditional(term) or self._is_skipping):
                    self._take(term, reader)

    def _next_term(self, reader: Reader) -> Value | None:
        """The machine adds by itself the clauses before it that need no checks."""
        wanted = "clauses" if self._is_shipped else self._last_fact
        if wanted is None or self._has_hooks or self._is_skipping:
            return reader.read()
        self._last_fact = None
        return reader.load(self.module, self.source.number, wanted)

    def _take(self, term: Value, reader: Reader) -> None:
        if reader.names and not self._is_shipped and "singleton" in self.loader.checked:
            for warning in variable_warnings(term, reader.names, reader.singletons):
                self.report("warning", warning)
        try:
            if self._has_hooks or reader.has_dots:
                for expanded in self._expanded(term):
                    self._accept(expanded)
            else:
                self._accept(term)
                if type(term) is Term and term.name not in _NECKS:
                    self._last_fact = Term(term.name, *[0] * len(term.args))
        except PrologError as error:
            self._report_error(error.term)

    def _translated(self, clause: Value) -> Value:
        if is_term(clause, "-->", 2):
            answer = self.engine.once(Term("$indexed_grammar_clause", clause, Var()), "system")
            assert answer is not None
            return answer.args[1]
        return single_sided.single_sided_clause(clause) if is_term(clause, "=>", 2) else clause

    @property
    def _is_skipping(self) -> bool:
        return bool(self._conditions) and self._conditions[-1] != _TAKEN

    def _is_conditional(self, term: Value) -> bool:
        """Act on `:- if(Goal)`, `:- elif(Goal)`, `:- else` or `:- endif`."""
        if not is_term(term, ":-", 1) or type(goal := term.args[0]) not in (str, Term):
            return False
        name, arity = checks.functor(goal)
        if (name, arity) not in _CONDITIONALS:
            return False
        if name == "if":
            self._conditions.append(_DONE if self._is_skipping else _SEEKING)
        if not self._conditions:
            self.report("error", f":- {name} without :- if")
        elif name == "endif":
            self._conditions.pop()
        elif self._conditions[-1] != _SEEKING:
            self._conditions[-1] = _DONE
        elif name == "else" or self._succeeds(goal.args[0]):
            self._conditions[-1] = _TAKEN
        return True

    def _succeeds(self, goal: Value) -> bool | None:
        """None after an error, which is reported."""
        try:
            return nested_once(self.engine, goal, self.module) is not None
        except PrologError as error:
            self._report_error(error.term)
            return None

    def _look_for_hooks(self) -> None:
        self._has_hooks = any(
            self.engine.database.predicate(self.module, hook, 2) for hook in _HOOKS
        )

    def _expanded(self, term: Value) -> list[Value]:
        answer = nested_once(self.engine, Term("expand_term", term, Var()), self.module)
        expansion = term if answer is None else answer.args[1]
        return expansion if type(expansion) is list else [expansion]

    def _expand_end(self) -> None:
        """A hook that has been gathering terms gives its clauses for `end_of_file`."""
        try:
            for clause in self._expanded("end_of_file"):
                if clause != "end_of_file":
                    self._accept(clause)
        except PrologError as error:
            self._report_error(error.term)

    def _accept(self, clause: Value) -> None:
        module, head = self.module, clause
        if type(clause) is Term and clause.name in _NECKS:
            if len(clause.args) == 1 and clause.name in (":-", "?-"):
                self._run_directive(clause.args[0])
                return
            is_single_sided = is_term(clause, "=>", 2)
            clause = self._translated(clause)
            module, head = checks.unqualified(clause, module)
            if is_term(head, ":-", 2):
                module, head = checks.unqualified(head.args[0], module)
            if is_single_sided:
                self._single_sided[module, *checks.functor(head)] = head
        key = (module, *checks.functor(head))
        is_new = key != self._current
        if is_new and not self._is_shipped:
            self._check_new_predicate(key)
        self.engine.machine.add_clause(clause, self.module, self.source.number, self.line)
        if not is_new:
            return
        self._first_places.setdefault(key, f"{self.name}:{self.line}")
        self._current = key
        if key[1] in _HOOKS and not self._is_shipped:
            self._look_for_hooks()

    def _check_new_predicate(self, key: _Key) -> None:
        known = self.engine.database.predicate(*key)
        if known and key not in self._first_places and (known.clauses or not self.source.path):
            self._forget_tables()  # they may rest on the clauses that it had
        if known is None or known.module != key[0] or known.multifile or not known.clauses:
            return
        if key in self._first_places:
            if not known.discontiguous and "discontiguous" in self.loader.checked:
                assert self._current
                name = self._shown(key)
                self.report(
                    "warning",
                    f"Clauses of {name} are not together in the source-file\n"
                    f"Earlier definition at {self._first_places[key]}\n"
                    f"Current predicate: {self._shown(self._current)}\n"
                    f"Use :- discontiguous {name}. to suppress this message",
                )
        elif not known.dynamic and known.module != "system" and self.source.redefines:
            earlier = self.loader.source_numbered(known.source)
            if earlier and earlier is not self.source:
                self.report(
                    "warning",
                    f"Redefined static procedure {self._shown(key)}\n"
                    f"Previously defined at {earlier.name}:{known.line}",
                )
                self.engine.database.wipe(*key)

    def _shown(self, key: _Key) -> str:
        module, name, arity = key
        indicator = Term("/", name, arity)
        return self.notation.write(indicator if module == "user" else Term(":", module, indicator))

    def _run_directive(self, goal: Value) -> None:
        outcome = self._succeeds(goal)
        if outcome is False or (outcome is None and self.loader.collected is None):
            shown = self.notation.write(Term(":", self.module, goal))
            self.report("warning", f"Goal (directive) failed: {shown}")
        if not self._is_shipped:
            self._look_for_hooks()

    def _finish(self) -> None:
        if self._conditions:
            self.report("error", ":- if without :- endif")
        for (module, *_), head in self._single_sided.items():
            self.engine.database.add_clause(
                single_sided.no_match_clause(head), module, self.source.number
            )
        if self.source.module and not self._is_shipped:
            for name, arity in self.loader.exports_of(self.module).predicates:
                key = self.module, name, arity
                if not self.engine.database.predicate(*key):
                    self.report("error", f"Exported procedure {self._shown(key)} is not defined")

    def _initialize(self, goal: Value) -> None:
        try:
            if nested_once(self.engine, goal) is None:
                self.report("warning", "Initialization goal failed", inline=True)
        except PrologError as error:
            from ariane.prolog.messages import message_text

            cause = message_text(self.engine, error.term)
            self.report("error", f"Initialization goal raised exception:\n{cause}", inline=True)
