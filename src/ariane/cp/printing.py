"""Expressions as the Python that would build them, cut short where they are long."""

from collections.abc import Sequence

from ariane.cp.constraints import parts
from ariane.cp.decimals import Scale, unscaled
from ariane.cp.domains import Domain, domain_text, members, size_of
from ariane.cp.expressions import Node, Operand, Symbol, bottom_up
from ariane.cp.flattening import flatten
from ariane.cp.wishes import is_penalty

_LONGEST = 160
_MOST_ITEMS = 6

_COMPARISON, _UNARY, _ATOM = 0, 6, 8
_INFIX = {
    "eq": ("==", 0), "ne": ("!=", 0), "lt": ("<", 0), "le": ("<=", 0), "gt": (">", 0),
    "ge": (">=", 0), "or": ("|", 1), "xor": ("^", 2), "and": ("&", 3), "add": ("+", 4),
    "sub": ("-", 4), "mul": ("*", 5), "floordiv": ("//", 5), "mod": ("%", 5), "pow": ("**", 7),
}  # fmt: skip
_PREFIX = {"neg": "-", "not": "~"}
_SEQUENCES = {"inverse": 2, "no_overlap": 2, "no_overlap_2d": 2}

Text = tuple[str, int]  # and how tightly it binds


def text_of(root: Node) -> str:
    texts: dict[Node, Text] = {}
    for node in bottom_up(root):
        symbol = next((x for x in (node, *node._args) if isinstance(x, Symbol)), None)
        args = [_constant(x, symbol) if isinstance(x, int) else texts[x] for x in node._args]
        if scale := scale_of(node):
            args = [_unscaled(x, scale, texts) for x in node._args]
        text, binding = _text(node, args)
        if len(text) > _LONGEST:
            text = f"{text[: _LONGEST // 2]} … {text[-_LONGEST // 2 + 3 :]}"
        texts[node] = text, binding
    return texts[root][0]


def scale_of(node: Node) -> Scale | None:
    """What the numbers that the user wrote were multiplied by, to give its arguments."""
    is_marked = node._op in ("scaled", "add", "eq", "ne", "lt", "le", "gt", "ge")
    return node._data if is_marked and not is_penalty(node) else None


def _unscaled(root: Operand, scale: Scale, texts: dict[Node, Text]) -> Text:
    """A sum, with each of its coefficients divided by the scale."""

    def written(value: int) -> str:
        exact = unscaled(abs(value), scale)
        return f"{exact:f}".rstrip("0").rstrip(".") if scale[1] else str(exact)

    terms, constant = flatten(root, 0, 1, lambda leaf: leaf, lambda: None, is_penalty)
    weights = dict(zip(terms[1::2], terms[::2], strict=True))
    pieces = []
    for leaf in filter(weights.__contains__, () if isinstance(root, int) else bottom_up(root)):
        weight = weights[leaf] * (leaf._data[1] if is_penalty(leaf) else 1)
        factor = "" if abs(weight) == scale[0] else f"{written(weight)} * "
        pieces.append((weight, factor + _bracketed(texts[leaf], _UNARY)))
    pieces += [(constant, written(constant))] * (constant != 0 or not pieces)
    text = "".join(f" {'-' if weight < 0 else '+'} {piece}" for weight, piece in pieces)
    return "-" * (pieces[0][0] < 0) + text[3:], _INFIX["add"][1]


def values_text(node: Operand, domain: Domain) -> str:
    """Values of `node`, as a person would list them."""
    if isinstance(node, Symbol) and size_of(domain) <= 100:
        return _listed([repr(node._decode(code)) for code in members(domain)])[1:-1]
    return domain_text(domain)


def _constant(value: int, symbol: Symbol | None) -> Text:
    if symbol is not None:
        return repr(symbol._decode(value)), _ATOM
    if value.bit_length() > 400:
        return f"<{value.bit_length()} bits>", _ATOM
    return str(value), _ATOM if value >= 0 else _UNARY


def _bracketed(arg: Text, least: int) -> str:
    return arg[0] if arg[1] >= least else f"({arg[0]})"


