"""Consulting files and texts."""

import pytest

from ariane import InputError, InputWarning
from ariane.prolog import Prolog


def test_the_end_of_a_text_is_expanded_and_that_of_an_included_file_is_not(tmp_path):
    (part := tmp_path / "part.pl").write_text("note(b).\n")
    prolog = Prolog()
    prolog.consult_text(f"""
        :- dynamic noted/1.
        :- multifile system:term_expansion/2.
        system:term_expansion(note(X), []) :- assertz(noted(X)).
        system:term_expansion(end_of_file, [notes(L), end_of_file]) :- findall(X, noted(X), L).
        note(a).
        :- include('{part.as_posix()}').
        note(c).
    """)
    assert [answer["L"] for answer in prolog.query("notes(L)")] == [["a", "b", "c"]]


def solutions(prolog):
    return sorted(answer["X"] for answer in prolog.query("p(X)"))


def test_texts_add_to_each_other_and_the_same_text_replaces_itself():
    prolog = Prolog()
    for text in ["p(1). p(2).", "p(3).", "p(1). p(2).", "p(3)."]:
        prolog.consult_text(text)
    assert solutions(prolog) == [1, 2, 3]


def test_a_named_text_replaces_the_earlier_one_of_its_name():
    prolog = Prolog()
    prolog.consult_text("p(1). gone.", name="cell")
    prolog.consult_text("p(2).")
    copy = prolog.copy()
    with pytest.raises(InputError, match=r"cell.*line 2"):
        copy.consult_text("p(3).\np(.", name="cell")
    assert (solutions(prolog), solutions(copy)) == ([1, 2], [2, 3])
    assert copy.once("current_predicate(gone/0)") is None


def test_a_long_run_of_facts_is_checked_as_any_clause_is():
    facts = "".join(f"p({n}).\n" for n in range(100))
    with pytest.warns(InputWarning) as caught, pytest.raises(InputError, match="line 202"):
        (prolog := Prolog()).consult_text(f"{facts}p(X).\n{facts}p(a b).\nq.\n{facts}")
    assert [warning.lineno for warning in caught] == [101, 204]
    assert prolog.count("p(_)") == 301


def test_a_text_may_be_larger_than_the_stacks():
    prolog = Prolog(stack_limit=1 << 16)
    prolog.consult_text("".join(f"p({n}, [a, b, c]).\n" for n in range(20_000)))
    assert prolog.once("p(19999, _)")


@pytest.mark.parametrize("comment", ["/* a /* b */ c */", "/* dir/*.pl */", "/**/", "/*/ */"])
def test_comments_nest_unless_that_would_leave_one_open(comment):
    (prolog := Prolog()).consult_text(f"p(1). {comment} p(2). /* more */ p(3).")
    assert solutions(prolog) == [1, 2, 3]


def test_a_program_is_loaded_from_a_stream_in_place_of_the_last_of_its_name():
    prolog = Prolog()
    for text in (":- module(m, [f/1]). f(1). f(2).", ":- module(m, [f/1]). f(3)."):
        assert prolog.once("open_string(T, S), load_files(made, [stream(S)]), close(S)", T=text)
    assert [answer["X"] for answer in prolog.query("f(X)")] == [3]


def test_a_text_may_begin_with_a_byte_order_mark():
    prolog = Prolog()
    prolog.consult_text("\ufefff(1).\r\n")
    assert prolog.once("f(X)")["X"] == 1


@pytest.mark.parametrize("first", ["edge(1).", ":- dynamic edge/1. edge(1).", ":- dynamic edge/1."])
def test_tables_follow_the_clauses_that_a_later_text_adds(first):
    prolog = Prolog()
    prolog.consult_text(f":- table path/1. path(X) :- edge(X). {first}")
    before = prolog.count("path(_)")
    prolog.consult_text("edge(2).")
    assert prolog.count("path(_)") == before + 1


def test_a_tabled_call_may_load_clauses():
    prolog = Prolog()
    prolog.predicate(lambda text: prolog.consult_text(text) or True, name="load")
    prolog.consult_text(":- table t/1. t(X) :- load('d(2).'), d(X). d(1).")
    assert sorted(answer["X"] for answer in prolog.query("t(X)")) == [1, 2]
