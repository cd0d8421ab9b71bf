% Whole files and streams as text or terms, and text as lines.
:- module(read_util,
          [ concat_atom/2, concat_atom/3, read_file_to_codes/3, read_file_to_string/3,
            read_file_to_terms/3, read_stream_to_codes/2, string_lines/2, tmp_file_stream/3,
            writef/1, writef/2
          ]).

read_stream_to_codes(Stream, Codes) :- read_string(Stream, _, Text), string_codes(Text, Codes).

read_file_to_string(File, Text, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options), read_string(Stream, _, Text), close(Stream)).

read_file_to_codes(File, Codes, Options) :-
    read_file_to_string(File, Text, Options),
    string_codes(Text, Codes).

read_file_to_terms(File, Terms, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options), terms(Stream, Terms), close(Stream)).

terms(Stream, Terms) :-
    read(Stream, Term),
    (   Term == end_of_file
    ->  Terms = []
    ;   Terms = [Term|Rest],
        terms(Stream, Rest)
    ).

tmp_file_stream(Kind, File, Stream) :-
    tmp_file(stream, File),
    ( memberchk(Kind, [text, binary]) -> Option = type(Kind) ; Option = encoding(Kind) ),
    open(File, write, Stream, [Option]).

string_lines(Text, Lines) :-
    (   var(Text)
    ->  with_output_to(string(Text), maplist(writeln, Lines))
    ;   split_string(Text, "\n", "\r", Fields),
        ( append(Full, [""], Fields) -> Lines = Full ; Lines = Fields )
    ).

concat_atom(Parts, Atom) :- atomic_list_concat(Parts, Atom).
concat_atom(Parts, Separator, Atom) :- atomic_list_concat(Parts, Separator, Atom).

writef(Template) :- writef(Template, []).
writef(Template, Arguments) :- text_to_string(Template, Text), string_chars(Text, Chars), fill(Chars, Arguments).

fill([], _).
fill([Char|Chars], Arguments) :-
    (   Char == '%', Chars = [Letter|Rest], Arguments = [Argument|Others],
        memberchk(Letter-Format, [w-'~w', d-'~w', p-'~p', s-'~s'])
    ->  format(Format, [Argument]), fill(Rest, Others)
    ;   Char == (\), Chars = [Letter|Rest], memberchk(Letter, [n, l])
    ->  nl, fill(Rest, Arguments)
    ;   put_char(Char), fill(Chars, Arguments)
    ).
