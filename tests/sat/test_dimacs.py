import csv
import gzip
import io
import pickle
import warnings

import pytest

from ariane import InputError, InputWarning, sat
from tests.sat.formulas import is_model
from tests.support import shared


def test_every_public_file_has_its_status():
    folder = shared("data/cnf")
    with (folder / "expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert len(rows) == 60
    for row in rows:
        with warnings.catch_warnings(record=True) as heard:
            warnings.simplefilter("always")
            formula = sat.read(folder / row["file"])
        odd = ("missing-0", "stray-0", "no-header", "clauses-file")
        assert bool(heard) == any(word in row["quirk"] for word in odd), row
        result = sat.solve(formula)
        assert bool(result) == (row["status"] == "SAT"), row
        assert not result or is_model(formula, result.solution), row


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("p cnf 0 0", []),
        ("p cnf 1 2\n1 0\n0\n", [[1], []]),
        ("c é\r\np  cnf\t3 2 \r\n1\r\nc within\r\n-2 0 +3\r\n0 c after", [[1, -2], [3]]),
        ("p cnf 2 1\n1 2 0\n%\n0\n\n", [[1, 2]]),
        ("p cnf 2000000000 1\n-1 0", [[-1]]),
    ],
)
def test_read_in_silence(text, clauses):
    assert sat.parse(text) == clauses


@pytest.mark.parametrize(
    ("text", "clauses", "warning"),
    [
        ("", [], "no header"),
        ("0", [[]], "no header"),
        ("1 -2 0", [[1, -2]], "no header"),
        ("p cnf two 1\n1 -2 0", [[1, -2]], "line 1: ignoring the header"),
        ("p cnf 2 5\n1 -2 0", [[1, -2]], "says 5 clauses, but the file has 1"),
        ("p cnf 1 1\n1 -2 0", [[1, -2]], "variable 2 occurs"),
        ("p cnf 2 1\n1 -2", [[1, -2]], "no closing 0"),
        ("p cnf 2 2\n1 -2\n2 0", [[1, -2], [2]], "line 2: a closing 0 is missing"),
        ("p cnf 2 2\n1 -2\n2", [[1, -2], [2]], "line 2: a closing 0 is missing"),
        ("p cnf 2 3\n1\n-2\n0\n2 0", [[1], [-2], [2]], "line 2: a closing 0 is missing"),
        ("p cnf 2 1\n1 -2 0\n0", [[1, -2]], "line 3: taking a lone 0 as a slip"),
    ],
)
def test_read_with_a_warning(text, clauses, warning):
    with pytest.warns(InputWarning, match=warning):
        assert sat.parse(text) == clauses


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p cnf 2 1\n\n1 x2 0", "line 3, column 3: stray token 'x2'"),
        ("1 2.5 0", "stray token '2.5'"),
        ("1 - 2 0", "stray token '-'"),
        ("1 -0 2 0", "stray token '-0'"),
        ("1 c 2 0", "stray token 'c'"),
        ("1 2147483648 0", "beyond the highest variable"),
        ("1 " + "9" * 5000, "beyond the highest variable"),
        ("p wcnf 2 1 9\n9 1 0", "'wcnf', not 'cnf'"),
        ("p cnf 1 1\n1 0\np cnf 1 1\n-1 0", "line 3: a second header"),
        ("1 0\n%\n-1 0", "line 3: the % on line 2"),
        ("p cnf 2 7\n1\n2 0", "line 2: .* 1 clause read by .* 2 clauses if .* header says 7"),
        ("1\n2 0", "no header decides"),
        ("p cnf 2 7\n1 0\n0", "line 3: this 0 closes no clause"),
    ],
)
def test_refused(text, message):
    with pytest.raises(InputError, match=message):
        sat.parse(text)


def test_lines_are_numbered_across_blocks():
    with pytest.raises(InputError, match="line 100001"):
        sat.parse("1 -2 3 0\n" * 100_000 + "oops")


