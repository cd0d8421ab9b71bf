"""The native routing search as a strategy. The learning engine completes and checks its routes."""

from random import Random

from ariane._core import lcg, routing
from ariane.base import Budget
from ariane.cp.portfolio.completion import offer_solutions, solver_with
from ariane.cp.portfolio.learning import stages_for
from ariane.cp.portfolio.routing.problem import Problem, longest_problem
from ariane.cp.portfolio.shared import SharedState
from ariane.cp.portfolio.strategy import Strategy

# These three are in ticks for each pair of places.
_SETUP = 100  # to read the problem
_LEAST_WORK = 20  # per time slice, or checking the routes would cost more than the search
_PATIENCE = 4000  # without a gain, after which the priority is halved
_BOOST = 4  # multiplies the priority while the costs are exact and the routes are accepted
_MOST_REJECTIONS = _MOST_REPAIRS = 8
_MOST_FREED = 100
_MOST_CONFLICTS = 20


class Routing(Strategy):
    name = "routing"

    def __init__(self, shared: SharedState, budget: Budget, seed: int = 0) -> None:
        super().__init__(shared, budget, seed)
        self._search: routing.Search | None = None
        self._propagator: lcg.Solver | None = None
        self._routes: dict[int, int] = {}
        """The best routes as values by handle, until the engine turns them into a better solution.
        """
        self._improvements = self._rejections = self._repairs = 0
        self._work = self._last_gain = 0
        self._rng = Random(seed)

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
        self.priority = max(boost / (1 + ((self._work - self._last_gain) / patience) ** 2), 0.05)
        self.retired = self._repairs >= _MOST_REPAIRS or self._rejections >= _MOST_REJECTIONS
        return work + setup

    def _propose(self, work: int) -> int:
        """Have the engine complete the routes, and return the work that it took."""
        solver = solver_with(self._routes.items(), self.shared, self.budget, self.seed)
        self._rejections += not self._complete(solver, work)
        return solver.ticks

    def _repair(self, work: int) -> int:
        """Fix a sample of the arcs, as far as other constraints allow, and search for the rest."""
        shared, routes = self.shared, self._routes
        began = self._propagator.ticks if self._propagator else 0
        whole = self._propagator = self._propagator or lcg.Solver(
            shared.native, self.budget, seed=self.seed
        )
        self._repairs += 1
        values = [routes.get(x, 0) for x in range(len(shared.model.domains))]
        freed = min(len(routes), _MOST_FREED) * self._repairs // _MOST_REPAIRS
        kept = self._rng.sample(list(routes), len(routes) - freed)
        region = whole.neighbourhood(self.budget, values, kept, _MOST_CONFLICTS)
        solver = lcg.Solver(shared.native, self.budget, seed=self.seed, bounds=region)
        solver.follow(self.budget, list(routes), list(routes.values()))
        self._complete(solver, work)
        return whole.ticks - began + solver.ticks

    def _complete(self, solver: lcg.Solver, work: int) -> bool:
        """Offer the solver's solutions, and say whether one beat the incumbent."""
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
            self._routes, self._rejections = {}, 0
        return better
