"""Models saved, loaded, exported, printed and solved from the command line."""

import enum
import io
import json
import re
import subprocess
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest

import ariane as ar
from ariane.cp import evaluation, flatzinc
from ariane.cp.expressions import bottom_up
from tests.cp.cases import CASES, holds
from tests.support import program

SAMPLE = Path(__file__).with_name("model-1.json")  # never written again
VALUES = range(-1, 3)


def reloaded(m):
    m.save(file := io.StringIO())
    return ar.Model.load(io.StringIO(file.getvalue()))


def case(name):
    build, truth = CASES[name]
    m, arity = ar.Model(), build.__code__.co_argcount
    m.add(build(*m.ints(arity, VALUES, name="x")))
    return m, [list(point) for point in product(VALUES, repeat=arity) if holds(truth, point)]


def plan():
    """With everything that the cases lack."""
    m = ar.Model()
    day = m.choices(2, ["Mon", date(2027, 1, 5), ("Wed", 1), None, 7], name="day")
    size = m.int([1, 2, 4], name="size")
    cut, sand = m.interval(range(3), size, name="cut"), m.interval(range(3), 1, name="sand")
    options = [m.interval(sand.start, 1, optional=True, name=f"on {name}") for name in "ab"]
    m.add(ar.no_overlap([cut, sand], setup=[[0, 1], [0, 0]]), ar.alternative(sand, options))
    m.add(ar.cumulative([cut, options[0]], demands=[1, 1], capacity=1), name="crew")
    m.add(ar.no_overlap_2d([cut, sand], [sand, cut]))
    m.add(ar.all_different(day), ar.predicate(lambda d, n: d != "Mon" or n > 3, day[0], size + 1))
    m.prefer(day[0] == "Mon", penalty=2.5, name="early")
    m.prefer(cut.end <= 3, penalty=Fraction(1, 3), name="short")
    m.maximize(ar.element({"Mon": 0.5, None: 1.25, 7: 0}, day[1]) - 0.1 * cut.end)
    m.branch(day, select="first_fail", value="max")
    return m


def deliveries():
    m = ar.Model()
    r = m.routes(4, vehicles=2, optional=[3], name="r")
    distances = [[0, 2, 9, 9], [2, 0, 5, 5], [5, 5, 0, 1], [3, 5, 1, 0]]
    r.accumulate([0, 4, 5, 3], limit=8)
    r.accumulate(distances, windows=[(0, 30), (4, 9), (0, 12), (0, 15)])
    m.minimize(r.total(distances) - 5 * r.visited[3])
    return m


@pytest.mark.parametrize("name", CASES)
def test_every_constraint_is_loaded_as_it_was_saved(name):
    m, expected = case(name)
    m = reloaded(m)
    assert sorted(solution[m.variables["x"]] for solution in m.solutions()) == expected


@pytest.mark.parametrize("make", [plan, deliveries])
def test_a_whole_model_is_loaded_as_it_was_saved(make):
    m = make()
    twin = reloaded(reloaded(m))
    best, again = m.solve(), twin.solve()
    assert (again.cost, twin.count()) == (best.cost, m.count())
    assert repr(again.solution) == repr(best.solution)
    assert [wish.name for wish in again.solution.broken] == [w.name for w in best.solution.broken]
    assert twin.relax().cost == 0


def test_a_loaded_model_tells_whether_it_optimises():
    plain, aiming, wishing = models = ar.Model(), ar.Model(), ar.Model()
    plain.add(plain.bool())
    aiming.maximize(aiming.int(range(3)))
    wishing.prefer(wishing.bool())
    assert [reloaded(m).has_objective for m in models] == [False, True, True]


def test_these_tests_leave_out_no_operation():
    statements = [
        m._aiming(None, (), None) for m in (plan(), deliveries(), *(case(c)[0] for c in CASES))
    ]
    roots = [root for s in statements for added in s.groups for root in added[0]]
    roots += [goal.term for s in statements for goal in s.goals]
    met = {node._op for root in roots for node in bottom_up(root)}
    assert {*evaluation._OPERATORS, *evaluation._FUNCTIONS} - met == {"scaled"}  # never stored


