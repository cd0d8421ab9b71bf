% Grammars applied to files and streams. The whole text is read first, unless it is being typed.
:- module(pure_input,
          [ lazy_list_character_count//1, lazy_list_location//1, phrase_from_file/2,
            phrase_from_file/3, phrase_from_stream/2, stream_to_lazy_list/2, syntax_error//1
          ]).
:- meta_predicate phrase_from_file(//, +), phrase_from_file(//, +, +), phrase_from_stream(//, +).

phrase_from_file(Grammar, File) :- phrase_from_file(Grammar, File, []).
phrase_from_file(Grammar, File, Options) :-
    read_file_to_codes(File, Codes, Options),
    phrase(Grammar, Codes).

phrase_from_stream(Grammar, Stream) :-
    (   stream_property(Stream, tty(true))
    ->  stream_to_lazy_list(Stream, Codes)
    ;   read_stream_to_codes(Stream, Codes)
    ),
    phrase(Grammar, Codes).

stream_to_lazy_list(Stream, Codes) :- lazy_list(next_line(Stream), Codes).

next_line(Stream, Codes, Tail) :- read_line_to_codes(Stream, Codes, Tail).

% A place in the text is given by the number of characters between it and the end.
lazy_list_character_count(end_of_file-Left, Rest, Rest) :- lazy_list_length(Rest, Left).
lazy_list_location(Location) --> lazy_list_character_count(Location).

syntax_error(Problem) -->
    lazy_list_location(Location),
    { throw(error(syntax_error(Problem), Location)) }.
