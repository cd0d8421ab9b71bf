"""Errors and warnings in SWI-Prolog's words."""

from __future__ import annotations

from numbers import Rational

from ariane.prolog import checks
from ariane.prolog.complaints import Complaints
from ariane.prolog.context import Context
from ariane.prolog.errors import PrologError
from ariane.prolog.exports import autoloadable
from ariane.prolog.nesting import nested_once
from ariane.prolog.notation import Notation
from ariane.prolog.streams import Streams
from ariane.prolog.syntax.lookalikes import TWINS, advice
from ariane.prolog.syntax.writer import WRITEQ
from ariane.prolog.terms import Dict, String, Term, Value, Var, is_term
from ariane.prolog.unsupported import NOT_SUPPORTED, is_unsupported_predicate

PREFIXES = {
    "error": "ERROR: ",
    "warning": "Warning: ",
    **dict.fromkeys(("information", "informational", "debug"), "% "),
}

_CULPRIT = WRITEQ._replace(max_depth=30)
_SYNTAX = {
    "cannot_start_term": "Illegal start of term",
    "end_of_clause": "Unexpected end of clause",
    "end_of_clause_expected": "End of clause expected",
    "end_of_file": "Unexpected end of file",
    "end_of_file_in_block_comment": "End of file in /* ... */ comment",
    "float_overflow": "The number is too large for a float",
    "illegal_character": "Illegal control character",
    "illegal_number": "Illegal number",
    "list_rest": "Unexpected comma or bar in rest of list",
    "operator_balance": "Unbalanced operator",
    "operator_clash": "Operator priority clash",
    "operator_expected": "Operator expected",
    "quoted_punctuation": "Operand expected, unquoted comma or bar found",
}
_QUOTED = {"'": "atom", '"': "string", "`": "codes"}
_KINDS = {str: "an atom", int: "an integer", float: "a float", String: "a string", Var: "a var"}
# By name and arity; the arguments, as writeq/1 writes them, fill the braces.
_FORMALS = {
    ("instantiation_error", 0): "Arguments are not sufficiently instantiated",
    ("uninstantiation_error", 1): "Uninstantiated argument expected, found {}",
    ("domain_error", 2): "Domain error: `{}' expected, found `{}'",
    ("existence_error", 2): "{} `{}' does not exist",
    ("existence_error", 3): "{} `{}' does not exist in {}",
    ("permission_error", 3): "No permission to {} {} `{}'",
    ("representation_error", 1): "Cannot represent due to `{}'",
    ("evaluation_error", 1): "Arithmetic: evaluation error: `{}'",
    ("resource_error", 1): "Not enough resources: {}",
    ("format_argument_type", 2): "Illegal argument to format sequence ~{}: {}",
    ("occurs_check", 2): "Cannot unify {} with {}: would create an infinite tree",
    ("duplicate_key", 1): "duplicate key: {}",
    ("io_error", 2): "I/O error in {} on stream {}",
    ("assertion_error", 2): "Assertion failed: {1}",
}
_CHECKED = {
    "property": "Deterministic procedure {} {}",
    "goal": "Goal {} {}",
    "guard": "Procedure {} {} after $-guard",
}
_PERMISSIONS = {
    ("modify", "static_procedure"): "modify static procedure",
    ("input", "stream"): "read from output stream",
    ("output", "stream"): "write to input stream",
}


def prefixed(prefix: str, text: str) -> str:
    return "".join(f"{prefix}{line}\n" for line in text.split("\n"))


def emit(engine: Context, kind: str, text: str, place: str = "", *, inline: bool = False) -> None:
    """Write a message to standard error; `place` stands on a line of its own unless `inline`."""
    is_hushed = kind == "informational" and engine.flags["verbose"] == "silent"
    if kind == "silent" or is_hushed:
        return
    if place:
        text = f"{place}: {text}" if inline else f"{place}:\n{prefixed('   ', text)[:-1]}"
    streams = engine.state(Streams)
    output, errors = streams.for_output("user_output"), streams.for_output("user_error")
    if output.column and output.is_terminal and errors.is_terminal:
        output.fresh_line()
    errors.fresh_line()
    errors.write(prefixed(PREFIXES.get(kind, ""), text))
    engine.state(Complaints).count(kind)