def _listed(items: Sequence[str]) -> str:
    if len(items) > _MOST_ITEMS:
        items = [*items[: _MOST_ITEMS - 2], "…", items[-1]]
    return f"[{', '.join(items)}]"


def _text(node: Node, args: list[Text]) -> Text:
    op = node._op
    if op == "scaled" or is_penalty(node):
        return args[0] if op == "scaled" else ("penalty", _ATOM)
    if op in ("and", "or") and len(args) < 2:
        return args[0] if args else (str(op == "and"), _ATOM)
    if op == "add" and args[0][0] == "0":  # where the built-in sum began
        return args[1]
    if op in _INFIX:
        sign, binding = _INFIX[op]
        first = _bracketed(args[0], binding + (binding == _COMPARISON or op == "pow"))
        return f" {sign} ".join([first, *(_bracketed(x, binding + 1) for x in args[1:])]), binding
    if op in _PREFIX:
        return _PREFIX[op] + _bracketed(args[0], _UNARY), _UNARY
    if op == "in":
        values = values_text(node._args[0], node._data)
        return f"{_bracketed(args[0], _ATOM)}.is_in([{values}])", _ATOM
    return _call(node, [text for text, _ in args]), _ATOM


def _call(node: Node, args: list[str]) -> str:
    op, data = node._op, node._data
    match op:
        case "var":
            return str(node.name)  # type: ignore[attr-defined]
        case "position":
            return args[0]
        case "lookup":
            entries = [repr(node._decode(entry)) for entry in data[1][: _MOST_ITEMS + 1]]
            entries[_MOST_ITEMS:] = [repr(node._decode(x)) for x in data[1][_MOST_ITEMS:][-1:]]
            return f"{_listed(entries)}[{', '.join(args)}]"
        case "element":
            return f"{_listed(args[len(data) :])}[{', '.join(args[: len(data)])}]"
        case "if":
            op = "if_else"
        case "predicate":
            args = [getattr(data.function, "__name__", "function"), *args]
        case "count":
            args = [_listed(args[:-1]), args[-1]]
        case "lex_less":
            args = [_listed(args[: data[0]]), _listed(args[data[0] :])]
        case "cumulative":
            args = [*map(_listed, parts(args[:-1], 3)), args[-1]]
        case "interval" if data is not None:
            return str(data)
        case "interval":
            args = args[:2] + [f"optional={args[2]}"] * (args[2] != "True")
        case "interval_no_overlap":
            op, args = "no_overlap", [_listed(args)] + ["setup=…"] * bool(data)
        case "interval_cumulative":
            tasks, demands = map(_listed, parts(args[:-1], 2))
            op, args = "cumulative", [tasks, f"demands={demands}", f"capacity={args[-1]}"]
        case "alternative":
            args = [args[0], _listed(args[1:])]
        case "global_cardinality":
            args = [_listed(args[: len(args) - len(data)]), "…"]
        case "subcircuit":
            op, args = "circuit", [_listed(args), "optional=True"]
        case "routes":
            args = [_listed(parts(args, 2)[0]), f"vehicles={data}"]
        case "accumulate" | "vehicles":
            args = [_listed(parts(args, 3)[2])]
        case "all_different_except":
            excepted = values_text(node._args[0] if args else 0, data)
            op, args = "all_different", [_listed(args), f"except_=[{excepted}]"]
        case "precede":
            symbol = next((x for x in node._args if isinstance(x, Symbol)), None)
            args = [_listed(args), _listed([_constant(value, symbol)[0] for value in data])]
        case "bin_packing":
            sizes, totals = data[0], iter(args[len(data[0]) :])
            loads = [next(totals) if x is None else f"[{domain_text(x)}]" for x in data[1]]
            args = [_listed(args[: len(sizes)]), _listed(list(map(str, sizes))), _listed(loads)]
        case "table" | "regular":
            args = [_listed(args), "…"]
        case _ if op not in ("abs", "implies"):
            args = list(map(_listed, parts(args, _SEQUENCES.get(op, 1))))
    return f"{op}({', '.join(args)})"
