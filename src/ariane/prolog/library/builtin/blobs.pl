% The kinds of atom.
:- module('$blobs', [blob/2]).

blob(Term, Type) :-
    (   '$is_blob'(Term)
    ->  Type = py_object
    ;   Term == []
    ->  Type = reserved_symbol
    ;   atom(Term),
        Type = text
    ).