def _formatted(engine: Context, template: Value, arguments: Value) -> str:
    answer = nested_once(engine, Term("format", Term("string", Var()), template, arguments))
    return str(answer.args[0].args[0]) if answer else ""


def lines_text(engine: Context, lines: Value) -> str:
    """The text of what a rule for prolog:message//1 describes."""
    pieces = []
    for line in checks.items(lines):
        match line:
            case "nl":
                pieces.append("\n")
            case Term("-", (template, arguments)) | Term("ansi", (_, template, arguments)):
                pieces.append(_formatted(engine, template, arguments))
            case str() | String() if line not in ("flush", "at_same_line"):
                pieces.append(_formatted(engine, line, []))
    return "".join(pieces)


def message_text(engine: Context, message: Value, *, with_caller: bool = True) -> str:
    """The words for a message or an exception, without a prefix. It never raises."""
    try:
        return _message(engine, message, with_caller)
    except PrologError:
        return f"Unknown message: {_shown(engine, message)}"


def _message(engine: Context, message: Value, with_caller: bool) -> str:
    if (own := _programs_words(engine, "message", message)) is not None:
        return own
    match message:
        case Term("format", (template, arguments)):
            return _formatted(engine, template, arguments)
        case Term("error", (formal, context)) if type(formal) in (str, Term):
            own = _programs_words(engine, "error_message", formal)
            return _in_context(engine, own or _formal(engine, formal), context, with_caller)
        case "$aborted":
            return "Execution Aborted"
    return f"Unknown message: {_shown(engine, message)}"


def _programs_words(engine: Context, rule: str, message: Value) -> str | None:
    hook = engine.database.predicate("prolog", rule, 3)
    if hook is None or hook.module != "prolog":
        return None
    answer = nested_once(engine, Term(rule, message, Var(), []), "prolog")
    return None if answer is None else lines_text(engine, answer.args[1])


def _shown(engine: Context, term: Value) -> str:
    return engine.state(Notation).write(term, _CULPRIT)


def caller(engine: Context, ball: Value) -> str | None:
    """The predicate that raised an error, if the error says."""
    match ball:
        case Term("error", (_, Term("context", (where, _)))):
            module, where = checks.unqualified(where)
            if is_term(where, "/", 2) and type(where.args[0]) is str:
                qualifier = "" if module in ("user", "system") else f"{module}:"
                return f"{qualifier}{_shown(engine, where.args[0])}/{where.args[1]}"
    return None


def _in_context(engine: Context, text: str, context: Value, with_caller: bool) -> str:
    match context:
        case Term("string", (String(source), int(offset))):
            return f"{text}\n{source[:offset]}\n** here **\n{source[offset:]}"
        case Term("file" | "stream", (source, line, column, _)):
            return f"{source}:{line}:{column}: {text}"
        case Term("context", (_, remark)):
            where = with_caller and caller(engine, Term("error", text, context))
            remarked = (
                f"{text} ({remark})" if type(remark) in (str, String) and str(remark) else text
            )
            return f"{where}: {remarked}" if where else remarked
    return text


