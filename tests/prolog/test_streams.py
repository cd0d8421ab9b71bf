"""Files as streams: encodings, positions and buffers; and text that is long."""

import random
from pathlib import Path

import pytest

from ariane.prolog import Prolog, PrologError, String, Term

# Longer than the buffers, whose ends then fall inside characters.
TEXT = "".join(random.Random(1).choices("ab \né€😀", k=40_000))
CODECS = {"utf8": "utf-8", "utf16le": "utf-16-le", "utf16be": "utf-16-be"}


@pytest.fixture
def prolog():
    return Prolog()


@pytest.mark.parametrize("encoding", CODECS)
def test_a_file_is_written_and_read_back_by_its_mark(prolog, tmp_path, encoding):
    path = tmp_path / "text"
    goal = "open(F, write, S, [encoding(E), bom(true)]), write(S, T), close(S)"
    prolog.once(goal, F=path, E=encoding, T=TEXT)
    assert path.read_bytes() == f"\ufeff{TEXT}".encode(CODECS[encoding])
    goal = "open(F, read, S), read_string(S, _, T), line_count(S, L), byte_count(S, B), close(S)"
    answer = prolog.once(goal, F=path)
    assert (answer["T"], answer["L"]) == (String(TEXT), TEXT.count("\n") + 1)
    assert answer["B"] == path.stat().st_size


@pytest.mark.parametrize("encoding", [*CODECS, None])
def test_a_stream_returns_to_any_position(prolog, tmp_path, encoding):
    (path := tmp_path / "text").write_bytes(f"\ufeff{TEXT}".encode(CODECS[encoding or "utf8"]))
    opening = "open(X, read, S)" if encoding else "open_string(X, S)"
    for skipped in (0, 1, 17_001, 39_990):
        answer = prolog.once(
            f"""{opening}, read_string(S, {skipped}, _), stream_property(S, position(P)),
            read_string(S, _, _), get_char(S, end_of_file), set_stream_position(S, P),
            line_count(S, Line), read_string(S, 5, Next), close(S)""",
            X=path if encoding else TEXT,
        )
        assert str(answer["Next"]) == TEXT[skipped : skipped + 5]
        assert answer["Line"] == TEXT.count("\n", 0, skipped) + 1


def test_seek_overwrites_in_place(prolog, tmp_path):
    (path := tmp_path / "text").write_text("abcdef")
    answer = prolog.once(
        """open(F, update, S), write(S, 1), seek(S, 2, current, A), write(S, 2),
        seek(S, -1, eof, B), write(S, 34), close(S)""",
        F=path,
    )
    assert (path.read_text(), answer["A"], answer["B"]) == ("1bc2e34", 3, 5)


def test_the_encoding_changes_in_the_middle_of_a_file(prolog, tmp_path):
    (path := tmp_path / "text").write_bytes("é\n".encode() + "é\n".encode("latin-1"))
    answer = prolog.once(
        """open(F, read, S), read_line_to_string(S, A), set_stream(S, encoding(iso_latin_1)),
        read_line_to_string(S, B), close(S)""",
        F=path,
    )
    assert answer["A"] == answer["B"] == String("é")


def test_a_character_that_the_encoding_lacks_is_refused_where_it_is_written(prolog, tmp_path):
    goal = (
        "open(F, write, S, [encoding(iso_latin_1)]), catch(write(S, λ), error(E, _), write(S, é))"
    )
    assert prolog.once(goal, F=tmp_path / "text")["E"] == Term("representation_error", "encoding")
    assert (tmp_path / "text").read_bytes() == b"\xe9"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no full device")
def test_a_full_disk_is_an_error_and_only_once(prolog):
    with pytest.raises(PrologError, match="No space left"):
        prolog.once("open('/dev/full', write, S), write(S, a)")
    assert prolog.once("true")


def test_output_keeps_its_order_with_pythons(prolog, capsys):
    prolog.predicate(lambda: print("b", end="") or True, name="python")
    prolog.once("write(a), python, write(c)")
    assert capsys.readouterr().out == "abc"


def test_portray_may_collect_garbage_and_close_the_stream(prolog):
    prolog.consult_text("""
        portray(hidden(X)) :- numlist(1, 1000, _), garbage_collect, format("<~p>", [X]).
        portray(closer(S)) :- close(S).
    """)
    answer = prolog.once("""
        numlist(1, 500, _), findall(hidden(f(N)), between(1, 3, N), L),
        format(atom(A), "~p ~W ~w",
               [L, g(hidden(1), V), [portray(true), variable_names(['V'=V])], end]),
        open_null_stream(S), catch(print(S, closer(S)), error(existence_error(Kind, _), _), true)
    """)
    assert (answer["A"], answer["Kind"]) == ("[<f(1)>,<f(2)>,<f(3)>] g(<1>,V) end", "stream")


def test_the_characters_of_long_texts_are_found_in_any_order(prolog):
    """The strings come and go at one address, each with as many bytes as the last."""
    chance = random.Random(2)
    texts = ["".join(chance.sample(TEXT[:300], 300)) for _ in range(6)]
    places = chance.choices(range(1, 301), k=40)
    found = prolog.once(
        """findall(C, ( member(A, _Texts), atom_string(A, S), member(I, _Places),
                        member(T, [A, S]), string_code(I, T, C) ), Codes)""",
        _Texts=texts,
        _Places=places,
    )
    assert found["Codes"] == [ord(text[i - 1]) for text in texts for i in places for _ in "AS"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_comment_ends_with_its_line(prolog, line_end):
    answer = prolog.once("open_string(Text, S), read(S, T)", Text=f"% one{line_end}two.{line_end}")
    assert answer["T"] == "two"


def test_converted_characters_may_make_and_unmake_quotes_and_comments(prolog):
    answer = prolog.once(
        """char_conversion('%', +), char_conversion(^, ''''), open_string(Text, S),
        set_prolog_flag(char_conversion, true), read(S, T), read(S, U)""",
        Text="^a. ^' % /* ^. */ 0'%. b.",
    )
    assert (answer["T"], answer["U"]) == (Term("+", "a. ^", ord("%")), "b")
