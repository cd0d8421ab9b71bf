"""The shipped libraries as a whole, and what is said of those that ariane lacks."""

import re

import pytest

from ariane.prolog import Prolog, PrologError, exports
from ariane.prolog.builtins.flags import UNCHANGEABLE
from tests.prolog import unsupported

PROSE = unsupported.PAGE.read_text("utf-8").partition(unsupported.MARK)[0]


def test_the_lists_of_what_is_absent_are_up_to_date():
    stored = tuple(path.read_text("utf-8") for path in (unsupported.LIST, unsupported.PAGE))
    assert stored == unsupported.texts(), "run python -m tests.prolog.unsupported"


def test_each_library_that_the_manual_names_has_all_its_exports():
    table = PROSE.partition("## The libraries")[2].partition("\n## ")[0]
    named = set(re.findall(r"`([\w/]+)`", " ".join(re.findall(r"(?m)^\| (.*?) \|", table))))
    shared = {name.removeprefix("clp/") for name in unsupported.swipl()[2]}
    assert named == shared - unsupported.absent()[2].keys()


def test_a_common_predicate_reads_few_headers():
    exports.library_of.cache_clear()
    exports._exports_of.cache_clear()
    assert Prolog().once("maplist([X, Y]>>succ(X, Y), [1], L), sum_list(L, 2)")
    assert exports._exports_of.cache_info().currsize <= 5


@pytest.mark.parametrize(
    "goal",
    [
        "shell(ls)",
        "thread_create(true, _, [])",
        "lists:engine_create(_, true, _)",
        "process_create(a, [], [])",
        "use_module(library(socket))",
        "use_module(library(http/http_open))",
        "use_module(library(semweb/rdf_db))",
        "use_module(library(time)), alarm(1, true, _)",
        "thread_get_message(_)",
        *(f"set_prolog_flag({flag}, other)" for flag in UNCHANGEABLE),
    ],
)
def test_what_is_absent_says_so(goal):
    with pytest.raises(PrologError, match="not supported by ariane"):
        Prolog().once(goal)


@pytest.mark.parametrize("goal", ["shall(ls)", "use_module(library(sockets))", "consult(socket)"])
def test_a_misspelling_is_not_called_unsupported(goal):
    with pytest.raises(PrologError) as raised:
        Prolog().once(goal)
    assert "supported" not in str(raised.value)


def test_the_manual_names_the_flags_that_cannot_change():
    assert all(f"`{flag}`" in PROSE for flag in UNCHANGEABLE)
