% Reading from lists of codes, and writing to them. An extra argument is the tail of the list.
:- module(codesio,
          [ format_to_codes/3, format_to_codes/4, open_codes_stream/2, read_from_codes/2,
            read_term_from_codes/3, with_output_to_codes/2, with_output_to_codes/3,
            with_output_to_codes/4, write_term_to_codes/3, write_term_to_codes/4, write_to_codes/2,
            write_to_codes/3
          ]).
:- meta_predicate
    with_output_to_codes(0, -), with_output_to_codes(0, -, ?), with_output_to_codes(0, -, -, ?).

format_to_codes(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).
format_to_codes(Format, Arguments, Codes, Tail) :- format(codes(Codes, Tail), Format, Arguments).

write_to_codes(Term, Codes) :- write_to_codes(Term, Codes, []).
write_to_codes(Term, Codes, Tail) :- format(codes(Codes, Tail), "~w", [Term]).

write_term_to_codes(Term, Codes, Options) :- write_term_to_codes(Term, Codes, [], Options).
write_term_to_codes(Term, Codes, Tail, Options) :-
    format(codes(Codes, Tail), "~W", [Term, Options]).

with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).
with_output_to_codes(Goal, Codes, Tail) :- with_output_to(codes(Codes, Tail), Goal).
with_output_to_codes(Goal, Stream, Codes, Tail) :-
    with_output_to(codes(Codes, Tail), ( current_output(Stream), Goal )).

open_codes_stream(Codes, Stream) :- open_string(Codes, Stream).

read_from_codes(Codes, Term) :- read_term_from_codes(Codes, Term, []).
read_term_from_codes(Codes, Term, Options) :-
    string_codes(Text, Codes),
    read_term_from_atom(Text, Term, Options).
