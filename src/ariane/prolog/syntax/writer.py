"""Writes terms as SWI-Prolog does. Only small terms are written by recursion.

For the others, a stack holds what is left to write: terms, each with the priority allowed at its
place and its depth, and the punctuation between them. A space goes between two tokens only if they
would otherwise read as one.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ariane.prolog.pacing import STRIDE, check_limits, paced, popped
from ariane.prolog.syntax.cycles import cut_cycles
from ariane.prolog.syntax.numbers import float_text, integer_text
from ariane.prolog.syntax.operators import STANDARD, Operators
from ariane.prolog.syntax.quoting import atom_text, quote
from ariane.prolog.terms import CONS, String, Term, Value, Var, children, is_term

STREAM = "$stream"

_SYMBOLS = frozenset("+-*/\\^<>=~:.?@#$&")
_COMPOUND = frozenset((Term, list))
_SPECIAL = frozenset((CONS, "{}", "$VAR", STREAM))
_SMALL_TERM = 300
_STEPS_BEFORE_CYCLE_CHECK = 2000
_ARGUMENT, _OPERAND, _PUNCTUATION, _INFIX, _POSTFIX = range(5)

_Task = tuple[int, Value, int, int]


class Style(NamedTuple):
    """write_term/2's options. `portray` gives a subterm's text, or None to leave it to us."""

    quoted: bool = False
    numbervars: bool = False
    ignore_ops: bool = False
    spacing: bool = False
    max_depth: int = 0
    priority: int = 1200
    operand: bool = False
    no_lists: bool = False
    no_braces: bool = False
    names: Mapping[Var, str] = {}
    portray: Callable[[Value], str | None] | None = None


WRITE = Style(numbervars=True)
WRITEQ = Style(quoted=True, numbervars=True)


def write(term: Value, style: Style = WRITEQ, operators: Operators = STANDARD) -> str:
    if type(term) is not Term and not style.portray:
        if type(term) is int:
            return integer_text(term)
        if type(term) is str and not style.operand:
            return atom_text(term) if style.quoted else term
        if type(term) is String and not style.quoted:
            return term.text
    if style is WRITE or style is WRITEQ:
        try:
            return _SmallWriter(style.quoted, operators).text(term, 1200)
        except (_NotSmall, RecursionError):
            pass
    return _Writer(style, operators).text(term)


def variable_name(number: int) -> str:
    """A, B, ..., Z, A1, ..."""
    return f"{chr(65 + number % 26)}{integer_text(number // 26) if number >= 26 else ''}"


def needs_space(before: str, after: str) -> bool:
    """Whether two tokens that meet with these characters would read as one."""
    if before.isalnum() or before == "_":
        return after.isalnum() or after == "_" or (after == "'" and before.isdigit())
    if before in _SYMBOLS or before > "\x7f":
        return after in _SYMBOLS or (after > "\x7f" and not after.isalnum())
    return before == after and before in "'\""


class _NotSmall(Exception):
    pass


class _SmallWriter:
    """Recursion is several times quicker for everyday terms. It gives up on any other."""

    __slots__ = ("atom", "operators", "room")

    def __init__(self, quoted: bool, operators: Operators) -> None:
        self.atom: Callable[[str], str] = atom_text if quoted else str
        self.operators = operators
        self.room = _SMALL_TERM

    def text(self, term: Value, allowed: int) -> str:
        kind = type(term)
        if kind is list:
            return f"[{self._items(term)}]"
        if kind is not Term:
            return _atomic(term, self.atom)
        name, args = term.name, term.args
        if len(args) == 2 and (operator := self.operators.infix.get(name)):
            self.room -= 2
            left = self._operand(args[0], operator.left)
            right = self._operand(args[1], operator.right)
            if name not in (",", "|"):
                name = self.atom(name)
                if needs_space(left[-1], name[0]):
                    name = f" {name} "
                elif needs_space(name[-1], right[0]):
                    name += " "
            return left + name + right if operator.priority <= allowed else f"({left}{name}{right})"
        if not name or name in _SPECIAL or (len(args) == 1 and name in self.operators):
            raise _NotSmall
        return f"{self.atom(name)}({self._items(args)})"

    def _operand(self, term: Value, allowed: int) -> str:
        if type(term) is int and term.bit_length() < 64:
            return str(term)
        if self.room < 0 or (type(term) is str and term in self.operators):
            raise _NotSmall
        if not (text := self.text(term, allowed)):
            raise _NotSmall
        return text

    def _items(self, items: Sequence[Value]) -> str:
        self.room -= len(items)
        if self.room < 0:
            raise _NotSmall
        texts = []
        for item in items:
            if type(item) is int and item.bit_length() < 64:
                texts.append(str(item))
            else:
                texts.append(self.atom(item) if type(item) is str else self.text(item, 999))
        return ",".join(texts)


def _atomic(term: Value, atom: Callable[[str], str]) -> str:
    if isinstance(term, str):
        return atom(term)
    if isinstance(term, int):
        return integer_text(term)
    if isinstance(term, float):
        return float_text(term)
    if isinstance(term, String):
        return term.text if atom is str else quote(term.text, '"')
    return "[]" if term == [] else repr(term)


class _Writer:
    def __init__(self, style: Style, operators: Operators) -> None:
        self.style = style
        self.operators = operators
        self.atom: Callable[[str], str] = atom_text if style.quoted else str
        self.comma = ", " if style.spacing else ","
        self.pieces: list[str] = []
        self.tasks: list[_Task] = []
        self.last = " "
        self.prefix_before = ""

    def text(self, whole: Value) -> str:
        style, tasks = self.style, self.tasks
        tasks.append((_OPERAND if style.operand else _ARGUMENT, whole, style.priority, 1))
        steps = 0
        for role, term, priority, depth in popped(tasks):
            if role == _PUNCTUATION:
                self.pieces.append(term)
                self.last = " "
            elif role == _INFIX:
                self._infix(term)
            elif role == _POSTFIX:
                self._token(self.atom(term))
            elif 0 < style.max_depth < depth:
                self._token("...")
            elif (
                style.portray
                and type(term) is not Var
                and (text := style.portray(term)) is not None
            ):
                self._token(text)
            elif type(term) is Term or (type(term) is list and term):
                steps += len(children(term))
                if steps > _STEPS_BEFORE_CYCLE_CHECK and not style.max_depth:
                    if text := self._as_equations(whole):
                        return text
                    steps = -(1 << 62)
                self._compound(term, priority, depth)
            elif role == _OPERAND and type(term) is str and term in self.operators:
                self._token("(")
                self.pieces.append(self.atom(term) + ")")
            else:
                self._token(self._atomic(term))
        return "".join(self.pieces)

    def _as_equations(self, term: Value) -> str | None:
        skeleton, equations = cut_cycles(term)
        if not equations:
            return None
        names = {hole: f"S_{number}" for number, (hole, _) in enumerate(equations, 1)}
        finite = Term("@", skeleton, [Term("=", *equation) for equation in equations])
        style = self.style._replace(names={**self.style.names, **names})
        return write(finite, style, self.operators)

    def _token(self, text: str) -> bool:
        """Returns whether a space had to go before it."""
        if not text:
            return False
        first = text[0]
        spaced = self.last != " " and needs_space(self.last, first)
        if self.prefix_before:
            spaced = spaced or first in "({" or (self.prefix_before == "-" and first.isdigit())
            self.prefix_before = ""
        self.pieces.append(" " + text if spaced else text)
        self.last = text[-1]
        return spaced

    def _infix(self, name: str) -> None:
        if name in (",", "|"):
            self.pieces.append(name + self.comma[1:])
            self.last = " "
        elif self._token(self.atom(name)):
            self.pieces.append(" ")
            self.last = " "

    def _atomic(self, term: Value) -> str:
        return (type(term) is Var and self.style.names.get(term)) or _atomic(term, self.atom)

    def _compound(self, term: Value, priority: int, depth: int) -> None:
        if type(term) is list or (term.name == CONS and len(term.args) == 2):
            if not self.style.no_lists:
                self._list(term, depth)
                return
            if type(term) is list:
                term = Term(CONS, term[0], term[1:])
        name, args = term.name, term.args
        if len(args) == 1 and (text := self._special(name, args[0])):
            self._token(text)
        elif len(args) == 1 and name == "{}" and not self.style.no_braces:
            self._token("{")
            self.tasks += (_PUNCTUATION, "}", 0, 0), (_ARGUMENT, args[0], 1200, depth + 1)
        elif self.style.ignore_ops or not self._operation(name, args, priority, depth + 1):
            self._token(self.atom(name) + "(")
            self._sequence(args, ")", depth + 1, 0)

    def _special(self, name: str, argument: Value) -> str | None:
        if name == "$VAR" and self.style.numbervars:
            if type(argument) is int:
                return variable_name(argument) if argument >= 0 else f"S_{-argument}"
            if type(argument) is str and argument.isidentifier():
                return argument if argument[0] == "_" or argument[0].isupper() else None
        elif name == STREAM and type(argument) is int:
            return f"<stream>({argument:#x})"
        return None

    def _operation(self, name: str, args: tuple[Value, ...], allowed: int, depth: int) -> bool:
        operators, tasks = self.operators, self.tasks
        if len(args) == 2:
            operator = operators.infix.get(name)
        else:
            operator = operators.prefix.get(name) or operators.postfix.get(name)
        if operator is None or len(args) not in (1, 2):
            return False
        if operator.priority > allowed:
            self._token("(")
            tasks.append((_PUNCTUATION, ")", 0, 0))
        if len(args) == 2:
            tasks += (_OPERAND, args[1], operator.right, depth), (_INFIX, name, 0, 0)
        elif operator.kind[0] == "f":
            self._token(self.atom(name))
            self.prefix_before = name
            tasks.append((_OPERAND, args[0], operator.right, depth))
            return True
        else:
            tasks.append((_POSTFIX, name, 0, 0))
        tasks.append((_OPERAND, args[0], operator.left, depth))
        return True

    def _list(self, term: Value, depth: int) -> None:
        """Each item lies one level deeper than the one before, so that `max_depth` cuts lists."""
        room = max(self.style.max_depth - depth, 1) if self.style.max_depth else None
        items: list[Value] = []
        seen = set()
        while is_term(term, CONS, 2) and len(items) != room and (room or id(term) not in seen):
            seen.add(id(term))
            item, term = term.args
            items.append(item)
            if not len(items) % STRIDE:
                check_limits()
        if type(term) is list:
            taken = len(term) if room is None else room - len(items)
            items += term[:taken]
            term = term[taken : taken + 1]
        self._token("[")
        if type(term) is list and not term:
            closer = "]"
        elif len(items) == room:
            closer = "|...]"
        else:
            closer = "|"
            self.tasks += (_PUNCTUATION, "]", 0, 0), (_ARGUMENT, term, 999, depth + len(items) + 1)
        self._sequence(items, closer, depth + 1, 1)

    def _sequence(self, items: Value, closer: str, depth: int, deeper: int) -> None:
        style, tasks = self.style, self.tasks
        if not style.max_depth and not style.portray and _COMPOUND.isdisjoint(map(type, items)):
            self.pieces.append(self.comma.join(map(self._atomic, paced(items))) + closer)
            self.last = " "
            return
        tasks.append((_PUNCTUATION, closer, 0, 0))
        comma = (_PUNCTUATION, self.comma, 0, 0)
        for index in paced(range(len(items) - 1, -1, -1)):
            tasks.append((_ARGUMENT, items[index], 999, depth + index * deeper))
            if index:
                tasks.append(comma)
