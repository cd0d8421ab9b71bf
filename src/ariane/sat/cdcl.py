"""Answers from the native clause-learning solver and the model counter (native/sat)."""

from collections.abc import Callable, Generator, Sequence

from ariane._core import sat as native
from ariane.base import Stopped
from ariane.sat.question import Question
from ariane.sat.result import SatResult

_COUNTERS = ("nodes", "failures", "decisions", "propagations", "restarts", "eliminated")


def solve(
    question: Question,
    engine: native.Engine,
    write_proof: Callable[[bytes], object] | None = None,
) -> SatResult:
    """`engine` is new, or has loaded a prefix of the same formula."""
    budget, tree, before = question.budget, question.tree("cdcl"), engine.work()
    found = engine.solve(question.formula._cnf, question.assume, budget, tree, write_proof)
    _record(question, [now - then for now, then in zip(engine.work(), before, strict=True)])
    if found is None:
        raise budget.stopped()
    if not found:
        if tree:
            tree.refute()
        return question.refuted(engine.failed())
    if tree:
        tree.succeed()
    return question.solved(engine.model(question.shown))


def models(question: Question) -> Generator[list[int], None, None]:
    engine, tree = native.Engine(question.seed), question.tree("cdcl")
    is_first = True
    while True:
        found = engine.advance(question.formula._cnf, question.shown, question.budget, tree)
        _record(question, engine.work())
        if found is None:
            raise question.budget.stopped()
        if not found:
            if tree and is_first:
                tree.refute()
            return
        if tree:
            tree.succeed()
        is_first = False
        yield engine.listed()


def count(question: Question) -> int:
    cnf, budget = question.formula._cnf, question.budget
    budget.check()
    chosen = cnf.occurring()
    if not isinstance(question.shown, range):
        chosen = sorted(set(question.shown).intersection(chosen))
    tree = question.tree("cdcl")
    finished, digits, work, hits = native.count(cnf, chosen, question.seed, budget, tree)
    _record(question, work[:4])
    budget.stats.cache_hits = hits
    total = int.from_bytes(digits, "little") << (len(question.shown) - len(chosen))
    if finished:
        if tree and not total:
            tree.refute()
        return total
    if budget.seconds_left() and not budget.cancelled():
        # The solver that checks the branches has the same limit, but its nodes are not ours.
        raise Stopped("node_limit", total, budget.stats)
    raise budget.stopped(total)


def _record(question: Question, work: Sequence[int]) -> None:
    vars(question.budget.stats).update(zip(_COUNTERS, work, strict=False))
