"""Loads the part of the system that is written in Prolog, from a cache of its parsed clauses."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ariane.base.errors import InputError
from ariane.prolog.caching import cached
from ariane.prolog.loading import grammar
from ariane.prolog.syntax.reader import BadSyntax, Reader
from ariane.prolog.terms import Value, is_term

if TYPE_CHECKING:
    from ariane._core.prolog import Machine

_HERE = Path(__file__).parent
_IMAGES: dict[Path, bytes] = {}


def boot(machine: "Machine") -> None:
    for path in sorted((_HERE / "boot").glob("*.pl")):
        image = _IMAGES.get(path) or cached(path, partial(_compile, machine, path))
        _IMAGES[path] = image
        size = int.from_bytes(image[:4])
        machine.add_encoded(image[4 + size :], "system", 0)
        for name, meta in machine.decode(image[4 : 4 + size]):
            machine.declare_meta("system", name, len(meta), meta)


def _compile(machine: "Machine", path: Path) -> bytes:
    """The file's meta-predicates, then its clauses. Its only directive is meta_predicate/1."""
    metas: list[Value] = []
    clauses = []
    for term in _read_clauses(path.read_text(encoding="utf-8")):
        if is_term(term, ":-", 1):
            heads = term.args[0].args[0]
            metas += [[head.name, "".join(map(str, head.args))] for head in heads]
        else:
            clauses.append(term)
    declarations = machine.encode(metas)
    return len(declarations).to_bytes(4) + declarations + machine.encode(clauses)


def _read_clauses(text: str) -> list[Value]:
    """Every clause of a text in the standard syntax, with grammar rules translated."""
    reader = Reader(text)
    try:
        terms = list(iter(reader.read, None))
    except BadSyntax as error:
        raise InputError(
            f"syntax error: {error.problem}", line=reader.line_at(error.offset)
        ) from None
    return [grammar.grammar_clause(term) if is_term(term, "-->", 2) else term for term in terms]
