"""Builds one term from tokens, by operator precedence and without recursion.

Operators wait on a stack until one of higher priority, or the end of the operand, reduces them.
An opening bracket saves that stack and starts another.
"""

from collections.abc import Mapping

from ariane.prolog.pacing import paced
from ariane.prolog.syntax.operators import Operator, Operators
from ariane.prolog.syntax.tokens import (
    END_OF_CLAUSE,
    END_OF_FILE,
    Malformed,
    number_value,
    quoted_text,
)
from ariane.prolog.terms import String, Term, Value, Var, make_list

_NAME, _QUOTE, _VARIABLE, _DIGIT, _MINUS, _TEXT, _OPEN, _CLOSE, _ILLEGAL = range(9)
_CLASSES = {
    **dict.fromkeys(map(chr, (*range(32), 127)), _ILLEGAL),
    **dict.fromkeys("abcdefghijklmnopqrstuvwxyz+*/\\^<>=~:.?@#$&;!", _NAME),
    **dict.fromkeys("ABCDEFGHIJKLMNOPQRSTUVWXYZ_", _VARIABLE),
    **dict.fromkeys("0123456789", _DIGIT),
    **dict.fromkeys('"`', _TEXT),
    **dict.fromkeys("([{", _OPEN),
    **dict.fromkeys(",|)]}\0", _CLOSE),
    "-": _MINUS,
    "'": _QUOTE,
}
# What the parser is inside of.
_CLAUSE, _ARGUMENTS, _LIST, _TAIL, _PARENTHESES, _BRACES = range(6)
_CLOSERS = (END_OF_CLAUSE, ")", "]", "]", ")", "}")
_SEQUENCES = (_ARGUMENTS, _LIST)
_NO_OPERAND = object()

_Waiting = tuple[str, Operator, Value]


class Parser:
    """After `parse`, `names` holds the named variables and `repeated` those seen twice.

    After `Malformed`, `index` is the number of the token at fault.
    """

    def __init__(self, operators: Operators, flags: Mapping[str, Value]) -> None:
        self.operators = operators
        self.flags = flags
        self.names: dict[str, Var] = {}
        self.repeated: set[str] = set()
        self.index = 0

    def parse(self, tokens: list[str]) -> Value:
        names = self.names = {}
        repeated = self.repeated = set()
        prefix, infix, postfix = self.operators.prefix, self.operators.infix, self.operators.postfix
        outer: list[tuple[int, str, list[Value], list[_Waiting]]] = []
        inside, functor = _CLAUSE, ""
        items: list[Value] = []
        waiting: list[_Waiting] = []
        term: Value = _NO_OPERAND
        priority = 0
        at = 0
        try:
            for at, token in enumerate(paced(tokens)):
                if term is not _NO_OPERAND:
                    if token == "," and inside in _SEQUENCES:
                        items.append(_reduce(waiting, term, priority)[0] if waiting else term)
                        term = _NO_OPERAND
                        continue
                    if token == _CLOSERS[inside]:
                        if waiting:
                            term = _reduce(waiting, term, priority)[0]
                        if inside == _CLAUSE:
                            break
                        term, priority = _closed(inside, functor, items, term), 0
                        inside, functor, items, waiting = outer.pop()
                        continue
                    if token[0] not in ")]}\0" and not _ends_item(token, inside):
                        name, token = _split_operator(token)
                        operator = infix.get(name) or postfix.get(name)
                        if operator is None:
                            raise Malformed(_unexpected(name))
                        term, priority = _reduce(waiting, term, priority, operator.left)
                        if priority > operator.left:
                            raise Malformed("operator_clash")
                        if name in infix:
                            waiting.append((name, operator, term))
                            term = _NO_OPERAND
                        elif token:
                            raise Malformed("operator_expected")
                        else:
                            term, priority = Term(name, term), operator.priority
                        if not token:
                            continue

                kind = _CLASSES.get(token[0])
                if kind is None:
                    kind = _VARIABLE if token[0].isupper() else _NAME
                elif kind == _MINUS:
                    kind = _DIGIT if token[1:2].isdigit() else _NAME

                if kind <= _QUOTE:
                    if token[-1] == "(":
                        outer.append((inside, functor, items, waiting))
                        functor = token[:-1] if kind == _NAME else quoted_text(token[:-1])
                        inside, items, waiting = _ARGUMENTS, [], []
                    elif kind == _QUOTE:
                        term, priority = quoted_text(token), 0
                    elif token in prefix:
                        waiting.append((token, prefix[token], _NO_OPERAND))
                    elif waiting and token in infix and self._takes_atom(waiting, tokens, at):
                        term, priority = self._without_operand(waiting)
                        term, priority = _reduce(waiting, term, priority, infix[token].left)
                        waiting.append((token, infix[token], term))
                        term = _NO_OPERAND
                    elif token == "/*":
                        raise Malformed("end_of_file_in_block_comment")
                    else:
                        term, priority = token, 0
                elif kind == _DIGIT:
                    term = (
                        int(token) if len(token) < 20 and token.isdigit() else number_value(token)
                    )
                    priority = 0
                elif kind == _VARIABLE:
                    if token[-1] == "(":
                        raise Malformed("operator_expected")
                    if token == "_":
                        term = Var()
                    elif token in names:
                        term = names[token]
                        repeated.add(token)
                    else:
                        term = names[token] = Var()
                    priority = 0
                elif kind == _CLOSE:
                    if term is _NO_OPERAND:
                        if token == ")" and inside == _ARGUMENTS and not items and not waiting:
                            term, priority = Term(functor), 0
                            inside, functor, items, waiting = outer.pop()
                            continue
                        if not self._can_lack_operand(waiting):
                            raise Malformed(_missing_operand(token, waiting))
                        term, priority = self._without_operand(waiting)
                        if token in ",|" and not _ends_item(token, inside):
                            operator = infix.get(token, infix[";"])
                            term, priority = _reduce(waiting, term, priority, operator.left)
                            waiting.append((token, operator, term))
                            term = _NO_OPERAND
                            continue
                    if waiting:
                        term = _reduce(waiting, term, priority)[0]
                    if token != _CLOSERS[inside]:
                        if token not in ",|" or inside == _TAIL:
                            raise Malformed(_wrong_closer(token, inside))
                        items.append(term)
                        term = _NO_OPERAND
                        inside = _TAIL if token == "|" else inside
                        continue
                    if inside == _CLAUSE:
                        break
                    term, priority = _closed(inside, functor, items, term), 0
                    inside, functor, items, waiting = outer.pop()
                elif kind == _OPEN:
                    if len(token) > 1 and token[-1] != "(":
                        term, priority = [] if token[0] == "[" else "{}", 0
                        continue
                    outer.append((inside, functor, items, waiting))
                    items, waiting = [], []
                    if len(token) > 1:
                        inside, functor = _ARGUMENTS, token[0] + token[-2]
                    else:
                        inside = (
                            _LIST if token == "[" else _BRACES if token == "{" else _PARENTHESES
                        )
                elif kind == _TEXT and token[-1] != "(":
                    term, priority = self._text(token), 0
                else:
                    raise Malformed("operator_expected" if kind == _TEXT else "illegal_character")
        except Malformed:
            self.index = at
            raise
        return term

    def _text(self, token: str) -> Value:
        text = quoted_text(token)
        if token[0] == '"':
            form = self.flags.get("double_quotes", "string")
        else:
            form = self.flags.get("back_quotes", "codes")
        if form == "string":
            return String(text)
        return list(map(ord, text)) if form == "codes" else list(text) if form == "chars" else text

    def _can_lack_operand(self, waiting: list[_Waiting]) -> bool:
        return bool(waiting) and (
            waiting[-1][2] is _NO_OPERAND or waiting[-1][0] in self.operators.postfix
        )

    def _without_operand(self, waiting: list[_Waiting]) -> tuple[Value, int]:
        """A prefix operator was an atom after all, or an infix one was postfix."""
        name, _, left = waiting.pop()
        if left is _NO_OPERAND:
            return name, 0
        return Term(name, left), self.operators.postfix[name].priority

    def _takes_atom(self, waiting: list[_Waiting], tokens: list[str], at: int) -> bool:
        """Whether an infix operator that follows another operator is meant as one: `- = x`."""
        following = tokens[at + 1]
        if not self._can_lack_operand(waiting) or _CLASSES.get(following[0]) == _CLOSE:
            return False
        is_looser = self.operators.infix[tokens[at]].left > waiting[-1][1].priority
        return is_looser or following not in self.operators.infix


