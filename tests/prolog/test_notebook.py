"""%%prolog, in IPython's shell."""

import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from tests.support import ROOT


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell replaces it
    config = Config({"HistoryManager": {"enabled": False}})
    made = InteractiveShell.instance(config=config, ipython_dir=str(tmp_path))
    made.run_cell("%load_ext ariane").raise_error()
    yield made
    InteractiveShell.clear_instance()


@pytest.fixture
def run(shell):
    def cell(text, options="", cell_id=None):
        with capture_output() as shown:
            result = shell.run_cell(f"%%prolog {options}\n{text}", cell_id=cell_id)
        error = result.error_in_exec
        return SimpleNamespace(
            out=shown.stdout, err=shown.stderr, shown=shown.outputs, error=error and str(error)
        )

    return cell


def defined(shell):
    goal = "member(P, [p, q, r]), current_predicate(P/1), call(P, X)"
    return [f"{found['P']}{found['X']}" for found in shell.run_line_magic("prolog", "").query(goal)]


def test_queries_are_answered_once_the_clauses_are_loaded(run):
    ran = run(
        "?- X likes Y.\n:- op(700, xfx, likes).\n% ?- fail.\n"
        "/* 皇😀 /* */ ?- fail. */ ann likes '?- {x}. $y'."
        "\nbob likes é.\n?- write(hi), X = 1. ?- fail.\n?- dif(X, a)"
    )
    assert (ran.error, ran.err) == (None, "")
    assert ran.out.split("\n\n") == [
        "?- X likes Y.\nX = ann,\nY = '?- {x}. $y' ;\nX = bob,\nY = é.",
        "?- write(hi), X = 1.\nhi\nX = 1.",
        "?- fail.\nfalse.",
        "?- dif(X, a)\ndif(X, a).",
        "",
    ]


@pytest.mark.parametrize("known_by", ["its id", "JupyterLite's request", "its name"])
def test_a_cell_replaces_its_clauses_however_it_was_edited(shell, run, known_by):
    def cell(name, text):
        if known_by == "JupyterLite's request":
            shell.kernel = SimpleNamespace(get_parent=lambda: {"metadata": {"cellId": name}})
        ran = run(text, name * (known_by == "its name"), name * (known_by == "its id") or None)
        assert (ran.error, ran.err) == (None, "")
        return defined(shell)

    assert cell("a", "p(1). p(2).") == cell("a", "p(1). p(2).") == ["p1", "p2"]
    assert cell("b", ":- dynamic q/1. q(1).") == ["p1", "p2", "q1"]
    assert cell("b", ":- dynamic q/1. q(2).") == ["p1", "p2", "q2"]
    assert cell("a", "r(1).") == ["q2", "r1"]
    assert cell("a", "?- true.") == ["q2"]


def test_in_a_terminal_a_cell_is_known_by_its_first_predicate(shell, run):
    run("p(1). q(1).")
    run("r(1).")
    assert run("p(2).").err == ""
    assert defined(shell) == ["p2", "r1"]


def test_a_later_cell_redefines_a_predicate_and_says_so(shell, run):
    run("p(1). q(1).", cell_id="a")
    assert "line 3: Redefined static procedure q/1" in run("\nq(2).", cell_id="b").err
    assert defined(shell) == ["p1", "q2"]


@pytest.mark.parametrize("declaration", ["multifile", "dynamic"])
def test_a_predicate_may_be_spread_over_cells(shell, run, declaration):
    for cell_id, number in ("a1", "b2", "b3"):
        assert run(f":- {declaration} p/1. p({number}).", cell_id=cell_id).err == ""
    assert defined(shell) == ["p1", "p3"]


def test_python_shares_the_engine(shell, run):
    shell.run_cell("engine = %prolog\n@engine.function\ndef twice(n): return 2 * n").raise_error()
    assert "X = 42." in run("p(X) :- twice(21, X).\n?- p(X).").out
    with capture_output() as shown:
        shell.run_cell("%prolog p(Y).").raise_error()
    assert shown.stdout == "?- p(Y).\nY = 42.\n\n"


def test_endless_queries_end(run):
    assert run("?- repeat.").out.count("true ;") == 10
    assert run("?- length(L, _).", "--limit 2").out.splitlines()[1:4] == [
        "L = [] ;",
        "L = [_] ;",
        "% There may be more: --limit 2 was reached.",
    ]
    assert "stopped after 0.05 s" in run("loop :- loop.\n?- loop.", "--timeout 0.05").error
    assert "X = 1." in run("?- X = 1.").out


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("p(1).\n?- p(\n1).\np(a b).", "line 5, column"),
        ("p(1).\n\n?- p(X), q(X).", "line 4: .*q/1"),
        ("% note\n?- foo(.", "line 3: .*yntax"),
        ("?- throw(up).", "line 2: Unhandled exception: up"),
        ("?- tell(user_error), halt.", "line 2: halt"),
    ],
)
def test_an_error_names_its_line_without_a_traceback(run, text, error):
    ran = run(text)
    assert re.match(error, ran.error)
    assert "Traceback" not in ran.out
    assert "hi\ntrue." in run("?- write(hi).").out


def test_a_warning_comes_each_time(run):
    for _ in range(2):
        assert run("\np(X).").err.startswith("Warning: line 3: Singleton")


def test_trees_show_inline(run):
    (tree,) = run("p(1). p(2).\n?- show_tree(p(Who)).").shown
    assert "<iframe" in tree.data["text/html"]
    assert "answer Who = 2" in tree.data["text/plain"]
    trees = run("?- p(X).\n?- p(3).", "--tree --lang fr").shown
    assert ["réponse X = 1" in tree.data["text/plain"] for tree in trees] == [True, False]


def test_the_example_of_the_manual(shell):
    page = (ROOT / "docs/notebooks.md").read_text("utf-8")
    _, cell, shown, python = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    with capture_output() as printed:
        shell.run_cell(cell).raise_error()
    assert printed.stdout == shown + "\n"
    assert shell.run_cell(python).result == ["minos", "ariane"]


def test_ariane_does_not_import_ipython():
    code = "import sys, ariane.prolog.cells; sys.exit('IPython' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
