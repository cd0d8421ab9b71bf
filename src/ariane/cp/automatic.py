"""The default method. The store counts and lists, and has the first try at what may be easy.

What it cannot settle within a moment goes to the portfolio, which takes longer to start.
"""

from collections.abc import Generator

from ariane.cp.backend import Backend, Context
from ariane.cp.flat.model import FlatModel
from ariane.cp.store.search import StoreSearch, is_too_wide

_LARGEST_TO_OPTIMISE = 3000  # variables and constraints
_MOST_TASKS_TO_TRY = 20  # propagation is quadratic in the number of tasks
_FIRST_TRY = 300_000  # ticks
_TICKS_OF_A_DIVE = 20  # for each variable and constraint


def automatic(model: FlatModel, context: Context) -> Backend:
    options = context.options
    # Only the store finds the first solution in the user's own search order.
    is_prescribed = model.stages and not options.free and not model.objectives
    if options.exhaustive or is_prescribed or context.budget.trace is not None:
        if not options.parallel:
            return StoreSearch(model, context)
        from ariane.cp.parallel.questions import SearchInParts

        return SearchInParts(model, context)
    if options.parallel and options.parallel.checkpoint is not None:
        from ariane.cp.parallel.checkpoint import JournalledSearch

        return JournalledSearch(model, context, _Escalating)
    return _Escalating(model, context)


def _first_try(model: FlatModel) -> int:
    """The store's budget in ticks. One dive may satisfy a large model, but rarely optimises it."""
    size = len(model.domains) + len(model.constraints)
    is_hopeless = bool(model.objectives) and size > _LARGEST_TO_OPTIMISE
    if is_hopeless or len(model.intervals) > _MOST_TASKS_TO_TRY or is_too_wide(model):
        return 0
    return _FIRST_TRY + _TICKS_OF_A_DIVE * size


class _Escalating(Backend):
    def solutions(self) -> Generator[list[int], None, None]:
        model, context = self.model, self.context
        is_local = context.options.parallel is None or context.options.parallel.is_local
        ticks = _first_try(model) if is_local else 0
        if ticks and (yield from StoreSearch(model, context).run(ticks)):
            return
        context.budget.check()  # the imports below take a while
        if is_local and (context.options.workers == 1 or not model.calls_python):
            from ariane.cp.portfolio.search import PortfolioSearch

            yield from PortfolioSearch(model, context).solutions()
        else:
            from ariane.cp.parallel.distributed import DistributedSearch

            yield from DistributedSearch(model, context).solutions()