def _closed(inside: int, functor: str, items: list[Value], last: Value) -> Value:
    """The term that a closing bracket completes."""
    if inside == _ARGUMENTS:
        return Term(functor, *items, last)
    if inside == _LIST:
        items.append(last)
        return items
    if inside == _TAIL:
        return make_list(items, last)
    return Term("{}", last) if inside == _BRACES else last


def _reduce(
    waiting: list[_Waiting], term: Value, priority: int, limit: int = 1200
) -> tuple[Value, int]:
    """Apply to `term` the waiting operators of priority up to `limit`."""
    while waiting and waiting[-1][1].priority <= limit:
        name, operator, left = waiting.pop()
        if priority > operator.right:
            raise Malformed("operator_clash")
        term = Term(name, term) if left is _NO_OPERAND else Term(name, left, term)
        priority = operator.priority
    return term, priority


def _ends_item(token: str, inside: int) -> bool:
    if inside in (_LIST, _TAIL):
        return token in (",", "|")
    return token == "," and inside == _ARGUMENTS


def _split_operator(token: str) -> tuple[str, str]:
    """The operator that starts a token, and the rest: `a-1` and `a-(b)` are both infix."""
    rest = ""
    if token[0] == "-" and token[1:2].isdigit():
        return "-", token[1:]
    if token[-1] == "(" and len(token) > 1:
        token, rest = token[:-1], "("
    return quoted_text(token) if token[0] == "'" else token, rest


def _unexpected(name: str) -> Value:
    problems = {"/*": "end_of_file_in_block_comment", ".": "end_of_clause_expected"}
    return problems.get(name, "operator_expected")


def _missing_operand(token: str, waiting: list[_Waiting]) -> Value:
    if token == END_OF_FILE:
        return "end_of_file"
    if token in (",", "|"):
        return "quoted_punctuation"
    if waiting and waiting[-1][0] in (",", "|"):
        return Term("punct", waiting[-1][0], token[-1])
    if waiting:
        return "operator_balance"
    return "end_of_clause" if token == END_OF_CLAUSE else "cannot_start_term"


def _wrong_closer(token: str, inside: int) -> str:
    if token in (",", "|"):
        return "list_rest"
    return {END_OF_FILE: "end_of_file", END_OF_CLAUSE: "operator_expected"}.get(
        token, "cannot_start_term"
    )
