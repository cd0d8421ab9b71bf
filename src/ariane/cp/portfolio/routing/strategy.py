"""The native routing search as a strategy. The learning engine completes and checks its routes."""

from random import Random

from ariane._core import lcg, routing
from ariane.base.budget import Budget
from ariane.cp.portfolio.completion import offer_solutions, solver_with
from ariane.cp.portfolio.learning import stages_for
from ariane.cp.portfolio.routing.problem import Problem, longest_problem
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.portfolio.strategy import Strategy

# These three are in ticks for each pair of places.
_SETUP = 100  # to read the problem
_LEAST_WORK = 20  # in a turn, or checking its routes would cost more than finding them
_PATIENCE = 4000  # without a gain, after which its share is halved
_BOOST = 4  # a factor on its share, while it sees the whole objective and its routes are accepted
_MOST_REFUSALS = _MOST_REPAIRS = 8
_MOST_FREED = 100
_MOST_CONFLICTS = 20


class Routing(Strategy):
    name = "routing"

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        super().__init__(shared, budget, seed)
        self._search: routing.Search | None = None
        self._whole: lcg.Solver | None = None
        self._routes: dict[int, int] = {}
        """The best routes by handle, while the engine has made no better solution of them."""
        self._improvements = self._refusals = self._repairs = 0
        self._work = self._last_gain = 0
        self._chance = Random(seed)

    def run(self, work: int) -> int:
        problem = self.shared.once(Problem, lambda: longest_problem(self.shared.model, self.budget))
        if problem is None or not problem.vehicles or not (problem.has_costs or problem.has_depot):
            self.retired = True
            return 0
        pairs = problem.places**2
        work, setup = max(work, _LEAST_WORK * pairs), 0 if self._search else _SETUP * pairs
        search = self._search = self._search or routing.Search(problem, self.seed)
        improvements, values = self.shared.improvements, self.shared.values
        if values is not None and improvements != self._improvements and problem.is_exact:
            search.adopt(problem.tours(values))
        self._improvements = improvements
        if search.run(self.budget, work):
            self._routes, self._repairs = problem.assignment(search.best()), 0
            self._last_gain = self._work
            work += self._propose(work)
        elif self._routes:
            work += self._repair(work)
        self.budget.check()
        self._work += work
        patience = max(self._last_gain, _PATIENCE * pairs)
        boost = (
            _BOOST * max(1, problem.places / 100) if problem.is_exact and not self._routes else 1
        )
        self.promise = max(boost / (1 + ((self._work - self._last_gain) / patience) ** 2), 0.05)
        self.retired = self._repairs >= _MOST_REPAIRS or self._refusals >= _MOST_REFUSALS
        return work + setup

    def _propose(self, work: int) -> int:
        """Have the engine complete the routes, and return the work that it took."""
        solver = solver_with(self._routes.items(), self.shared, self.budget, self.seed)
        self._refusals += not self._complete(solver, work)
        return solver.ticks

    def _repair(self, work: int) -> int:
        """Fix a sample of the arcs, as far as other constraints allow, and search for the rest."""
        shared, routes = self.shared, self._routes
        began = self._whole.ticks if self._whole else 0
        whole = self._whole = self._whole or lcg.Solver(shared.native, self.budget, seed=self.seed)
        self._repairs += 1
        values = [routes.get(x, 0) for x in range(len(shared.model.domains))]
        freed = min(len(routes), _MOST_FREED) * self._repairs // _MOST_REPAIRS
        kept = self._chance.sample(list(routes), len(routes) - freed)
        region = whole.neighbourhood(self.budget, values, kept, _MOST_CONFLICTS)
        solver = lcg.Solver(shared.native, self.budget, seed=self.seed, bounds=region)
        solver.follow(self.budget, list(routes), list(routes.values()))
        self._complete(solver, work)
        return whole.ticks - began + solver.ticks

    def _complete(self, solver: lcg.Solver, work: int) -> bool:
        """Offer its solutions, and say whether one was better than the shared."""
        shared, end = self.shared, solver.ticks + work
        solver.set_stages(shared.once(stages_for, lambda: stages_for(shared.model)))
        solver.set_styles(
            [
                (lcg.Choice.STAGES, lcg.Phases.GUIDED, 100),
                (lcg.Choice.ACTIVITY, lcg.Phases.GUIDED, 100),
            ]
        )
        if shared.cost is not None:
            solver.beat(shared.cost)
        better = sum(offer_solutions(solver, shared, self.budget, end)) > 0
        if better:
            self._routes, self._refusals = {}, 0
        return better
