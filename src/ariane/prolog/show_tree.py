"""Where show_tree/1,2,3 puts the tree that library/resolution.pl walks."""

from collections.abc import Callable
from typing import NamedTuple

from ariane.base import InputError, Outcome
from ariane.prolog import checks, errors
from ariane.prolog.context import Context
from ariane.prolog.errors import PrologError
from ariane.prolog.registry import builtin
from ariane.prolog.resolution import opened
from ariane.prolog.streams import Streams
from ariane.prolog.terms import Term, Value, Var
from ariane.view.forms import form_of
from ariane.view.language import LANGUAGES
from ariane.view.trace import Trace

NODES_SAVED = 5000
_NODES_PRINTED = 200
_WHOLE_FORMS = ("html", "json", "text")


class _Request(NamedTuple):
    trace: Trace
    path: str
    lang: str
    blank: bool
    may_be_cut: bool


class Trees:
    """A host that can show pages sets `display(trace, lang, blank)`; it gets what has no file."""

    def __init__(self, engine: Context) -> None:
        self.display: Callable[[Trace, str, bool], None] | None = None
        self.requests: dict[int, _Request] = {}


@builtin("$tree_open", 4)
def tree_open(
    engine: Context, file: Value, given: Value, names: list[Term], _: Value
) -> tuple[Value, ...]:
    trees, path, options = engine.state(Trees), checks.file_name(file), checks.options(given)
    for name in options.keys() - {"depth", "nodes", "lang", "blank"}:
        raise errors.domain_error("show_tree_option", Term(name, options[name]))
    try:
        form = form_of(path)
    except InputError as error:
        raise _explained(Term("domain_error", "tree_file", path), error) from None
    room = _NODES_PRINTED if path == "-" and not trees.display else NODES_SAVED
    is_sized = "depth" in options or "nodes" in options or "tree_depth" in engine.flags
    request = _Request(
        Trace(max(checks.natural(options.get("nodes", room)), 1)),
        path,
        checks.one_of(options.get("lang", "en"), "language", *LANGUAGES),
        checks.boolean(options.get("blank", "false")),
        may_be_cut=form not in _WHOLE_FORMS and not is_sized,
    )
    depth = checks.natural(options["depth"]) if "depth" in options else None
    number = opened(engine, request.trace, [name.args[0] for name in names], depth)
    trees.requests[number] = request
    return None, None, None, number


@builtin("$tree_is_full", 1)
def tree_is_full(engine: Context, number: int) -> bool:
    return engine.state(Trees).requests[number].trace.full


@builtin("$tree_show", 1)
def tree_show(engine: Context, number: int) -> None:
    trees, streams = engine.state(Trees), engine.state(Streams)
    trace, path, lang, blank, may_be_cut = trees.requests.pop(number)
    if not trace.nodes:
        return
    output = streams.output
    output.fresh_line()
    if path == "-" and trees.display:
        streams.flush()
        trees.display(trace, lang, blank)
    elif path == "-":
        output.write(trace.render("text", lang=lang, blank=blank))
    else:
        is_endless = trace.partial or any(n.outcome is Outcome.UNFINISHED for n in trace.nodes)
        remark = ""
        if may_be_cut and is_endless:
            from ariane.view.excerpts import fitting_a_slide

            trace._record = fitting_a_slide(trace._record)
            remark = ": the top of a larger tree (show_tree/3 takes depth(D) and nodes(N))"
        try:
            trace.save(path, lang=lang, blank=blank)
        except (InputError, OSError) as error:
            raise _explained(Term("permission_error", "open", "source_sink", path), error) from None
        output.write(f"% {len(trace.nodes):,} nodes drawn in {path}{remark}\n")


def _explained(formal: Value, cause: Exception) -> PrologError:
    return PrologError(Term("error", formal, Term("context", Var(), str(cause))))
