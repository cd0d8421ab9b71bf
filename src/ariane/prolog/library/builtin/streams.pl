% Built-in predicates on streams that programs seldom need.
:- module('$streams',
          [ copy_stream_data/2, copy_stream_data/3, fill_buffer/1, prompt1/1, read_pending_chars/3,
            read_pending_codes/3, tmp_file_stream/3, with_tty_raw/1
          ]).
:- meta_predicate with_tty_raw(0).

prompt1(Text) :- format(user_output, "~w", [Text]), flush_output(user_output).

copy_stream_data(From, To) :- read_string(From, _, Text), write(To, Text).
copy_stream_data(From, To, Length) :- read_string(From, Length, Text), write(To, Text).

% get_single_char/1 takes the terminal out of line mode by itself.
with_tty_raw(Goal) :- once(Goal).

tmp_file_stream(Kind, File, Stream) :-
    nonvar(Kind),
    !,
    tmp_file_stream(File, Stream, [encoding(Kind)]).
tmp_file_stream(File, Stream, Options) :-
    option(encoding(Kind), Options, text),
    option(extension(Extension), Options, ''),
    tmp_file(stream, Base),
    file_name_extension(Base, Extension, File),
    ( memberchk(Kind, [text, binary]) -> Option = type(Kind) ; Option = encoding(Kind) ),
    open(File, write, Stream, [Option]).

fill_buffer(Stream) :- peek_code(Stream, _).

% What is pending is taken to be the rest of the line. At the end, the list is closed.
read_pending_codes(Stream, Codes, Tail) :- read_line_to_codes(Stream, Codes, Tail).
read_pending_chars(Stream, Chars, Tail) :-
    read_line_to_codes(Stream, Codes, Open),
    ( Open == [] -> Tail = [] ; Open = [] ),
    format(chars(Chars, Tail), "~s", [Codes]).