def test_the_first_version_still_loads():
    m = ar.Model.load(SAMPLE)
    best = m.solve()
    assert (best.cost, m.count()) == (plan().solve().cost, plan().count())
    assert best.cost == (Fraction(1, 3), Decimal("0.75"))
    assert best.solution[m.variables["day"]] == ["Mon", None]
    m.add(m.variables["day[0]"] == date(2027, 1, 5))
    assert [wish.name for wish in m.solve().solution.broken] == ["early"]


def exported(m, folder, solver, *flags):
    m.save(path := folder / "model.fzn")
    if solver == "gecode":
        command = [program("minizinc"), "--solver", "gecode", *flags, path]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout
    flatzinc.solve(path, out := io.StringIO(), flatzinc.Options(all_solutions="-a" in flags))
    return out.getvalue()


@pytest.mark.parametrize("solver", ["ariane", "gecode"])
def test_exported_constraints_have_the_same_solutions(solver, tmp_path):
    for name in CASES:
        if solver == "gecode" and "huge" in name:  # its integers have 32 bits
            continue
        m, expected = case(name)
        found = re.findall(r"x = .*?(\[.*\])", exported(m, tmp_path, solver, "-a"))
        assert sorted(map(json.loads, found)) == expected, name


@pytest.mark.parametrize("solver", ["ariane", "gecode"])
def test_exported_objectives_have_the_same_optimum(solver, tmp_path):
    assert f"objective = {deliveries().solve().cost};" in exported(deliveries(), tmp_path, solver)
    answer = exported(plan(), tmp_path, solver)
    legend = dict(re.findall(r"% (\d+) stands for (.*)", (tmp_path / "model.fzn").read_text()))
    days = re.search(r"day = .*?\[(\d+), (\d+)\]", answer).groups()
    assert [legend[day] for day in days] == ["'Mon'", "None"]
    assert {"size = 4;", "cut_start = 1;", "=========="} <= set(answer.splitlines())


@pytest.mark.parametrize("solver", ["ariane", "gecode"])
def test_any_name_and_domain_can_be_exported(solver, tmp_path):
    m = ar.Model()
    flags = [m.bool(name=name) for name in ("var", "var", "é;\n", "1", "X_1", "objective")]
    wide = m.int([*range(20_000), 10**6], name="wide")
    m.add(wide != 10**6)
    m.maximize(wide + sum(flags))
    assert "objective = 20005;" in exported(m, tmp_path, solver)


def test_what_a_file_cannot_hold_is_refused_by_name(tmp_path):
    m = ar.Model()
    m.add(ar.predicate(max, m.int(range(10**9)), 0), name="vast")
    for name in ("m.json", "m.fzn"):
        with pytest.raises(ar.InputError, match=r"test_files.py, line \d+: vast: `predicate\(max"):
            m.save(tmp_path / name)
    m = ar.Model()
    m.choice(enum.Enum("Colour", "RED GREEN"))
    with pytest.raises(ar.InputError, match="class Colour"):
        m.save(tmp_path / "m.json")
    with pytest.raises(ar.InputError, match=r"ends in \.json"):
        m.save(tmp_path / "m.txt")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:900], r"line \d+, column \d+: the file is damaged"),
        (lambda text: "", "not a model"),
        (lambda text: "{}", "not a model"),
        (lambda text: '{"a":' + "[" * 10**5, "not a model"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 2.*upgrade"),
        (lambda text: text.replace('"groups"', '"grapes"'), 'no "groups"'),
        (lambda text: text.replace('"sub"', '"exec"'), r"nodes\[\d+\].*no operation 'exec'"),
        (lambda text: text.replace('"add",[', '"add",[1,'), r"nodes\[\d+\]"),
        (lambda text: text.replace('"constraints":[', '"constraints":[999,'), r"groups\[0\]"),
        (lambda text: text.replace('"IntVar"', '"Model"'), r"variables\[2\]"),
        (lambda text: text.replace('"penalty":2.5', '"penalty":3.5'), "has changed"),
    ],
)
def test_a_damaged_file_is_refused_with_its_place(damage, message, tmp_path):
    (path := tmp_path / "plan.json").write_text(damage(SAMPLE.read_text()))
    with pytest.raises(ar.InputError, match=f"plan.json.*{message}"):
        ar.Model.load(path)


