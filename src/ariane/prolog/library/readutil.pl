% Whole files and streams as text or terms.
:- module(read_util,
          [ read_file_to_codes/3, read_file_to_string/3, read_file_to_terms/3, read_line_to_codes/2,
            read_line_to_codes/3, read_line_to_string/2, read_stream_to_codes/2,
            read_stream_to_codes/3
          ]).

% The line keeps its newline. At the end of the stream the list is closed.
read_line_to_codes(Stream, Codes, Tail) :-
    read_string(Stream, "\n", "", Stop, Text),
    (   Stop == -1
    ->  string_codes(Text, Codes), Tail = []
    ;   format(codes(Codes, Tail), "~w~n", [Text])
    ).

read_stream_to_codes(Stream, Codes) :- read_string(Stream, _, Text), string_codes(Text, Codes).
read_stream_to_codes(Stream, Codes, Tail) :-
    read_stream_to_codes(Stream, Read),
    append(Read, Tail, Codes).

read_file_to_string(File, Text, Options) :-
    reading(File, Options, Stream, read_string(Stream, _, Text)).

read_file_to_codes(File, Codes, Options) :-
    reading(File, Options, Stream, read_stream_to_codes(Stream, Read)),
    ( option(tail(Tail), Options) -> append(Read, Tail, Codes) ; Codes = Read ).

read_file_to_terms(File, Terms, Options) :-
    option(tail(Tail), Options, []),
    include(is_named([double_quotes, back_quotes, module, syntax_errors]), Options, Syntax),
    reading(File, Options, Stream, terms(Stream, Syntax, Terms, Tail)).

terms(Stream, Syntax, Terms, Tail) :-
    read_term(Stream, Term, Syntax),
    (   Term == end_of_file
    ->  Terms = Tail
    ;   Terms = [Term|Rest],
        terms(Stream, Syntax, Rest, Tail)
    ).

reading(File, Options, Stream, Goal) :-
    include(is_named([extensions, file_errors, file_type, relative_to]), Options, Search),
    absolute_file_name(File, Path, [access(read)|Search]),
    include(is_named([bom, encoding, type]), Options, Opening),
    setup_call_cleanup(open(Path, read, Stream, Opening), Goal, close(Stream)).

is_named(Names, Option) :-
    ( Option = (Name = _) -> true ; functor(Option, Name, _) ),
    memberchk(Name, Names).
