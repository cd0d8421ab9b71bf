from ariane._core import fd
from ariane.base.budget import Budget


def test_a_pruning_names_its_propagator_until_it_is_undone():
    store = fd.Store()
    x, y = store.variable([(0, 9)]), store.variable([(0, 9)])
    store.push()
    store.origin = 7
    store.linear([1, x, -1, y], fd.AT_MOST, -3)
    with Budget() as budget:
        assert store.propagate(budget) is fd.Propagation.CONSISTENT
    assert (store.bounds(x), store.pruner(x)) == ((0, 6), 7)
    store.pop()
    assert (store.bounds(x), store.pruner(x)) == ((0, 9), None)