def _formal(engine: Context, formal: Value) -> str:
    name, arity = checks.functor(formal)
    shown = [_shown(engine, argument) for argument in (formal.args if arity else ())]
    match formal:
        case Term("syntax_error", (problem,)):
            return f"Syntax error: {_syntax_problem(problem)}"
        case Term("type_error", ("evaluable", _)):
            return f"Arithmetic: `{shown[1]}' is not a function"
        case Term("type_error", (_, culprit)):
            return f"Type error: `{shown[0]}' expected, found `{shown[1]}' ({_kind_of(culprit)})"
        case Term("existence_error", ("procedure", procedure)):
            return _unknown_procedure(engine, procedure)
        case Term("python_error", (str(kind), BaseException() as error)):
            return f"Python {kind!r}:\n  {error}"
        case Term("existence_error", ("matching_rule", _)):
            return f"No rule matches {shown[1]}"
        case Term("permission_error", ("modify", "static_procedure", Term("/", (",", 2)))):
            return "Full stop in clause-body?  Cannot redefine ,/2"
        case Term("permission_error", (str(action), str(kind), _)) if (
            action,
            kind,
        ) in _PERMISSIONS:
            return f"No permission to {_PERMISSIONS[action, kind]} `{shown[2]}'"
        case Term("permission_error", ("negate", "incomplete_table", _)):
            return (
                f"No permission to negate incomplete_table `{shown[2]}'\n"
                "This tabled goal depends on its own failure, through \\+ or an if-then-else.\n"
                "Write the negation with tnot/1"
            )
        case Term("determinism_error", (_, _, outcome, str(kind))) if kind in _CHECKED:
            failure = "failed" if outcome == "fail" else "succeeded with a choicepoint"
            return _CHECKED[kind].format(shown[0], failure)
        case Term("resource_error", (str(resource),)) if "stack" in resource:
            return _stack_overflow(engine.flags["stack_limit"])
        case Term("format", (problem,)):
            return f"Format error: {checks.text(problem)}"
        case Term("format", (template, arguments)):
            return _formatted(engine, template, arguments)
    if (name, arity) in _FORMALS:
        return _FORMALS[name, arity].format(*shown)
    return f"Unknown error term: {_shown(engine, formal)}"


def _kind_of(culprit: Value) -> str:
    if type(culprit) is list:
        return "a list" if culprit else "an empty_list"
    if isinstance(culprit, Term):
        return "a dict" if isinstance(culprit, Dict) else "a compound"
    return _KINDS.get(type(culprit), "a rational" if isinstance(culprit, Rational) else "a blob")


def _syntax_problem(problem: Value) -> str:
    match problem:
        case Term("look_alike", (str(character), original)) if len(character) == 1:
            return f"{_syntax_problem(original)}: {advice(character)}"
        case Term("punct", (first, second)):
            return f"Unexpected `{first}' before `{second}'"
        case Term("end_of_file_in_quoted", (str(quote),)):
            return f"End of file in quoted {_QUOTED.get(quote, quote)}"
        case Term("end_of_clause_in_quoted", (quote,)):
            return f"The quote {quote} is not closed before the end of its clause"
        case Term("undefined_char_escape", (letter,)):
            return f"Unknown character escape in quoted atom or string: `\\{letter}'"
    return _SYNTAX.get(str(problem), str(problem))


def _stack_overflow(limit: int) -> str:
    unit, size = ("Gb", 1 << 30) if limit >= 1 << 30 else ("Mb", 1 << 20)
    return (
        f"Stack limit ({limit / size:.1f}{unit}) exceeded\n"
        "  A recursion probably does not end. If it does, raise the limit with\n"
        "  --stack-limit=SIZE or set_prolog_flag(stack_limit, Bytes)."
    )


def other_arities(engine: Context, procedure: Value) -> list[str]:
    """The predicates that have the name of an unknown one."""
    module, name, arity = checks.indicator(procedure)
    known = [
        (p.name, p.arity)
        for home in {module, "user", "system"}
        for p in engine.database.predicates(home)
    ]
    arities = {count for other, count in [*known, *autoloadable()] if other == name} - {arity}
    return [_shown(engine, Term("/", name, count)) for count in sorted(arities)]


def _unknown_procedure(engine: Context, procedure: Value) -> str:
    text = f"Unknown procedure: {_shown(engine, procedure)}"
    bare = checks.unqualified(procedure)[1]
    if is_term(bare, "/", 2) and is_unsupported_predicate(*bare.args):
        return f"{text} (it is SWI-Prolog's, and {NOT_SUPPORTED})"
    # A ligature is a letter, so `ﬁndall` reads without a fault.
    if pasted := next(filter(TWINS.__contains__, text), None):
        return f"{text}: {advice(pasted)}"
    if is_term(bare, "/", 2) and (others := other_arities(engine, procedure)):
        listed = prefixed(" " * 8, "\n".join(others))
        return f"{text}\n    However, there are definitions for:\n{listed[:-1]}"
    return text
