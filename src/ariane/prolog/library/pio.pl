% Grammars applied to files. The whole text is read first.
:- module(pio, [phrase_from_file/2, phrase_from_file/3, phrase_from_stream/2]).
:- meta_predicate phrase_from_file(//, +), phrase_from_file(//, +, +), phrase_from_stream(//, +).

phrase_from_file(Grammar, File) :- phrase_from_file(Grammar, File, []).
phrase_from_file(Grammar, File, Options) :-
    read_file_to_codes(File, Codes, Options),
    phrase(Grammar, Codes).

phrase_from_stream(Grammar, Stream) :- read_stream_to_codes(Stream, Codes), phrase(Grammar, Codes).