def test_what_is_written_is_read_back(tmp_path):
    formula = sat.Formula([*sat.random_formula(9000, seed=0), []], variables=9999)
    path = tmp_path / "formula.cnf"
    sat.write(formula, path, comment="two\n1 0 lines")
    packed = tmp_path / "formula.cnf.gz"
    packed.write_bytes(gzip.compress(path.read_bytes(), 1))
    again = sat.read(packed)
    assert (again, again.variables) == (formula, 9999)


def test_a_formula_acts_as_a_list():
    clauses = list(sat.random_formula(3000, seed=0))
    formula = sat.Formula(clauses[:5000])
    assert formula[-1] == clauses[4999]
    formula.extend(clauses[5000:])
    assert (formula[5000], formula[::-997]) == (clauses[5000], clauses[::-997])
    assert [[1]] + formula + [[2]] == [[1], *clauses, [2]]  # noqa: RUF005
    assert pickle.loads(pickle.dumps(formula)) == formula
    with pytest.raises(IndexError):
        formula[len(clauses)]


def test_copies_do_not_follow_their_original():
    formula = sat.Formula([[1, 2]])
    copy, models = sat.Formula(formula), sat.solutions(formula)
    assert sat.count(formula, assume=[1]) == 2
    formula.at_most_one([1, 2])
    copy.append([3])
    assert (formula, copy) == ([[1, 2], [-1, -2]], [[1, 2], [3]])
    assert len(list(models)) == 3


def test_building_blocks():
    assert sat.parse_clause(" -3\t1 ") == [-3, 1]
    assert sat.parse_clause("0") == []
    for text in ("1 0 2", "1 a", "1_0"):
        with pytest.raises(InputError):
            sat.parse_clause(text)
    table = [[-1, -2]]
    while following := sat.next_assignment(table[-1]):
        table.append(following)
    assert table == [[-1, -2], [-1, 2], [1, -2], [1, 2]]
    assert [sat.satisfies([[1, -2]], line) for line in table] == [True, False, True, True]
    assert sat.eliminate([[1, 2], [-1], [-1, 3, -1], [4]], 1) == [[], [3], [4]]
    with pytest.raises(InputError, match="holds 1 and -1"):
        sat.satisfies([[1]], [1, -1, 2])


def test_comments_may_hold_any_bytes():
    assert sat.read(io.BytesIO(b"c \xa3\xf3d\x9f \0\np cnf 1 1\n1 0 c \xff")) == [[1]]
    assert sat.read(io.BytesIO("p cnf 1 1\r\n1 0".encode("utf-16"))) == [[1]]
    with pytest.raises(InputError, match="line 2, column 3: stray token"):
        sat.read(io.BytesIO(b"p cnf 1 1\n1 \xe9 0"))
    with pytest.raises(InputError, match="a compressed file's name"):
        sat.read(io.BytesIO(gzip.compress(b"1 0", mtime=0)))


@pytest.mark.parametrize(
    ("comments", "models"),
    [
        ("c p show 2 0", 2),
        ("c t pmc\nc p show 1 0\nc p show 3 1 0", 4),
        ("c ind 3 0", 2),
        ("c p show 0", 1),
        ("c show 1 0\nc independent of 1", 7),
    ],
)
def test_a_file_may_project_its_models(cli, tmp_path, comments, models):
    text = f"p cnf 3 1\n1 -2 3 0\n{comments}"
    formula = sat.parse(text)
    sat.write(formula, tmp_path / "copy")
    for copy in (formula + [], pickle.loads(pickle.dumps(formula)), sat.read(tmp_path / "copy")):  # noqa: RUF005
        assert sat.count(copy) == len(list(sat.solutions(copy))) == models
    assert sat.count(formula, over=[1, 2, 3]) == 7
    assert len(sat.solve(formula).solution) == 3
    assert f"c models {models}\n" in cli("sat", "-", "--count", stdin=text).out


@pytest.mark.parametrize("shown", ["4 0", "-1 0", "x", "1 0 2"])
def test_a_faulty_projection_is_refused(shown):
    with pytest.raises(InputError, match="line 2"):
        sat.parse(f"p cnf 3 1\nc p show {shown}\n1 2 3 0")
