"""Built-ins that report on the machine."""

import time

from ariane.prolog import errors
from ariane.prolog.complaints import Complaints
from ariane.prolog.context import Context
from ariane.prolog.registry import Call, builtin
from ariane.prolog.terms import String, Term, Value, Var

_STARTED = time.time()
_COUNTS = (
    "agc agc_gained atom_space c_stack cgc cgc_gained codes collected engines engines_created "
    "functor_space functors global_shifts heapused local_shifts table_space_used threads_peak "
    "trail_shifts"
)
# SWI-Prolog's keys for what the machine does not measure, or does not do.
_UNMEASURED: dict[str, Value] = {
    **dict.fromkeys(_COUNTS.split(), 0),
    **dict.fromkeys(("gctime", "agc_time", "cgc_time", "shift_time"), 0.0),
    **{
        key: [0, 0, 0]
        for key in ("stack_shifts", "atom_garbage_collection", "clause_garbage_collection")
    },
    "program": [0, 0],
}


class _Laps:
    """The last reading of each clock that reports the time since then."""

    def __init__(self, engine: Context) -> None:
        self._last: dict[str, int] = {}

    def read(self, clock: str, now: int) -> list[int]:
        before, self._last[clock] = self._last.get(clock, 0), now
        return [now, now - before]


@builtin("statistics", 2)
def statistics(engine: Context, key: Value, _: Value) -> tuple[Value, ...]:
    if isinstance(key, Var):
        raise errors.instantiation_error()
    if not isinstance(key, str):
        raise errors.type_error("atom", key)
    cpu, now = time.process_time(), time.time()
    clocks = {
        "runtime": cpu * 1000,
        "walltime": (now - _STARTED) * 1000,
        "real_time": now,
        "system_time": 0,
    }
    if key in clocks:
        return None, engine.state(_Laps).read(key, int(clocks[key]))
    used = engine.machine.statistics()
    local = used["frames"] + used["choices"]
    stacks = used["heap"] + local + used["trail"]
    free = engine.flags["stack_limit"] - stacks
    figures = {
        **_UNMEASURED,
        "cputime": cpu,
        "process_cputime": cpu,
        "epoch": _STARTED,
        "inferences": used["inferences"],
        "atoms": used["atoms"],
        "clauses_passed_over": used["passed_over"],
        "collections": used["collections"],
        "globalused": used["heap"],
        "localused": local,
        "trailused": used["trail"],
        "stack": stacks,
        "stack_limit": engine.flags["stack_limit"],
        "process_epoch": _STARTED,
        "thread_cputime": cpu,
        "errors": engine.state(Complaints).shown["error"],
        "warnings": engine.state(Complaints).shown["warning"],
        "global": used["heap"],
        "local": local,
        "trail": used["trail"],
        "global_stack": [used["heap"], free],
        "local_stack": [local, free],
        "stacks": [used["heap"], local],
        "memory": [stacks, free],
        "core": [stacks, free],
        "garbage_collection": [used["collections"], 0, 0, free],
        "threads": 1,
        "threads_created": 1,
    }
    if key in ("predicates", "modules"):
        found = engine.database.predicates()
        return None, len(found if key == "predicates" else {each.module for each in found})
    if key not in figures:
        raise errors.domain_error("key", key)
    return None, figures[key]


@builtin("$clocks", 1)
def clocks(engine: Context, _: Value) -> tuple[Value, ...]:
    return ([time.process_time(), time.perf_counter()],)


@builtin("$report_time", 2)
def report_time(engine: Context, inferences: int, start: list[float]) -> Call:
    cpu, wall = time.process_time() - start[0], time.perf_counter() - start[1]
    share = min(100, round(100 * cpu / wall)) if wall else 100
    lips = round(inferences / cpu) if cpu else "Infinite"
    line = f"{inferences:,} inferences, {cpu:.3f} CPU in {wall:.3f} seconds"
    line += f" ({share}% CPU, {lips} Lips)"
    return Call(Term("format", "user_error", "~N% ~w~n", [String(line)]))
