"""A constraint model: variables, constraints, an objective, and the questions one can put to it."""

import builtins
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self, Unpack

from ariane.base import Budget, Count, InputError, Limits, Result, Solutions, one_of, whole_number
from ariane.base.errors import MisuseError
from ariane.base.files import Target, writing
from ariane.base.text import Source
from ariane.cp import membership, solving, wishes
from ariane.cp.declarations import Declarations, added_by_the_caller
from ariane.cp.domains import LARGEST
from ariane.cp.explanation import Explanation, explain, relaxed
from ariane.cp.expressions import Constraint, Node, flatten, is_collection, make, number
from ariane.cp.flat.model import SELECTIONS, VALUE_ORDERS
from ariane.cp.functions import comparable
from ariane.cp.labels import lined_up
from ariane.cp.lowering.source import ModelSource
from ariane.cp.optimising import Optimisation
from ariane.cp.routing.routes import Routes
from ariane.cp.solution import Solution
from ariane.cp.statement import Branching, Goal, Statement, Wish
from ariane.cp.watching import Log
from ariane.parallel import Estimate
from ariane.parallel.options import Options, split_options


class Model(Declarations):
    """Declare variables, `add` constraints, then `solve`, list the `solutions` or `count` them.

    A model can be extended and asked again. Each question takes `timeout=` (seconds),
    `node_limit=`, `cancel=` (a `threading.Event`) and `trace=`, and:

    - `method`: "auto" (a portfolio), "propagate", "learn", or a textbook's "forward", "backtrack"
      or "exhaustive"; with an objective also "lns";
    - `solver`: "ariane" (the default), or "cpsat" to have OR-Tools' CP-SAT search;
    - `seed`: makes the default search take its chances in another, repeatable, way;
    - `assume`: constraints, or a dictionary of values, that hold for this question only;
    - `workers` (a number or "auto"), `executor` or `cluster` (a Dask scheduler's address): who runs
      the search. Counts and optima stay the same; the order of solutions does not;
    - `checkpoint`: a file that journals the search, so that asking again resumes;
    - `progress`: a function that hears an `ariane.parallel.Progress` ten times a second.

    >>> import ariane as ar
    >>> m = ar.Model()
    >>> q = m.ints(8, range(8), name="q")
    >>> m.add(ar.all_different(q), ar.all_different(q + range(8)), ar.all_different(q - range(8)))
    >>> m.count()
    92
    >>> m.solve(assume={q[0]: 0, q[1]: 4}).solution[q]
    [0, 4, 7, 5, 2, 6, 1, 3]
    """

    def __init__(self) -> None:
        super().__init__()
        membership.forget()
        self._branchings: list[Branching] = []
        self._goals: tuple[Goal, ...] = ()
        self._wishes: list[Wish] = []
        self._penalty_read_at: int | None = None  # how many wishes there were, the first time

    def __repr__(self) -> str:
        constraints = sum(len(added[0]) for added in self._groups)
        return f"<Model of {len(self._variables)} variables and {constraints} constraints>"

    def __str__(self) -> str:
        from ariane.cp.listing import listing

        return listing(self._aiming(None, (), None))

    def __getstate__(self) -> dict[str, Any]:
        """The constraints go as a `Statement`, which pickles whatever their depth."""
        statement = replace(self._statement(None, ()), wishes=())
        return vars(self) | {"_groups": statement, "_branchings": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        statement: Statement = state["_groups"]
        self._variables, self._groups = list(statement.variables), list(statement.groups)
        self._branchings = list(statement.branchings)
        self._definitions, self._wishes = set(self._definitions), list(self._wishes)

    def save(self, target: Target) -> None:
        """Write the model to a `.json` file, for `load` and `ariane solve`, or a `.fzn` for others.

        A file holds no code, so a predicate is written as its table, or refused if that is vast.
        """
        from ariane.cp import files

        if files.is_flatzinc(target):
            from ariane.cp.files.flatzinc import flatzinc_of

            data = flatzinc_of(self._aiming(None, (), None))
        else:
            from ariane.cp.files.saving import json_of

            data = json_of(self._statement(None, ()), self._goals, self._definitions)
        with writing(target) as write:
            write(data)

    @classmethod
    def load(cls, source: Source) -> Self:
        """A model that `save` wrote as JSON. `variables["q"]` finds its variables again."""
        from ariane.cp.files.loading import read

        model = cls()
        saved, model._definitions = read(source)
        model._codes, model._variables = saved.owner, list(saved.variables)
        model._groups, model._branchings = list(saved.groups), list(saved.branchings)
        model._goals, model._wishes = tuple(saved.goals), list(saved.wishes)
        model._penalty_read_at = 0  # it may have been, at any time
        return model

    def add(self, *constraints: Any, name: str | None = None) -> None:
        """Require constraints, given one by one or in lists, arrays and generators.

        Together they are one group, which `explain` and traces call by `name`.
        """
        for constraint in constraints:
            if type(constraint) is not Constraint or constraint._owner is not self._codes:
                constraints = self._conditions(constraints)
                break
        membership.check_arguments()
        caller = sys._getframe(1)
        self._groups.append((constraints, name, caller.f_code, caller.f_lasti))

    def prefer(
        self,
        *constraints: Any,
        penalty: Any = 1,
        name: str | None = None,
        each: builtins.bool = False,
    ) -> None:
        """Add soft constraints. A solution that breaks any of them pays `penalty`, once.

        With `each`, every one is a wish of its own, and `penalty` may be a list.

        >>> import ariane as ar
        >>> m = ar.Model()
        >>> x = m.int(range(10))
        >>> m.prefer(x > 5, penalty=3, name="large"); m.prefer(x < 4, penalty=2, name="small")
        >>> best = m.solve()
        >>> best.cost, [wish.name for wish in best.solution.broken]
        (2, ['small'])
        """
        conditions = self._conditions(constraints)
        membership.check_arguments()
        if each and len(constraints) == 1:
            penalty = lined_up(penalty, constraints[0], "penalty")
        if self._penalty_read_at is not None and any(map(wishes.mentions_penalty, conditions)):
            raise InputError("a wish cannot be about m.penalty, of which it is a part; use m.add")
        self._wishes += wishes.made(added_by_the_caller(conditions, name), penalty, each)

    @property
    def penalty(self) -> Any:
        """What the broken wishes cost, later ones included: an expression.

        It is the first objective, unless an objective mentions it.
        """
        if self._penalty_read_at is None:
            self._penalty_read_at = len(self._wishes)
        return wishes.total(self._wishes, self._codes)

    @property
    def has_objective(self) -> builtins.bool:
        """Whether `solve` optimises: the model has something to minimise or maximise, or a wish."""
        return bool(self._goals or self._wishes)

    def branch(self, variables: Any, *, select: str = "input_order", value: str = "min") -> None:
        """Decide these variables before others, in the order of the calls. It changes no answer.

        `select` picks the next one: "input_order", "first_fail" (fewest values), "anti_first_fail",
        "smallest", "largest", "occurrence", "most_constrained", "max_regret", "dom_wdeg", "random"
        or "auto". `value` picks what to try: "min", "max", "middle", "median", "random", "split"
        (the lower half), "reverse_split" or "auto". A search that is told how never restarts.
        """
        nodes = [x if isinstance(x, Node) else number(x) for x in flatten(variables)]
        targets = [self._own(x) for x in nodes if isinstance(x, Node)]
        how = one_of(select, "select", SELECTIONS), one_of(value, "value", VALUE_ORDERS)
        self._branchings.append(Branching(targets, *how))

    def minimize(self, cost: Any, *then: Any) -> None:
        """Make `solve` find the least value of an expression, in place of any earlier objective.

        Those that follow break its ties, in turn. A result's `cost` and `bound` are then tuples.
        """
        self._aim((cost, *then), 1)

    def maximize(self, cost: Any, *then: Any) -> None:
        """Make `solve` find the greatest value of an expression, or of several in turn."""
        self._aim((cost, *then), -1)

    def _aim(self, costs: Sequence[Any], sense: builtins.int) -> None:
        membership.check_arguments()
        goals = tuple(wishes.goal(cost, sense) for cost in costs)
        for goal in goals:
            self._own(goal.term)
        self._goals = goals

    def solve(
        self,
        *,
        method: str = "auto",
        solver: str = "ariane",
        seed: builtins.int | None = None,
        hint: Mapping[Any, Any] | Solution | None = None,
        assume: Any = (),
        parameters: Mapping[str, Any] | None = None,
        gap: float | None = None,
        log: Log = False,
        **options: Unpack[Options],
    ) -> Result[Solution]:
        """One solution or, with an objective, a proved best one. A limit leaves the best so far.

        `hint` gives values to try first: a dictionary over variables or arrays, or an earlier
        solution. It need not be complete, or right. `parameters` are CP-SAT's own, by name, as in
        `{"linearization_level": 2}`. `gap=0.01` stops at a cost within 1% of the bound.
        `log` writes both as they change: to standard error if True, or to a file or a function.
        """
        statement = self._aiming(seed, assume, hint)
        return Optimisation(statement, method, solver, parameters, gap, log, options).best()

    def improving(
        self,
        *,
        limit: builtins.int | None = None,
        method: str = "auto",
        solver: str = "ariane",
        seed: builtins.int | None = None,
        hint: Mapping[Any, Any] | Solution | None = None,
        assume: Any = (),
        parameters: Mapping[str, Any] | None = None,
        gap: float | None = None,
        log: Log = False,
        **options: Unpack[Options],
    ) -> Solutions[Result[Solution]]:
        """Better and better results, as they are found. The last is `OPTIMAL`, or within `gap`.

        If the proof comes after the best solution, that solution is given once more with it.
        """
        statement = self._aiming(seed, assume, hint)
        if not statement.goals:
            raise InputError("nothing to improve: call minimize, maximize or prefer first")
        search = Optimisation(statement, method, solver, parameters, gap, log, options)
        return search.improving(limit)

    def solutions(
        self,
        *,
        over: Any = None,
        limit: builtins.int | None = None,
        method: str = "auto",
        solver: str = "ariane",
        seed: builtins.int | None = None,
        assume: Any = (),
        **options: Unpack[Options],
    ) -> Solutions[Solution]:
        """Yield each solution once, searching on demand; the objective is ignored.

        With `over`, one solution for each way of giving values to those variables.
        """
        statement = self._statement(seed, assume, over)
        question = solving.question(
            statement, method, solver, *split_options(options), exhaustive=True
        )
        return solving.solutions(question, limit=limit)

    def count(
        self,
        *,
        over: Any = None,
        limit: builtins.int | None = None,
        method: str = "auto",
        solver: str = "ariane",
        seed: builtins.int | None = None,
        assume: Any = (),
        **options: Unpack[Options],
    ) -> Count:
        """How many `solutions` there are, up to `limit`. Other limits raise `Stopped`."""
        statement = self._statement(seed, assume, over)
        limit = None if limit is None else whole_number(limit, "limit")
        question = solving.question(
            statement, method, solver, *split_options(options), exhaustive=True
        )
        return solving.count(question, limit=limit)

    def estimate(
        self,
        *,
        over: Any = None,
        seed: builtins.int | None = None,
        assume: Any = (),
        **limits: Unpack[Limits],
    ) -> Estimate:
        """Predict the result and the time of `count`, from two seconds of random probes.

        A limit ends the probing early, and raises `Stopped` if not one probe is done.

        >>> import ariane as ar
        >>> m = ar.Model()
        >>> m.add(ar.all_different(m.ints(12, range(12))))
        >>> 10**7 < m.estimate().solutions < 10**10  # there are 479,001,600
        True
        """
        from ariane.cp.parallel.questions import estimate

        statement = self._statement(seed, assume, over)
        return estimate(ModelSource(statement), statement.seed, Budget(**limits))

    def explain(
        self, *, among: Any = None, assume: Any = (), **limits: Unpack[Limits]
    ) -> Explanation:
        """A minimal set of groups of constraints that contradict each other.

        Each has its `name`, `file` and `line`. With `among`, only groups of those names are blamed,
        and the rest are taken for granted. A limit gives the smallest conflict so far, or raises
        `Stopped` if there is none yet.

        >>> import ariane as ar
        >>> m = ar.Model()
        >>> x = m.int(range(10), name="x")
        >>> m.add(x > 5, name="large"); m.add(x % 2 == 0, name="even"); m.add(x < 4, name="small")
        >>> [group.name for group in m.explain()]
        ['large', 'small']
        """
        statement = replace(self._statement(None, assume), branchings=())
        return explain(statement, among, Budget(**limits))

    def relax(
        self,
        *,
        among: Any = None,
        method: str = "auto",
        solver: str = "ariane",
        seed: builtins.int | None = None,
        assume: Any = (),
        gap: float | None = None,
        log: Log = False,
        **options: Unpack[Options],
    ) -> Result[Solution]:
        """A solution that breaks the cheapest groups of constraints, and lists them in `broken`.

        `among` has the names of those that may go, each group at a cost of 1, or is a dictionary of
        names and costs. Without it, any may go. Wishes and objectives are ignored.

        >>> import ariane as ar
        >>> m = ar.Model()
        >>> x = m.int(range(10))
        >>> m.add(x > 5, name="large"); m.add(x < 4, name="small")
        >>> [group.name for group in m.relax(among={"large": 1, "small": 9}).solution.broken]
        ['large']
        """
        added = [number for number in range(len(self._groups)) if number not in self._definitions]
        statement = relaxed(self._statement(seed, assume), among, added)
        return Optimisation(statement, method, solver, None, gap, log, options).best()

    def _statement(self, seed: builtins.int | None, assume: Any, over: Any = None) -> Statement:
        if isinstance(assume, Mapping):
            assume = [make(Constraint, "eq", comparable(list(pair))) for pair in _pairs(assume)]
        conditions = () if assume is None else self._conditions(assume)
        assumed = [added_by_the_caller((c,), "assumption") for c in conditions]
        statement = Statement(
            self._codes,
            self.variables,
            self._groups + assumed,
            tuple(self._branchings),
            over=None if over is None else [self._variable(x, "over")._data for x in flatten(over)],
            seed=None if seed is None else whole_number(seed, "seed") % 2**64,
            wishes=tuple(self._wishes),
        )
        return wishes.refreshed(statement) if self._has_an_old_penalty() else statement

    def _has_an_old_penalty(self) -> builtins.bool:
        return self._penalty_read_at not in (None, len(self._wishes))

    def _aiming(self, seed: builtins.int | None, assume: Any, hint: Any) -> Statement:
        if not isinstance(hint, Mapping | Solution | None):
            raise MisuseError(f"hint is a dictionary such as {{x: 3}}, or a solution, not {hint!r}")
        hints = {}
        for x, value in () if hint is None else _pairs(hint):
            index, code = self._variable(x, "hint")._data, comparable([x, value])[1]
            if isinstance(code, int) and abs(code) <= LARGEST:
                hints[index] = code
        statement = replace(self._statement(seed, assume), hints=hints)
        return wishes.with_goals(statement, self._goals, self._has_an_old_penalty())


def _pairs(values: Mapping[Any, Any] | Solution) -> Iterator[tuple[Any, Any]]:
    """Variables with their values, where a key may be an array and its value nested lists."""
    pending: list[tuple[Any, Any]] = list(values.items())[::-1]
    while pending:
        key, value = pending.pop()
        if isinstance(key, Routes):
            yield from key._hints(value).items()
        elif not is_collection(key):
            yield key, value
        elif is_collection(value) and len(items := list(value)) == len(key):
            pending += list(zip(key, items, strict=True))[::-1]
        else:
            raise InputError(f"{key} needs a list of {len(key)} values, not {value!r}")
