% Built-in predicates on text that programs seldom need.
:- module('$text',
          [ atom_prefix/2, atomic_concat/3, atomics_to_string/2, atomics_to_string/3,
            get_string_code/3, string_bytes/3, text_concat/3
          ]).

atom_prefix(Atom, Prefix) :- sub_atom(Atom, 0, _, _, Prefix).

atomic_concat(Front, Back, Atom) :- atomic_list_concat([Front, Back], Atom).

atomics_to_string(Parts, String) :- atomics_to_string(Parts, '', String).
atomics_to_string(Parts, Separator, String) :-
    atomic_list_concat(Parts, Separator, Atom),
    atom_string(Atom, String).

text_concat(Front, Back, Whole) :-
    (   ( string(Front) ; string(Back) ; string(Whole) )
    ->  string_concat(Front, Back, Whole)
    ;   ( is_list(Front) ; is_list(Back) ; is_list(Whole) )
    ->  append(Front, Back, Whole)
    ;   atom_concat(Front, Back, Whole)
    ).

get_string_code(Index, String, Code) :-
    (   string_code(Index, String, Found)
    ->  Code = Found
    ;   string_length(String, Length),
        domain_error(between(1, Length), Index)
    ).

string_bytes(Text, Bytes, Encoding) :-
    must_be(oneof([utf8, text, octet, iso_latin_1, ascii]), Encoding),
    (   nonvar(Text)
    ->  string_codes(Text, Codes), encoded(Encoding, Codes, Bytes)
    ;   must_be(list, Bytes), encoded(Encoding, Codes, Bytes), string_codes(Text, Codes)
    ).

encoded(Encoding, Codes, Bytes) :-
    (   memberchk(Encoding, [utf8, text])
    ->  once(phrase(utf8_codes(Codes), Bytes))
    ;   Codes = Bytes,
        ( member(Code, Codes), Code > 255 -> representation_error(encoding) ; true )
    ).
