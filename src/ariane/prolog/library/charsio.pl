% library(codesio) under its older names, in which "chars" are codes.
:- module(charsio,
          [ atom_to_chars/2, atom_to_chars/3, format_to_chars/3, format_to_chars/4,
            number_to_chars/2, number_to_chars/3, open_chars_stream/2, read_from_chars/2,
            read_term_from_chars/3, with_output_to_chars/2, with_output_to_chars/3,
            with_output_to_chars/4, write_to_chars/2, write_to_chars/3
          ]).
:- meta_predicate
    with_output_to_chars(0, -), with_output_to_chars(0, -, ?), with_output_to_chars(0, -, -, ?).

atom_to_chars(Atom, Codes) :- atom_to_chars(Atom, Codes, []).
atom_to_chars(Atom, Codes, Tail) :- must_be(atom, Atom), write_to_codes(Atom, Codes, Tail).
number_to_chars(Number, Codes) :- number_to_chars(Number, Codes, []).
number_to_chars(Number, Codes, Tail) :-
    must_be(number, Number),
    write_to_codes(Number, Codes, Tail).

format_to_chars(Format, Arguments, Codes) :- format_to_codes(Format, Arguments, Codes).
format_to_chars(Format, Arguments, Codes, Tail) :- format_to_codes(Format, Arguments, Codes, Tail).
write_to_chars(Term, Codes) :- write_to_codes(Term, Codes).
write_to_chars(Term, Codes, Tail) :- write_to_codes(Term, Codes, Tail).

with_output_to_chars(Goal, Codes) :- with_output_to_codes(Goal, Codes).
with_output_to_chars(Goal, Codes, Tail) :- with_output_to_codes(Goal, Codes, Tail).
with_output_to_chars(Goal, Stream, Codes, Tail) :- with_output_to_codes(Goal, Stream, Codes, Tail).

open_chars_stream(Codes, Stream) :- open_codes_stream(Codes, Stream).
read_from_chars(Codes, Term) :- read_from_codes(Codes, Term).
read_term_from_chars(Codes, Term, Options) :- read_term_from_codes(Codes, Term, Options).
