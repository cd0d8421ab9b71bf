"""A trace of the learning engine: it changes nothing, and each of its sentences is true."""

import re
from itertools import combinations, pairwise, product
from random import Random

import pytest

import ariane as ar
from ariane.cli.app import run
from ariane.view import Trace

WORK = ("nodes", "failures", "restarts", "propagations")


def holds(text, **values):
    """A conjunction of facts, read as Python."""
    for sign, python in ((" = ", " == "), ("≠", "!="), ("≤", "<="), ("≥", ">=")):
        text = text.replace(sign, python)
    return eval(text, values)


def nogoods(trace):
    return [node.facts["learnt"] for node in trace.nodes if "learnt" in node.facts]


def words(trace):
    told = (node.facts.get(name, "") for node in trace.nodes for name in ("failed", "learnt"))
    return "\n".join([*(node.label for node in trace.nodes), *told])


def random_model(chance):
    m = ar.Model()
    x, b = m.ints(5, [0, 1, 2, 3, 5], name="x"), m.bool(name="b")
    forms = [
        lambda u, v, w, k: f"{u} + {v} != {w} + {k}",
        lambda u, v, w, k: f"({u} + {k} < {v}) | ({v} + 1 < {w})",
        lambda u, v, w, k: f"({u} == {k}) | ({v} + {w} >= 6) | b",
        lambda u, v, w, k: f"({u} - {v} != {k}) & ({u} != {w})",
        lambda u, v, w, k: f"b + abs({u} - {v}) + {w} != {k + 3}",
        lambda u, v, w, k: f"{u} + 2 * {v} - {w} <= {k + 6}",
    ]
    texts = [
        chance.choice(forms)(*(f"x[{i}]" for i in chance.sample(range(5), 3)), chance.randrange(3))
        for _ in range(chance.randint(9, 15))
    ]
    m.add([eval(text, {"x": x, "b": b}) for text in texts])
    test = eval("lambda x, b: " + " and ".join(f"({text})" for text in texts))
    rows = product(product([0, 1, 2, 3, 5], repeat=5), (False, True))
    return m, x, [row for row in rows if test(*row)]


def test_every_clash_and_nogood_is_true_of_the_solutions_still_wanted():
    checked = 0
    for seed in range(25):
        m, x, wanted = random_model(Random(seed))
        m.maximize(x @ [3, -2, 1, 2, -1])
        trace = Trace()
        result, silent = m.solve(method="learn", trace=trace), m.solve(method="learn")
        assert [result.stats[name] for name in WORK] == [silent.stats[name] for name in WORK]
        assert len(trace.nodes) == result.stats.nodes
        wanted = [
            {"x": row, "b": b, "cost": 3 * row[0] - 2 * row[1] + row[2] + 2 * row[3] - row[4]}
            for row, b in wanted
        ]
        left = trace.nodes[0].state[x]  # presolve may drop solutions that others dominate
        wanted = [row for row in wanted if all(map(list.__contains__, left, row["x"]))]
        for node in trace.nodes:
            if "cost" in node.facts:
                assert node.state[x] in [[[v] for v in row["x"]] for row in wanted]
                wanted = [row for row in wanted if row["cost"] > node.facts["cost"]]
            claims = []
            if clash := re.fullmatch(r"(.*) cannot .*hold", node.facts.get("failed", "")):
                claims.append(f"not ({clash[1]})")
            if rule := re.fullmatch(r"(?:if (.*) then|always) (.*)", node.facts.get("learnt", "")):
                claims.append(f"not ({rule[1] or True}) or ({rule[2]})")
            for claim in (claim for claim in claims if "helper" not in claim):
                checked += 1
                assert all(holds(claim, **row) for row in wanted), (seed, claim)
        assert wanted == []
    assert checked > 50


def pigeons(n=4):
    m = ar.Model()
    holes = [m.choice(list("abcdefg"[: n - 1]), name=f"p{i}") for i in range(n)]
    m.add([p != q for p, q in combinations(holes, 2)])
    return m


def test_a_backjump_leads_to_an_ancestor_under_which_the_nogood_acts():
    trace = Trace()
    assert not pigeons(6).solve(method="learn", trace=trace)
    failures = [node for node in trace.nodes if "learnt" in node.facts]
    assert len(failures) == trace.counts["failures"] - 1 > 5
    for node in failures:
        forced, above = trace.nodes[node.number + 1], node
        assert forced.facts["forced"]
        assert forced.parent == node.facts["backjump_to"]
        assert node.facts["learnt"].endswith(f" {forced.label}")
        while above.number > forced.parent:
            above = trace.nodes[above.parent]
        assert above.number == forced.parent
    assert "'a'" in words(trace)
    assert not re.search(r"[=≠≤≥] \d|helper", words(trace))


def test_tasks_are_ordered_in_words():
    m, chance = ar.Model(), Random(1)
    starts, sizes = m.ints((4, 4), range(60), name="s"), [[0] * 4 for _ in range(4)]
    for job in range(4):
        sizes[job] = [chance.randint(2, 9) for _ in range(4)]
        order = chance.sample(range(4), 4)
        m.add([starts[job, a] + sizes[job][a] <= starts[job, b] for a, b in pairwise(order)])
    m.add([ar.no_overlap(starts[:, k], [row[k] for row in sizes]) for k in range(4)])
    m.minimize(ar.maximum([starts[j, k] + sizes[j][k] for j in range(4) for k in range(4)]))
    trace = Trace()
    m.solve(method="learn", trace=trace)
    assert re.search(r"s\[\d, ?\d\] before s\[", words(trace))
    assert "cost < " in words(trace)
    assert "helper" not in words(trace)


def test_every_form_tells_the_nogood_and_the_json_reads_back(tmp_path):
    trace = Trace()
    pigeons().solve(method="learn", trace=trace)
    nogood = nogoods(trace)[0]
    assert f"learnt {nogood}" in trace.render("text")
    assert "backjump" in trace.render("svg")
    assert "cannot both hold" in trace.render("dot")
    trace.save(tmp_path / "learn.json")
    for form in ("text", "svg", "html"):
        assert Trace.load(tmp_path / "learn.json").render(form) == trace.render(form)


def test_flatzinc_is_traced_in_its_own_names(tmp_path):
    rim = [f"X_INTRODUCED_{i}_" for i in range(5)]
    pairs = [*pairwise([*rim, rim[0]]), *((x, "hub") for x in rim)]
    lines = [f"var 1..3: {name};" for name in [*rim, "hub"]]
    lines += [f"array [1..5] of var int: rim :: output_array([3..7]) = [{', '.join(rim)}];"]
    lines += [f"constraint int_ne({p}, {q});" for p, q in pairs] + ["solve satisfy;"]
    (tmp_path / "wheel.fzn").write_text("\n".join(lines))
    tree = tmp_path / "tree.json"
    run(["flatzinc", "--method", "learn", "--tree", str(tree), str(tmp_path / "wheel.fzn")])
    learnt = nogoods(Trace.load(tree))
    assert learnt
    assert all(re.search(r"(hub|rim\[[3-7]\]) [=≠≤≥] [1-3]$", nogood) for nogood in learnt)


def test_a_contradiction_at_the_root_and_a_listener_that_raises():
    m, trace = ar.Model(), Trace()
    x = m.int(range(3), name="x")
    m.add(x > 5)
    assert not m.solve(method="learn", trace=trace)
    assert [node.outcome for node in trace.nodes] == ["failure"]

    class Broken(Trace):
        def update(self, *_, **__):
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        pigeons().solve(method="learn", trace=Broken())
