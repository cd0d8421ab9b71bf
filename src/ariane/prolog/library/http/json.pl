% JSON, with objects as json([Name = Value, ...]) or as dicts.
:- module(json,
          [ atom_json_dict/3, atom_json_term/3, is_json_term/1, is_json_term/2, json_read/2,
            json_read/3,
            json_read_dict/2, json_read_dict/3, json_write/2, json_write/3, json_write_dict/2,
            json_write_dict/3
          ]).
:- '$extension'(json_text).

% style(Form, Constants, TypeOfStrings, Options)
style(Form, Options, style(Form, [true-True, false-False, null-Null], Strings, Options)) :-
    (   Form == dict
    ->  Defaults = [true, false, null], option(value_string_as(Strings), Options, string)
    ;   Defaults = [@(true), @(false), @(null)], option(string(Strings), Options, atom)
    ),
    maplist(with_default(Options), [true(True), false(False), null(Null)], Defaults).

with_default(Options, Option, Default) :- option(Option, Options, Default).

json_read(Stream, Term) :- read_value(term, Stream, Term, []).
json_read(Stream, Term, Options) :- read_value(term, Stream, Term, Options).
json_read_dict(Stream, Term) :- read_value(dict, Stream, Term, []).
json_read_dict(Stream, Term, Options) :- read_value(dict, Stream, Term, Options).

read_value(Form, Stream, Term, Options) :-
    skip_blanks(Stream),
    (   peek_code(Stream, -1)
    ->  option(end_of_file(End), Options, error),
        ( End == error -> syntax_error(json(unexpected_end_of_file)) ; Term = End )
    ;   value_codes(Stream, 0, Codes),
        string_codes(Text, Codes),
        parsed(Form, Text, Term, Options)
    ).

skip_blanks(Stream) :-
    (   peek_code(Stream, Code), between(0, 32, Code)
    ->  get_code(Stream, _), skip_blanks(Stream)
    ;   true
    ).

% Reads no further than the end of one value.
value_codes(Stream, Depth, Codes) :-
    peek_code(Stream, Code),
    (   ( Code == -1 ; Depth == 0, memberchk(Code, ` \t\r\n`) )
    ->  Codes = []
    ;   get_code(Stream, _),
        Codes = [Code|Rest],
        (   Code == 0'"
        ->  quoted_codes(Stream, Rest, After), unless_whole(Stream, Depth, After)
        ;   ( Code == 0'[ ; Code == 0'{ )
        ->  Deeper is Depth + 1, value_codes(Stream, Deeper, Rest)
        ;   ( Code == 0'] ; Code == 0'} )
        ->  Outer is Depth - 1, unless_whole(Stream, Outer, Rest)
        ;   value_codes(Stream, Depth, Rest)
        )
    ).

unless_whole(Stream, Depth, Codes) :-
    ( Depth =< 0 -> Codes = [] ; value_codes(Stream, Depth, Codes) ).

quoted_codes(Stream, Codes, Tail) :-
    get_code(Stream, Code),
    (   Code == -1
    ->  Codes = Tail
    ;   Code == 0'"
    ->  Codes = [Code|Tail]
    ;   Code == 0'\\, get_code(Stream, Next), Next >= 0
    ->  Codes = [Code, Next|Rest], quoted_codes(Stream, Rest, Tail)
    ;   Codes = [Code|Rest], quoted_codes(Stream, Rest, Tail)
    ).

parsed(Form, Text, Term, Options) :-
    '$json_parse'(Text, Plain),
    style(Form, Options, Style),
    styled(Style, Plain, Found),
    Term = Found.

styled(Style, Plain, Term) :-
    Style = style(Form, Constants, Strings, Options),
    (   Plain = json(Pairs)
    ->  maplist(styled_pair(Style), Pairs, Styled),
        ( Form == dict -> as_dict(Styled, Options, Term) ; Term = json(Styled) )
    ;   is_list(Plain)
    ->  maplist(styled(Style), Plain, Term)
    ;   Plain = @(Name)
    ->  memberchk(Name-Term, Constants)
    ;   string(Plain)
    ->  Sink =.. [Strings, Term], format(Sink, "~w", [Plain])
    ;   Term = Plain
    ).

styled_pair(Style, Name = Plain, Name = Value) :- styled(Style, Plain, Value).

as_dict(Pairs, Options, Dict) :-
    (   option(tag(Key), Options), selectchk(Key = Name, Pairs, Fields)
    ->  atom_string(Tag, Name)
    ;   option(default_tag(Tag), Options, _), Fields = Pairs
    ),
    dict_create(Dict, Tag, Fields).

json_write(Stream, Term) :- write_value(term, Stream, Term, []).
json_write(Stream, Term, Options) :- write_value(term, Stream, Term, Options).
json_write_dict(Stream, Term) :- write_value(dict, Stream, Term, []).
json_write_dict(Stream, Term, Options) :- write_value(dict, Stream, Term, Options).

write_value(Form, Stream, Term, Options) :- text_of(Form, Term, Options, Text), write(Stream, Text).

text_of(Form, Term, Options, Text) :-
    must_be(acyclic, Term),
    style(Form, Options, Style),
    plain(Style, Term, Plain),
    maplist(with_default(Options), [indent(Indent), width(Width), step(Step), tab(Tab)],
            [0, 72, 2, 8]),
    '$json_text'(Plain, [Indent, Width, Step, Tab], Text).

plain(Style, Term, Plain) :-
    Style = style(_, Constants, _, Options),
    (   var(Term)
    ->  instantiation_error(Term)
    ;   (   member(Name-Constant, Constants), Constant == Term
        ;   Term = @(Name), memberchk(Name-_, Constants)
        )
    ->  Plain = @(Name)
    ;   is_list(Term)
    ->  maplist(plain(Style), Term, Plain)
    ;   atomic(Term)
    ->  Plain = Term
    ;   object(Term, Options, Pairs)
    ->  maplist(plain_pair(Style), Pairs, Fields), Plain = json(Fields)
    ;   Term = #(Quoted)
    ->  ( atomic(Quoted) -> atom_string(Quoted, Plain) ; term_string(Quoted, Plain) )
    ;   option(serialize_unknown(true), Options)
    ->  term_string(Term, Plain)
    ;   type_error(json_term, Term)
    ).

object(json(Pairs), _, Pairs) :- is_list(Pairs).
object(Dict, Options, Pairs) :-
    is_dict(Dict),
    dict_pairs(Dict, Tag, Fields),
    (   nonvar(Tag), option(tag(Key), Options), Key \== ''
    ->  Pairs = [Key-Tag|Fields]
    ;   Pairs = Fields
    ).

plain_pair(Style, Pair, Name = Plain) :-
    (   compound(Pair),
        ( Pair = (Key = Value) ; Pair = Key-Value ; Pair =.. [Key, Value] ),
        atomic(Key)
    ->  atom_string(Key, Name), plain(Style, Value, Plain)
    ;   type_error(pair, Pair)
    ).

atom_json_term(Text, Term, Options) :- converted(term, Text, Term, Options).
atom_json_dict(Text, Term, Options) :- converted(dict, Text, Term, Options).

converted(Form, Text, Term, Options) :-
    (   nonvar(Text)
    ->  parsed(Form, Text, Term, Options)
    ;   option(as(Type), Options, atom),
        text_of(Form, Term, Options, Written),
        Sink =.. [Type, Text],
        format(Sink, "~w", [Written])
    ).

is_json_term(Term) :- is_json_term(Term, []).
is_json_term(Term, Options) :- catch(text_of(term, Term, Options, _), error(_, _), fail).
