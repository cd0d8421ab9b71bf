"""Makes every domain finite, as a search needs them.

A helper that propagation cannot bound is refused. A variable that was declared without bounds is
given some, and the search's verdict then holds only within them.
"""

from ariane._core import fd
from ariane.cp.backend import TOO_LARGE, Context
from ariane.cp.domains import LARGEST
from ariane.cp.flat.builder import image
from ariane.cp.flat.model import AT_MOST, BOOLEAN, FlatModel
from ariane.cp.store.loading import LoadedModel, stages_of

REACH = 2**31 - 1


def bound_domains(loaded: LoadedModel) -> None:
    """Propagate, and bound all that is constrained or shown, unless the store fails."""
    if not loaded.propagate():
        return
    if loaded.model.unbounded and not _bound_the_declared(loaded):
        return
    for x, origin in loaded.model.oversized.items():
        if not loaded.fits(x):
            raise loaded.context.source.refusal(origin, TOO_LARGE)


def _bound_the_declared(loaded: LoadedModel) -> bool:
    model, store = loaded.model, loaded.store
    shown = [*model.outputs, *(x for stage in model.stages for x in stage.handles)]
    needed = set(map(store.identity, shown + [goal.handle for goal in model.objectives]))
    wanted = [x for x in model.unbounded if store.degree(x) or store.identity(x) in needed]
    decisions = set(model.decisions or ())
    # Bounds on the model's own variables usually bound those that are defined from them.
    for group in ([x for x in wanted if x in decisions], wanted):
        for x in loaded.context.budget.paced(group):
            if (within := _cut(loaded, x)) is not None:
                loaded.context.sink.assumed[x] = within
        if not loaded.propagate():
            return False
    return True


def _cut(loaded: LoadedModel, x: int) -> tuple[int, int] | None:
    """Cut each side of a domain that is still endless at REACH."""
    low, high = loaded.store.bounds(x)
    if low > LARGEST or high < -LARGEST:
        name = loaded.model.unbounded.get(x, "a value")
        raise loaded.context.source.refusal(-1, f"{name} is too large: integers lie within ±2^62")
    if low > -LARGEST and high < LARGEST:
        return None
    if low <= -LARGEST:
        low = max(min(high, 0) - REACH, -LARGEST)
    if high >= LARGEST:
        high = min(max(low, 0) + REACH, LARGEST)
    loaded.store.restrict(x, [(low, high)])
    return low, high


def finite(model: FlatModel, context: Context) -> FlatModel:
    """The same model with every domain within ±LARGEST. Handles keep their meaning."""
    if not model.oversized and not model.unbounded:
        return model
    loaded = LoadedModel(model, context)
    bound_domains(loaded)
    store, result = loaded.store, model.copy()
    result.oversized, result.unbounded = {}, {}
    for x, domain in context.budget.paced(enumerate(model.domains)):
        if max(-domain[0][0], domain[-1][1]) <= LARGEST:
            continue
        if x in model.views:
            sign, base, offset = model.views[x]
            result.domains[x] = image(result.domains[base], sign, offset)
        elif store.failed:
            result.domains[x] = ((0, 0),)
        else:
            if not loaded.fits(x):  # still unbounded, so nothing constrains it
                _cut(loaded, x)
            result.domains[x] = tuple(store.domain(x))
    if store.failed:
        result.constraints = [("clause", ([],), None, store.origin)]
    return result


def incompleteness(model: FlatModel, context: Context) -> str | None:
    """After a complete search: why its verdict may be wrong, if a cut domain could hide more."""
    assumed, best = context.sink.assumed, context.sink.cost
    if not assumed:
        return None
    loaded = LoadedModel(model, context)
    store = loaded.store
    if best is not None:
        store.linear([1, model.objectives[0].handle], AT_MOST, best - 1)
    if not loaded.propagate():
        return None
    doubtful = {
        x: (low, high)
        for x, (low, high) in assumed.items()
        if store.bounds(x)[0] < low or store.bounds(x)[1] > high
    }
    if not doubtful or _nothing_beyond(loaded, doubtful):
        return None
    x, (low, high) = next(iter(doubtful.items()))
    return (
        f"{model.unbounded[x]} has no bounds, so only {low}..{high} was "
        "searched; give it a domain to have the search declared complete"
    )


def _nothing_beyond(loaded: LoadedModel, ranges: dict[int, tuple[int, int]]) -> bool:
    """Whether a search of the bounded variables alone keeps all these within their ranges.

    That is usual: MiniZinc leaves the result of an if-then-else without bounds.
    """
    store, budget = loaded.store, loaded.context.budget
    outside = []
    for x, within in ranges.items():
        inside = store.variable(BOOLEAN)
        store.member_iff(x, (within,), inside)
        outside.append(store.negation(inside))
    store.clause(outside)
    if store.refute_cycles(budget):
        return True
    budget.check()
    stages = stages_of(loaded.model)
    search = fd.Search(store, stages, [], restarts=not stages, relaxed=True)
    outcome, _ = search.gather(budget, 1)
    if outcome is fd.Outcome.STOPPED:
        raise budget.stopped()
    return outcome is fd.Outcome.EXHAUSTED
