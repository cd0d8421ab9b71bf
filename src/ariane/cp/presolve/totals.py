"""The greatest of some loads is at least their mean, and the least is at most that.

The total of the loads often follows from other rows, as when each job goes to exactly one worker.
Rounding each end by itself gives what no relaxation does: 21 jobs for 5 differ by at least 1.
"""

from collections import Counter, defaultdict

from ariane.cp.domains import members, size_of
from ariane.cp.flat.model import AT_MOST, EQUAL, NOT_EQUAL
from ariane.cp.presolve.locks import Locks
from ariane.cp.presolve.rows import Row, Weights
from ariane.cp.presolve.workspace import Workspace

_MOST_ENDS = 6
_DEEPEST = 2  # sums within sums


def bound_by_totals(space: Workspace, locks: Locks) -> None:
    """Bound each non-binary term of the objective, if they are few, by the loads below it."""
    ends = [(x, 1 if w > 0 else -1) for x, w in locks.costs.items() if not space.is_binary(x)]
    for z, sign in ends if len(ends) <= _MOST_ENDS else ():
        space.budget.check()
        loads = _loads_below(space, z, sign)
        if len(loads) < 2:
            continue
        total: Counter[int] = Counter()
        for weights, _ in loads:
            total.update(weights)
        least = _least(space, total, locks.sums) + sum(constant for _, constant in loads)
        mean = -(-least // len(loads))
        if sign > 0:
            space.restrict(z, mean, space.high[z])
        else:
            space.restrict(z, space.low[z], -mean)


def _loads_below(space: Workspace, z: int, sign: int) -> list[tuple[Weights, int]]:
    """Sums, with their constants, that are each at most sign * z."""
    loads = [
        ({x: w for x, w in weights.items() if x != z}, -constant)
        for weights, relation, constant, literal, _ in space.rows.values()
        if weights.get(z) == -sign and relation == AT_MOST and literal is None
    ]
    for kind, side in ("maximum", 1), ("minimum", -1):
        for xs, result in space.of_kind(kind):
            own, root, offset = space.places[result]
            if root == z and own * side == sign:
                places = map(space.places.__getitem__, xs)
                loads += (({x: side * s} if s else {}, side * (c - offset)) for s, x, c in places)
    return loads


def _least(space: Workspace, total: Counter[int], sums: set[int]) -> int:
    """A lower bound on the total: the best of those for it as it is, and with its sums expanded."""
    rows = [row for number, row in space.rows.items() if number not in sums]
    constant, best = 0, _least_by_rows(space, rows, total)
    for _ in range(_DEEPEST):
        before = total.copy()
        constant += _expand_sums(space, rows, total)
        if total == before:
            break
        best = max(best, constant + _least_by_rows(space, rows, total))
    return best


def _expand_sums(space: Workspace, rows: list[Row], total: Counter[int]) -> int:
    """Replace each wide variable by the sum that it equals, and return the constant of that."""
    wide = {x for x, weight in total.items() if weight and not space.is_binary(x)}
    constant = 0
    for weights, relation, value, literal, _ in rows:
        if relation == EQUAL and literal is None and len(own := wide & weights.keys()) == 1:
            (x,) = own
            if abs(weights[x]) == 1:
                wide.remove(x)
                factor = total[x] * weights[x]
                total.subtract({y: factor * weight for y, weight in weights.items()})
                constant += factor * value
    return constant


def _least_by_rows(space: Workspace, rows: list[Row], total: Counter[int]) -> int:
    """Take from the total a multiple of each row that raises its bound. Equations come first."""
    rest = {x: weight for x, weight in total.items() if weight}
    bound = _take_counts(space, rows, rest)
    plain = [row for row in rows if row.literal is None and row.relation != NOT_EQUAL]
    for weights, relation, constant, _, _ in sorted(plain + _packed(space), key=lambda row: row[1]):
        if not weights or not weights.keys() <= rest.keys():
            continue
        own = {x: rest[x] for x in weights}
        ratios = [rest[x] // weight for x, weight in weights.items()]
        gain, factor = max(
            (f * constant + space.least({x: own[x] - f * w for x, w in weights.items()}), f)
            for f in (0, min(ratios), max(ratios))
            if f <= 0 or relation == EQUAL
        )
        if gain > space.least(own):
            bound += factor * constant
            rest.update({x: own[x] - factor * weight for x, weight in weights.items()})
    return bound + space.least(rest)


def _packed(space: Workspace) -> list[Row]:
    """The loads of the bins add up to the weights of the items."""
    rows = []
    for loads, _, sizes in space.of_kind("bin_packing"):
        weights: Counter[int] = Counter()
        for sign, x, _ in (places := [space.places[load] for load in loads]):
            weights[x] += sign
        constant = sum(sizes) - sum(offset for _, _, offset in places)
        rows.append(Row({x: weight for x, weight in weights.items() if weight}, EQUAL, constant))
    return rows


def _take_counts(space: Workspace, rows: list[Row], rest: Weights) -> int:
    """Take out the terms that count who has which value, and return a bound on those."""
    prices: dict[int, Counter[int]] = defaultdict(Counter)  # by variable, then by value
    bound = 0
    for weights, relation, constant, literal, iff in rows:
        if iff and relation != AT_MOST and len(weights) == 1 and literal is not None:
            ((x, weight),), flag = weights.items(), literal >> 1
            if flag in rest and abs(weight) == 1:
                is_raised = (relation == EQUAL) != bool(literal & 1)  # by having the value
                price = rest.pop(flag)
                bound += price * (space.low[flag] if is_raised else space.high[flag])
                prices[x][weight * constant] += price if is_raised else -price
    counts = space.of_kind("count")
    for xs, values, totals in space.of_kind("cardinality"):
        counts += ((xs, value, total) for value, total in zip(values, totals, strict=True))
    for xs, value, total in space.budget.paced(counts):
        sign, root, offset = space.places[total]
        if sign and root in rest:
            price = sign * rest.pop(root)
            bound -= price * offset
            for s, x, c in map(space.places.__getitem__, xs):
                if s:
                    prices[x][s * (value - c)] += price
                elif c == value:
                    bound += price
    for x, own in prices.items():
        domain = space.domain(x)
        is_wider = size_of(domain) > len(own)
        bound += min(0, *own.values()) if is_wider else min(own[v] for v in members(domain))
    return bound
