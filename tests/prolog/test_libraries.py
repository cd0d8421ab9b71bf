"""The shipped libraries as a whole, and what is said of those that ariane lacks."""

import re

import pytest

from ariane import InputError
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


@pytest.mark.parametrize("code", ["a(1).", "a(0'%).", "a('it''s %', \"/*\", 16'1F).", "a(0''')."])
def test_the_bytes_of_a_comment_do_not_matter(tmp_path, code):
    file, engine = tmp_path / "old.pl", Prolog()
    file.write_bytes(f"% l'été\n{code} /* “déjà”\n vu */ b. % à".encode("cp1252"))
    engine.consult(file)
    assert engine.once("b") is not None
    file.write_bytes(f"{code} b('é').".encode("cp1252"))
    with pytest.raises(InputError, match="line 1: the byte 0xE9"):
        engine.consult(file)


def test_persistent_facts_are_there_the_next_time(tmp_path):
    def session():
        engine = Prolog()
        engine.consult_text(
            ":- use_module(library(persistency)).\n:- persistent age(who:atom, years:nonneg)."
        )
        engine.once("db_attach(File, [])", File=str(tmp_path / "facts.db"))
        return engine

    first = session()
    first.once("assert_age(ann, 3), assert_age('Bo b', 4), assert_age(cy, 5), retract_age(ann, _)")
    with pytest.raises(PrologError, match="nonneg"):
        first.once("assert_age(di, old)")
    second = session()
    assert [answer["Who"] for answer in second.query("age(Who, _)")] == ["Bo b", "cy"]
    second.once("retractall_age(_, 5), db_sync(gc)")
    assert [answer["Who"] for answer in session().query("age(Who, _)")] == ["Bo b"]


def test_folders_are_copied_and_deleted_but_not_through_links(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept").mkdir()
    (tmp_path / "kept" / "a.txt").write_text("a")
    answer = Prolog().once(
        """make_directory_path('x/y'), copy_directory(kept, 'x/y/z'),
        link_file('../kept', 'x/link', symbolic),
        findall(F, directory_member(x, F, [recursive(true), extensions([txt])]), Found),
        expand_file_name('{x/y/?,kept}/*.txt', Matched), delete_directory_and_contents(x)"""
    )
    assert answer["Found"] == ["x/link/a.txt", "x/y/z/a.txt"]
    assert answer["Matched"] == ["kept/a.txt", "x/y/z/a.txt"]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.txt", "kept"]


def test_every_predicate_that_a_library_exports_or_calls_is_there():
    engine, _ = unsupported.with_all_libraries()
    engine.once("forall(member(L, Ls), use_module(other:library(L)))", Ls=_built_in_libraries())
    engine.consult_text(r"""
        wanted(Module, Goal) :-
            module_property(Module, exports(Exports)),
            member(Export, Exports), pi_head(Export, Goal).
        wanted(Module, Goal) :-
            current_predicate(Module:Name/Arity), functor(Head, Name, Arity),
            clause(Module:Head, Body), body_term_calls(Module:Body, Module:Goal).
        missing(Name/Arity) :-
            module_property(Module, class(library)),
            distinct(Name/Arity, ( wanted(Module, Goal), functor(Goal, Name, Arity) )),
            \+ sub_atom(Name, 0, _, _, $), \+ predicate_property(Module:Goal, defined).
    """)
    missing = {"{}/{}".format(*answer["P"].args) for answer in engine.query("missing(P)")}
    assert missing == {"shell/0", "shell/1"}  # for unix/1, which then says that they are absent


def _built_in_libraries():
    return sorted(name for name in unsupported.shipped() if name.startswith("builtin/"))