def test_the_layout_of_a_file_is_free_but_no_item_may_change():
    document = json.loads(SAMPLE.read_text())
    assert ar.Model.load(io.StringIO(json.dumps(document, indent=4))).count() == plan().count()
    for key in ("values", "constants", "variables", "nodes", "groups", "wishes", "objectives"):
        for place, wrong in product(range(len(document[key])), (3, {}, ["Term", "lookup", []])):
            items = [*document[key][:place], wrong, *document[key][place + 1 :]]
            with pytest.raises(ar.InputError, match="save the model again"):
                ar.Model.load(io.StringIO(json.dumps(document | {key: items})))


def test_variables_go_by_name():
    m = ar.Model()
    grid, _, _ = m.bools((2, 3), name="grid"), m.bool(name="twin"), m.bool(name="twin")
    assert m.variables["grid"].shape == (2, 3)
    assert m.variables["grid"][1, 2] is m.variables["grid[1,2]"] is m.variables[5] is grid[1, 2]
    for name, message in (("gird", "did you mean 'grid'"), ("twin", "2 variables")):
        with pytest.raises(ar.InputError, match=message):
            m.variables[name]


def test_a_model_prints_itself():
    m = ar.Model()
    x, day = m.ints((2, 3), range(5), name="x"), m.choice(["Mon", "Tue"], name="day")
    m.add(x > 0, name="some\x1b")
    m.prefer(day == "Mon", penalty=1.5)
    m.maximize(0.25 * x[0, 0] - m.penalty)
    assert str(m).splitlines() == [
        "Variables",
        "  x (2 × 3): 0..4",
        "  day: 'Mon', 'Tue'",
        "Constraints",
        r"  some\x1b:",
        *(f"    x[0,{j}] > 0" for j in range(3)),
        "    … and 3 more",
        "Wishes",
        "  day == 'Mon' (penalty 1.5)",
        "Objectives",
        "  maximize 0.25 * x[0,0] - penalty",
    ]


def test_the_command_solves_counts_and_reports(cli):
    ran = cli("solve", SAMPLE, "--log", "--gap", 0)
    assert ran.out.splitlines()[0] == "day = ['Mon', None]"
    assert ran.out.endswith("broken: short\ncost: (1/3, 0.75) (optimal)\n")
    assert ran.err.endswith("optimal\n")
    first, last = map(json.loads, cli("solve", SAMPLE, "--json").out.splitlines())
    assert first["solution"]["size"] == 4
    assert (last["cost"], last["gap"], last["broken"]) == (["1/3", "0.75"], 0, ["short"])
    assert cli("solve", "-", "--count", stdin=SAMPLE.read_text()).out == f"{plan().count()}\n"
    assert cli("solve", SAMPLE, "--limit", 3, "--json").out.count('"solution"') == 3
    assert cli("solve", SAMPLE, "--compare").out.count("(1/3, 0.75)") == 6
    assert cli("solve", SAMPLE, "--timeout", 0).status == cli("queens", 40, "--timeout", 0).status
    assert "--count" in cli("solve", SAMPLE, "--count", "--gap", 0.1).err


def test_the_picture_of_a_search():
    best = plan().solve()
    picture = ar.view.progress(best, objective=1, caption="<plan>")
    texts = [element.text for element in ElementTree.fromstring(picture._repr_svg_()).iter()]
    assert {"cost 0.75", "bound 0.75", "seconds", "<plan>"} <= set(texts)
    assert str(picture).splitlines()[-2].split()[1:] == ["0.75", "0.75", "0%"]
    for search, objective in ((best, 2), (ar.Model().solve(), 0), (best.solution, 0)):
        with pytest.raises(ar.InputError):
            ar.view.progress(search, objective=objective)
