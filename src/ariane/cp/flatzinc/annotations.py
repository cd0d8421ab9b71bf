"""Reads annotations, which are the one part of FlatZinc that nests."""

import re

from ariane.base import InputError
from ariane.cp.flatzinc.symbols import NAME, quoted

ARRAY = "[]"
_WORD_OR_RANGE = r"[-+\w.]++(?:(?:(?<=\.)|\s++\.\.)\s*+[-+\w.]++)?"
_TOKEN = re.compile(rf'\s*+(::|{NAME}\s*+\(|""|\{{[^}}]*+\}}|{_WORD_OR_RANGE}|\S)')
_ATOM = re.compile(r'""|\{.|[-+\w]', re.DOTALL)
# Annotations that do not nest: nearly all, and they need not be taken apart to be checked.
_FLAT = re.compile(rf"(?:\s*+::\s*+{NAME}(?:\((?:[^()\[\]]++|\[[^()\[\]]*+\])*+\))?+)*+\s*+")


class Term:
    """A call, an array (whose `head` is ARRAY), or a name or literal (which has no `parts`)."""

    def __init__(self, head: str) -> None:
        self.head = head
        self.parts: list[Term] = []

    @property
    def text(self) -> str:
        """As an argument, which nests no deeper than one array."""
        return (
            f"[{','.join(part.head for part in self.parts)}]" if self.head == ARRAY else self.head
        )


def check(text: str) -> None:
    if not _FLAT.fullmatch(text):
        parse(text)


def parse(text: str) -> list[Term]:
    """The terms of `:: a :: b(c, [d])`."""
    top = Term("")
    unclosed = [top]
    wants_term = False
    for match in _TOKEN.finditer(text.rstrip()):
        token, parent = match[1], unclosed[-1]
        closer = "]" if parent.head == ARRAY else ")"
        if token == closer and parent is not top:
            unclosed.pop()
            wants_term = False
        elif not wants_term and token == ("::" if parent is top else ","):
            wants_term = True
        elif wants_term and (token == "[" or (token.endswith("(") and len(token) > 1)):
            parent.parts.append(Term(ARRAY if token == "[" else token[:-1].rstrip()))
            unclosed.append(parent.parts[-1])
        elif wants_term and _ATOM.match(token):
            parent.parts.append(Term(token))
            wants_term = False
        else:
            expected = "';'" if parent is top else f"',' or '{closer}'"
            found = quoted(text[match.start(1) :])
            raise InputError(f"expected {'an annotation' if wants_term else expected} at {found}")
    if wants_term or len(unclosed) > 1:
        raise InputError(f"the annotation is unfinished: {quoted(text)}")
    return top.parts
