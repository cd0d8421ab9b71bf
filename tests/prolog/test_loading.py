"""Consulting files and texts."""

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
