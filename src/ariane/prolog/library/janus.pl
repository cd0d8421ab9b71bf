% Adds to py_call/2 and its kin the operators of Janus, and its names that programs may also use.
:- module(janus, [py_is_dict/1, values/3, keys/2, key/2, items/2, op(200, fy, @), op(50, fx, #)]).
:- reexport(library(builtin/python)).

% A Python dict is a Prolog dict, or {Key:Value, ...}, or that inside py/1.

py_is_dict(Term) :- nonvar(Term), entries(Term, _).

items(Dict, Items) :-
    must_be(nonvar, Dict),
    ( entries(Dict, Found) -> Items = Found ; type_error(py_dict, Dict) ).

keys(Dict, Keys) :- findall(Key, key(Dict, Key), Keys).

key(Dict, Key) :- items(Dict, Items), member(Key:_, Items).

values(Dict, Path, Value) :-
    (   is_list(Path)
    ->  foldl(value_at, Path, Dict, Value)
    ;   value_at(Path, Dict, Value)
    ).

value_at(Key, Dict, Value) :-
    items(Dict, Items),
    ( var(Key) -> member(Key:Value, Items) ; memberchk(Key:Found, Items), Value = Found ).

entries(Dict, Items) :- is_dict(Dict), !, dict_pairs(Dict, _, Pairs), maplist(entry, Pairs, Items).
entries(py(Inner), Items) :- !, nonvar(Inner), ( Inner == {} -> Items = [] ; entries(Inner, Items) ).
entries({Entries}, Items) :- listed(Entries, Items).

entry(Key-Value, Key:Value).

listed(Entries, Items) :-
    nonvar(Entries),
    (   Entries = (First, Rest)
    ->  Items = [First|More], listed(Rest, More)
    ;   Entries = _:_, Items = [Entries]
    ).
