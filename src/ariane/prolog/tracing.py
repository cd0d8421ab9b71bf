"""What the four-port tracer (library/tracer.pl) shows and asks, and how trees are started."""

from collections.abc import Callable

from ariane.prolog import frontend
from ariane.prolog.context import Context
from ariane.prolog.errors import PrologError
from ariane.prolog.registry import builtin
from ariane.prolog.terms import String, Term, Value, Var, subterms

_ACTIONS = {
    **dict.fromkeys(("c", " ", "\r", "\n", ""), "creep"),
    "s": "skip",
    "l": "leap",
    "n": "no debug",
    "r": "retry",
    "f": "fail",
    "a": "abort",
    "\x04": "abort",
}
_HELP = """
    c, space or Enter  creep to the next port    s  skip to this goal's exit
    r  retry this goal                           f  make this goal fail
    l or n  go on without tracing                a  abort the query
"""


class Tracer:
    """`ask`, if it is set, shows a port and returns the key that the user pressed."""

    def __init__(self, engine: Context) -> None:
        self.on = False
        self.ask: Callable[[str], str] | None = None
        self.leashed = {"call", "exit", "redo", "fail", "exception"}


@builtin("$switch_tracer", 1)
def switch_tracer(engine: Context, on: str) -> None:
    engine.state(Tracer).on = on == "true"


@builtin("$tracer_on", 0)
def tracer_on(engine: Context) -> bool:
    return engine.state(Tracer).on


@builtin("$leash", 2)
def leash(engine: Context, ports: list[str], wanted: str) -> None:
    tracer = engine.state(Tracer)
    tracer.leashed = tracer.leashed | {*ports} if wanted == "true" else tracer.leashed - {*ports}


@builtin("$port", 4)
def show_port(engine: Context, port: str, depth: int, goal: Value, _: Value) -> tuple[Value, ...]:
    """The last argument is what to do next."""
    tracer = engine.state(Tracer)
    text = frontend.term_text(engine, goal, max_depth=10, spacing="next_argument", portray=True)
    line = f"   {port.capitalize()}: ({depth}) {text}"
    if not tracer.ask or port not in tracer.leashed:
        engine.once(Term("format", "user_error", "~N~w~n", [String(line)]))
        return None, None, None, "creep"
    while not (action := _ACTIONS.get(tracer.ask(f"{line} ? "))):
        engine.once(Term("write", "user_output", String(_HELP)))
    engine.once(Term("writeln", "user_output", action))
    if action == "abort":
        raise PrologError("$aborted")
    tracer.on = action not in ("leap", "no debug")
    return None, None, None, action


@builtin("$import_trees", 0)
def import_trees(engine: Context) -> None:
    """Declare the built-ins of library/resolution.pl, which most programs never need."""
    from ariane.prolog import resolution, show_tree  # noqa: F401


def with_names(goal: Value, names: dict[str, Var]) -> Value:
    """Lets show_tree/1 call a query's variables what the user calls them."""
    if not any(type(part) is Term and part.name == "show_tree" for part in subterms(goal)):
        return goal
    equations = [Term("=", name, variable) for name, variable in names.items()]
    return Term(",", Term("b_setval", "$query_names", equations), goal)
