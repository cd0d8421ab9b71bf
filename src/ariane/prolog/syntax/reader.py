"""Reads a text clause by clause, and gets past the clauses that are wrong."""

import re
from collections.abc import Mapping

from ariane.prolog.errors import PrologError
from ariane.prolog.pacing import paced
from ariane.prolog.syntax.lookalikes import TWINS
from ariane.prolog.syntax.operators import STANDARD, Operators
from ariane.prolog.syntax.parser import Parser
from ariane.prolog.syntax.tokens import (
    END_OF_CLAUSE,
    END_OF_FILE,
    UNCLOSED,
    Malformed,
    ends_clause,
    offset_of,
    scan,
)
from ariane.prolog.terms import String, Term, Value, Var


class BadSyntax(Exception):
    """`problem` is the argument of syntax_error/1; `offset` is where the token at fault starts."""

    def __init__(self, problem: Value, offset: int) -> None:
        self.problem = problem
        self.offset = offset

    def within(self, context: Value) -> PrologError:
        return PrologError(Term("error", Term("syntax_error", self.problem), context))


class Reader(Parser):
    """`read` moves `position` past a clause, even a wrong one, and sets its `start`."""

    def __init__(
        self, text: str, operators: Operators = STANDARD, flags: Mapping[str, Value] | None = None
    ) -> None:
        super().__init__(operators, {} if flags is None else flags)
        self.text = text
        self.position = self.start = 0
        self._counted, self._lines = 0, 1
        self._ahead: tuple[list[str], int, int] | None = None

    def has_whole_clause(self) -> bool:
        """Whether a full stop ends the next clause. `read` then uses the tokens found here."""
        self._ahead = scan(self.text, self.position)
        return ends_clause(self._ahead[0])

    def read(self, *, needs_full_stop: bool = True) -> Value | None:
        """The next term, or None at the end of the text. Raises `BadSyntax`."""
        tokens, self.start, self.position = self._ahead or scan(self.text, self.position)
        self._ahead = None
        if tokens[-1] == END_OF_FILE:
            if len(tokens) == 1:
                self.names = {}
                return None
            if not needs_full_stop:
                tokens[-1] = END_OF_CLAUSE
        try:
            return self.parse(tokens)
        except Malformed as error:
            problem, index = self._diagnosis(tokens, error.problem)
            if problem == "end_of_file_in_block_comment":
                self.position = len(self.text)
            raise BadSyntax(problem, offset_of(self.text, self.start, index)) from None

    def line_at(self, offset: int) -> int:
        """From 1. Takes time in proportion to the distance from the last offset asked about."""
        if offset < self._counted:
            self._lines -= self.text.count("\n", offset, self._counted)
        else:
            self._lines += self.text.count("\n", self._counted, offset)
        self._counted = offset
        return self._lines

    def column_at(self, offset: int) -> int:
        """From 0, as SWI-Prolog counts."""
        return offset - self.text.rfind("\n", 0, offset) - 1

    def _diagnosis(self, tokens: list[str], problem: Value) -> tuple[Value, int]:
        """The first cause of an error, which may stand before the place where parsing stopped."""
        for index, token in enumerate(paced(tokens)):
            if token[0] in "'\"`":
                if index <= self.index and (token in UNCLOSED or "\n" in token):
                    unclosed = self._skip_unclosed(token, offset_of(self.text, self.start, index))
                    if unclosed is not None:
                        return unclosed, index
            elif not token.isascii() and token not in self.operators and "'" not in token:
                for character in token:
                    if character in TWINS:
                        return Term("look_alike", character, problem), index
        return problem, self.index

    def _skip_unclosed(self, token: str, offset: int) -> Value | None:
        """A quote that runs over the end of its clause must not swallow the next clauses."""
        limit = len(self.text) if token in UNCLOSED else offset + len(token)
        stop = re.compile(r"\.[ \t]*(%.*)?\n").search(self.text, offset, limit)
        if stop:
            self.position = stop.end()
        if token in UNCLOSED:
            return Term("end_of_file_in_quoted", token)
        return Term("end_of_clause_in_quoted", token[0]) if stop else None


def read_term(
    text: str, operators: Operators = STANDARD, flags: Mapping[str, Value] | None = None
) -> tuple[Value, dict[str, Var]]:
    """The first term of `text`, whose full stop is optional, and its named variables."""
    reader = Reader(text, operators, flags)
    try:
        term = reader.read(needs_full_stop=False)
    except BadSyntax as error:
        raise error.within(text_context(text, error.offset)) from None
    return "end_of_file" if term is None else term, reader.names


def text_context(text: str, offset: int) -> Term:
    """The second argument of the error term for a fault in a query or an atom."""
    shown = text.rstrip().removesuffix(".") + " . "
    return Term("string", String(shown), max(offset - 1, 0))
