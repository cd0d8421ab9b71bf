"""The notebook of exercises runs unsolved, solved, and with a student's mistakes."""

import sys

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from ariane import Trace
from tests.support import ROOT

UNSOLVED, SOLVED = (
    nbformat.read(ROOT / "examples" / f"{name}.ipynb", as_version=4).cells
    for name in ("exercises", "exercises_solved")
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the cells, and gives what each check prints, and the number of trees shown."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell replaces it
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell.instance(config=config, ipython_dir=str(tmp_path))

    def notebook(cells, mistakes=()):
        verdicts, trees = [], 0
        for cell in (cell for cell in cells if cell.cell_type == "code"):
            source = cell.source
            for right, wrong in mistakes if cell.metadata else ():
                source = source.replace(right, wrong)
            with capture_output() as shown:
                ran = shell.run_cell(source, cell_id=cell.id)
            ran.raise_error()
            assert shown.stderr == ""
            verdicts += [shown.stdout.strip()] * ("@checked" in source)
            displayed = any("text/html" in output.data for output in shown.outputs)
            trees += displayed or isinstance(ran.result, Trace)
        return verdicts, trees

    yield notebook
    InteractiveShell.clear_instance()


def test_the_two_notebooks_differ_in_the_exercises_alone():
    for unsolved, solved in zip(UNSOLVED, SOLVED, strict=True):
        assert (unsolved.source != solved.source) == ("exercise" in solved.metadata.get("tags", ()))


def test_unsolved(run):
    assert run(UNSOLVED) == (["not written yet"] * 7, 0)


def test_solved(run):
    assert run(SOLVED) == (["right"] * 7, 3)


def test_mistakes_are_explained(run):
    mistakes = {
        ("(0, row - r)", "(0,)"): "expected False, not True",
        ("return board", "return board"): "attack each other along a diagonal",
        (", *box}", "}"): "in box",
        ("x + y == z", "x + y == z + 1"): "is false",
        ("return path", "return path[::2] + path[-1:]"): "is illegal",
        ("[Head|Done]", "[Head, Head|Done]"): "expected [[1]], not [[1, 1]]",
        ("abs(Other - Column)", "Other - Column"): "along a rising diagonal",
    }
    verdicts, _ = run(SOLVED, mistakes)
    for verdict, reason in zip(verdicts, mistakes.values(), strict=True):
        assert reason in verdict
