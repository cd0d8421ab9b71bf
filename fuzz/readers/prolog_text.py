"""Prolog text: each term that is read is written and read back, and the whole is consulted."""

from ariane.prolog import Prolog, Term, Var
from ariane.prolog.syntax.reader import BadSyntax, Reader
from ariane.prolog.syntax.writer import write
from fuzz.mutation import mutated, refusable

CASES = 300
ENGINE = Prolog()
LEAVES = r"""
    a b X Y _ [] {} '[]' '' 'A' 'a\nb' '\x41\' '\101\' '\u00e9' 'it''s' "s" "" `c` é Élan ! ; '|'
    ',' - + * \ \+ :- --> = mod dynamic . '.' 0 1 -1 1.5 -0.0 1e10 1.0Inf 0'a 0''' 0'\n 0x1F 0b1
    16'ff 1_000 123456789012345678901234567890 /*c*/a
""".split()  # noqa: SIM905
SHAPES = """
    f({}) g({},{}) ({}) [{},{}] [{}|{}] {{{}}} -{} -({}) -~{} \\+{} \\{} {}-{} {}~-~{} {}*{} {}^{}
    {}**{} {}~=~{} {}:{} ({},{}) ({};{}) ({}->{}) ({}|{}) ({}:-{}) {}~mod~{} -({},{}) '[|]'({},{})
""".split()  # noqa: SIM905
CLAUSES = ["{}.", "p({}).", "p({}) :- {}.", "p({}) --> {}.", ":- dynamic {}.", ":- X = ({})."]


def make(chance):
    def filled(shape, depth):
        return shape.replace("~", " ").format(term(depth), term(depth))

    def term(depth):
        if depth == 0 or chance.random() < 0.3:
            return chance.choice(LEAVES)
        return filled(chance.choice(SHAPES), depth - 1)

    text = "".join(filled(chance.choice(CLAUSES), 3) + "\n" for _ in range(chance.randint(1, 4)))
    return mutated(chance, text, [*LEAVES, "0'", "/*", "\\x", "\\u", ":- if(a).\n", ":- endif.\n"])


def flattened(term):
    """Equal for terms that differ only in the names of their variables."""
    numbers, pending, parts = {}, [term], []
    while pending:
        match term := pending.pop():
            case Var():
                parts.append(numbers.setdefault(id(term), len(numbers)))
            case Term():
                parts.append((term.name, len(term.args)))
                pending += term.args
            case [first, *rest]:
                pending.append(Term("[|]", first, rest))
            case _:
                parts.append(hex(term) if isinstance(term, int) else repr(term))
    return parts


def check(data):
    text = data.decode(errors="replace")
    with Reader(text) as reader:
        for _ in range(20):
            try:
                term = reader.read()
            except BadSyntax:
                continue
            if term is None:
                break
            with Reader((written := write(term)) + " .") as again:
                assert flattened(again.read()) == flattened(term), written
    with refusable():
        ENGINE.copy().consult_text(text, timeout=1)
