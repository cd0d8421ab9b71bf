"""The playground's Python, on this machine's interpreter. `make test-playground` has the rest."""

import json
import sys
from functools import cached_property

import pytest

from ariane import Trace
from playground import catalogue
from playground.worker.session import Session

EXAMPLES = [example for group in catalogue.groups() for example in group.examples]


class Page:
    """Asks as the page does, and keeps the messages of the last request."""

    def __init__(self, folder):
        self.folder = folder

    @cached_property
    def session(self):
        """Made inside the test, since it keeps the `sys.stdout` of that time."""
        return Session(lambda text: self.messages.append(json.loads(text)), str(self.folder))

    def ask(self, action, lang="en", **fields):
        self.messages = []
        self.more = self.session.handle(json.dumps({"action": action, "lang": lang, **fields}))
        return self

    def python(self, text):
        return self.ask("run", language="python", text=text)

    def prolog(self, text, query, tree=False):
        return self.ask("run", language="prolog", text=text, query=query, tree=tree)

    def told(self, kind, field="text"):
        return [message.get(field) for message in self.messages if message["kind"] == kind]


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    return Page(tmp_path)


def test_every_problem_of_the_gallery_is_an_example():
    pictured = {example.id for example in EXAMPLES if example.picture}
    assert pictured == set(catalogue.gallery())
    assert len(pictured) > 20
    assert len({example.id for example in EXAMPLES}) == len(EXAMPLES)
    for example in EXAMPLES:
        assert example.picture or example.glimpse
        assert example.name.keys() == example.text.keys() == {"en", "fr"}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.id)
def test_an_example_shows_what_it_should(example, page, capsys, monkeypatch):
    monkeypatch.setattr(Trace, "render", lambda *_, **__: "")  # most of the time, and tested below
    text = example.text["fr"]
    page.ask("run", language=example.language, text=text, query=example.query, tree=True)
    first = page.messages
    page.ask("all").messages[:0] = first
    assert page.told("error") == []
    assert page.told("tree") or ("Trace" not in text and example.language == "python")
    printed = capsys.readouterr()
    counts = [f"answers: {count}" for count in page.told("exhausted", "count")]
    shown = [printed.out, *page.told("value"), *page.told("binding"), *counts, ""]
    assert example.shows + "\n" * example.shows.startswith("answers") in "\n".join(shown)
    assert printed.err == ""


def test_an_iterator_gives_one_answer_for_each_request(page, capsys):
    page.python("(print('seek', n) or n * n for n in (2, 3))")
    assert (page.told("value"), page.more, capsys.readouterr().out) == (["4"], True, "seek 2\n")
    assert page.ask("draw").told("value") == []
    assert page.ask("next").told("value") == ["9"]
    assert (page.ask("next").told("exhausted", "count"), page.more) == ([2], False)


def test_each_run_starts_with_no_variables(page):
    page.python("x = 1")
    assert "NameError" in page.python("x").told("error")[0]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("x = 1\ny = (", 2, "SyntaxError"),
        ("import ariane\n\nariane.Trace(limit=0)", 3, "InputError: limit must be"),
        ("def f():\n    return 1 / 0\n(f() for _ in 'a')", 2, "return 1 / 0"),
        ("name = input('Name? ')", 1, "has no input()"),
    ],
)
def test_an_error_names_the_programs_line_and_no_other(page, text, line, words):
    (error,) = page.python(text).told("error")
    assert words in error
    assert error.count("File ") == error.count('File "program.py"')
    assert (page.told("error", "line"), page.more) == ([line], False)


def test_an_interrupted_search_still_has_its_tree(page):
    text = "from ariane import Trace, sat\nt = Trace()\nsat.count([[1, 2]], trace=t)\n"
    page.python(text + "raise KeyboardInterrupt")
    assert [message["kind"] for message in page.messages] == ["stopped", "drawing", "tree"]
    assert page.told("tree", "html")[0].startswith("<!DOCTYPE html>")
    assert page.ask("end").told("tree") == []
    assert page.ask("end", lang="fr").told("tree")


def test_files_are_offered_when_they_are_written(page):
    assert page.python("open('a.tex', 'w').close()").told("files", "names") == [["a.tex"]]
    assert page.python("1").told("files") == []


def test_prolog_answers_as_the_toplevel_does(page):
    program = "p(1). p(2)."
    assert (page.prolog(program, "?- p(X).").told("binding"), page.more) == (["X = 1 ;"], True)
    assert (page.ask("next").told("binding"), page.more) == (["X = 2."], False)
    assert page.prolog(program, "p(3)").told("binding") == ["false."]
    assert "q/1" in page.prolog(program, "q(X)").told("error")[0]
    assert "yntax" in page.prolog(program, "p(").told("error")[0]


def test_the_database_lasts_until_the_program_changes(page):
    program = ":- dynamic seen/1."
    page.prolog(program, "assertz(seen(a))")
    assert page.prolog(program, "seen(X)").told("binding") == ["X = a."]
    assert page.prolog(program + " other.", "seen(X)").told("binding") == ["false."]
    page.prolog(program, "assertz(seen(a)), halt")
    assert page.prolog(program, "seen(X)").told("binding") == ["false."]


def test_a_bad_clause_is_reported_with_each_query_and_the_others_answer(page):
    for _ in range(2):
        page.prolog("p(1).\np(a b).\n", "p(X)")
        assert (page.told("error", "line"), page.told("binding")) == ([2], ["X = 1."])


def test_a_script_runs_without_a_query(page, capsys):
    page.prolog(":- initialization(main, main).\nmain :- write(hello).", "")
    assert capsys.readouterr().out == "hello\n"


def test_a_warning_comes_with_each_load(page):
    for text in ("p(X).", "p(X). "):
        (warning,) = page.prolog(text, "").told("text")
        assert warning.startswith("Warning: program.pl, line 1")


def test_show_tree_draws_beside_the_answers(page):
    assert page.prolog("p(1). p(2).", "show_tree(p(X))").told("tree")
    assert page.prolog("p(1). p(2).", "p(X)").told("tree") == []
