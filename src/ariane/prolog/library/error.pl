% The standard errors, and type checks that raise them. error:has_type/2 takes more types.
:- module(error,
          [ current_type/3, domain_error/2, existence_error/2, existence_error/3,
            instantiation_error/1, is_of_type/2, must_be/2, permission_error/3,
            representation_error/1, resource_error/1, syntax_error/1, type_error/2,
            uninstantiation_error/1
          ]).
:- multifile has_type/2.

instantiation_error(_) :- throw(error(instantiation_error, _)).
uninstantiation_error(Term) :- throw(error(uninstantiation_error(Term), _)).
type_error(Type, Term) :- throw(error(type_error(Type, Term), _)).
domain_error(Domain, Term) :- throw(error(domain_error(Domain, Term), _)).
existence_error(Kind, Term) :- throw(error(existence_error(Kind, Term), _)).
existence_error(Kind, Term, Set) :- throw(error(existence_error(Kind, Term, Set), _)).
permission_error(Action, Kind, Term) :- throw(error(permission_error(Action, Kind, Term), _)).
representation_error(What) :- throw(error(representation_error(What), _)).
resource_error(What) :- throw(error(resource_error(What), _)).
syntax_error(What) :- throw(error(syntax_error(What), _)).

must_be(Type, Term) :-
    (   nonvar(Type), has_type(Type, Term)
    ->  true
    ;   known_type(Type),
        refuse(Type, Term)
    ).

is_of_type(Type, Term) :-
    (   nonvar(Type), has_type(Type, Term)
    ->  true
    ;   known_type(Type),
        fail
    ).

current_type(Type, Variable, Test) :- clause(has_type(Type, Variable), Test).

known_type(Type) :-
    (   var(Type)
    ->  instantiation_error(Type)
    ;   \+ \+ clause(has_type(Type, _), _)
    ->  true
    ;   existence_error(type, Type)
    ).

refuse(var, Term) :- !, uninstantiation_error(Term).
refuse(list_or_partial_list, Term) :- !, type_error(list, Term).
refuse(list(Type), Term) :- !, must_be(list, Term), maplist(must_be(Type), Term).
refuse(Type, Term) :-
    (   var(Term)
    ;   Type == ground
    ;   memberchk(Type, [list, proper_list, chars, codes]), has_type(list_or_partial_list, Term),
        \+ ground(Term)
    ),
    !,
    instantiation_error(Term).
refuse(Type, Term) :- type_error(Type, Term).

has_type(any, _).
has_type(acyclic, X) :- acyclic_term(X).
has_type(atom, X) :- atom(X).
has_type(atomic, X) :- atomic(X).
has_type(between(Low, High), X) :-
    (   integer(Low), \+ float(High)
    ->  integer(X), between(Low, High, X)
    ;   number(X), Low =< X, X =< High
    ).
has_type(bool, X) :- has_type(boolean, X).
has_type(boolean, X) :- ( X == true -> true ; X == false ).
has_type(callable, X) :- callable(X).
has_type(char, X) :- atom(X), atom_length(X, 1).
has_type(chars, X) :- has_type(list(char), X).
has_type(code, X) :- integer(X), between(0, 0x10ffff, X).
has_type(codes, X) :- has_type(list(code), X).
has_type(compound, X) :- compound(X).
has_type(constant, X) :- atomic(X).
has_type(cyclic, X) :- cyclic_term(X).
has_type(dict, X) :- is_dict(X).
has_type(encoding, X) :-
    has_type(oneof([ascii, iso_latin_1, octet, text, utf8, utf16be, utf16le]), X).
has_type(float, X) :- float(X).
has_type(ground, X) :- ground(X).
has_type(integer, X) :- integer(X).
has_type(list, X) :- is_list(X).
has_type(list(Type), X) :- is_list(X), \+ ( member(Item, X), \+ has_type(Type, Item) ).
has_type(list_or_partial_list, X) :- '$skip_list'(_, X, Tail), ( var(Tail) -> true ; Tail == [] ).
has_type(negative_integer, X) :- integer(X), X < 0.
has_type(nonneg, X) :- integer(X), X >= 0.
has_type(nonvar, X) :- nonvar(X).
has_type(number, X) :- number(X).
has_type(oneof(Choices), X) :- ground(X), \+ \+ memberchk(X, Choices).
has_type(pair, X) :- nonvar(X), X = _-_.
has_type(positive_integer, X) :- integer(X), X > 0.
has_type(proper_list, X) :- is_list(X).
has_type(rational, X) :- rational(X).
has_type(stream, X) :- is_stream(X).
has_type(string, X) :- string(X).
has_type(symbol, X) :- atom(X).
has_type(text, X) :- once(( atom(X) ; string(X) ; has_type(chars, X) ; has_type(codes, X) )).
has_type(type, X) :- nonvar(X), \+ \+ clause(has_type(X, _), _).
has_type(var, X) :- var(X).
