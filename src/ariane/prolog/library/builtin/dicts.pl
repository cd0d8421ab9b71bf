% The built-ins on dicts. A dict is the compound term C'dict'(Tag, Value, Key, Value, Key, ...),
% whose keys are in standard order.
:- module('$dicts',
          [ is_dict/1, is_dict/2, get_dict/3, get_dict/5, put_dict/3, put_dict/4, del_dict/4,
            dict_pairs/3, dict_create/3, (:<)/2, (>:<)/2, select_dict/3,
            b_set_dict/3, nb_set_dict/3, nb_link_dict/3, ('.')/3
          ]).

is_dict(Term) :-
    compound(Term),
    compound_name_arity(Term, 'C''dict''', Arity),
    Arity mod 2 =:= 1.

is_dict(Term, Tag) :- is_dict(Term), arg(1, Term, Tag).

get_dict(Key, Dict, Value) :-
    (   nonvar(Key)
    ->  '$dict_place'(Key, Dict, Place)
    ;   is_dict(Dict)
    ->  functor(Dict, _, Arity),
        Size is Arity // 2,
        between(1, Size, N),
        Place is 2 * N,
        Next is Place + 1,
        arg(Next, Dict, Key)
    ;   wrong_type(dict, Dict)
    ),
    arg(Place, Dict, Value).

% The new dict has a key's value replaced, provided that the old value unifies with Value.
get_dict(Key, Dict, Value, NewValue, NewDict) :-
    get_dict(Key, Dict, Value),
    '$dict_put'(Key, Dict, NewValue, NewDict).

% Each put copies the dict, so many keys are merged instead.
put_dict(New, Data, Dict) :-
    contents(New, _, Added),
    (   Added = [_, _, _, _, _, _|_]
    ->  contents(Data, Tag, Old),
        append(Added, Old, Both),
        sort(1, @<, Both, Pairs),
        made_of(Pairs, Tag, Dict)
    ;   Added == []
    ->  contents(Data, Tag, Pairs),
        made_of(Pairs, Tag, Dict)
    ;   as_dict(Data, Old),
        put_each(Added, Old, Dict)
    ).

put_each([], Dict, Dict).
put_each([Key-Value|Pairs], Old, Dict) :- '$dict_put'(Key, Old, Value, New), put_each(Pairs, New, Dict).

put_dict(Key, Data, Value, Dict) :- as_dict(Data, Old), '$dict_put'(Key, Old, Value, Dict).

del_dict(Key, Data, Value, Dict) :-
    as_dict(Data, Old),
    '$dict_place'(Key, Old, Place),
    arg(Place, Old, Value),
    Old =.. [Name, Tag|Parts],
    without(Parts, Key, Rest),
    Made =.. [Name, Tag|Rest],
    Dict = Made.

without([Value, Other|Parts], Key, Rest) :-
    ( Other == Key -> Rest = Parts ; Rest = [Value, Other|More], without(Parts, Key, More) ).

dict_pairs(Dict, Tag, Pairs) :-
    (   nonvar(Dict)
    ->  contents(Dict, Tag, Pairs)
    ;   ( is_list(Pairs) -> check_pairs(Pairs) ; must_be(list, Pairs) ),
        in_order(Pairs, Sorted),
        made_of(Sorted, Tag, Dict)
    ).

dict_create(Dict, Tag, Data) :-
    (   is_dict(Data)
    ->  Dict = Data
    ;   contents(Data, _, Pairs),
        made_of(Pairs, Tag, Dict)
    ).

Wanted :< From :-
    contents(Wanted, Tag, Pairs),
    as_dict(From, Dict),
    arg(1, Dict, Tag),
    all_in(Pairs, Dict).

all_in([], _).
all_in([Key-Value|Pairs], Dict) :- get_dict(Key, Dict, Value), all_in(Pairs, Dict).

Left >:< Right :-
    contents(Left, Tag, Pairs),
    as_dict(Right, Dict),
    arg(1, Dict, Tag),
    maplist(agrees_with(Dict), Pairs).

agrees_with(Dict, Key-Value) :- ( get_dict(Key, Dict, Other) -> Value = Other ; true ).

select_dict(Wanted, From, Rest) :-
    as_dict(Wanted, Selected),
    Selected :< From,
    contents(From, _, Pairs),
    exclude(has_key(Selected), Pairs, Others),
    made_of(Others, _, Rest).

has_key(Dict, Key-_) :- '$dict_place'(Key, Dict, _).

b_set_dict(Key, Dict, Value) :- place(Key, Dict, Place), setarg(Place, Dict, Value).
nb_set_dict(Key, Dict, Value) :- place(Key, Dict, Place), nb_setarg(Place, Dict, Value).
nb_link_dict(Key, Dict, Value) :- place(Key, Dict, Place), nb_linkarg(Place, Dict, Value).

place(Key, Dict, Place) :-
    (   '$dict_place'(Key, Dict, Place)
    ->  true
    ;   throw(error(existence_error(key, Key, Dict), _))
    ).

% What Dict.Function is compiled to.
'.'(Data, Function, Value) :-
    (   is_dict(Data)
    ->  Dict = Data
    ;   is_list(Data)
    ->  dict_create(Dict, _, Data)
    ;   wrong_type(dict, Data)
    ),
    (   var(Function)
    ->  get_dict(Function, Dict, Value)
    ;   compound(Function)
    ->  applied(Function, Dict, Value)
    ;   place(Function, Dict, Place),
        arg(Place, Dict, Value)
    ).

applied(get(Path), Dict, Value) :- !, at_path(Path, Dict, Value).
applied(get(Path, Default), Dict, Value) :-
    !,
    ( at_path(Path, Dict, Found) *-> Value = Found ; Value = Default ).
applied(put(New), Dict, Value) :- !, put_dict(New, Dict, Value).
applied(put(Path, New), Dict, Value) :-
    !,
    path_keys(Path, Keys, []),
    put_along(Keys, Dict, New, Value).
applied(Function, Dict, Value) :-
    arg(1, Dict, Module),
    must_be(atom, Module),
    compound_name_arguments(Function, Name, Arguments),
    Goal =.. [Name|Arguments],
    call(Module:Goal, Dict, Value).

at_path(Path, Dict, Value) :-
    (   nonvar(Path), Path = Outer/Inner
    ->  at_path(Outer, Dict, Part),
        at_path(Inner, Part, Value)
    ;   get_dict(Path, Dict, Value)
    ).

path_keys(Path, Keys, Rest) :-
    (   nonvar(Path), Path = Outer/Inner
    ->  path_keys(Outer, Keys, Middle),
        path_keys(Inner, Middle, Rest)
    ;   Keys = [Path|Rest]
    ).

% Where the path meets no dict, a new one is made.
put_along([], _, Value, Value).
put_along([Key|Keys], Old, Value, Dict) :-
    ( is_dict(Old) -> Outer = Old ; made_of([], _, Outer) ),
    ignore(get_dict(Key, Outer, Inner)),
    put_along(Keys, Inner, Value, NewInner),
    '$dict_put'(Key, Outer, NewInner, Dict).

% Wherever a dict is only read, a list of Key-Value, Key=Value, Key:Value or Key(Value) will do.

as_dict(Data, Dict) :- ( is_dict(Data) -> Dict = Data ; dict_create(Dict, _, Data) ).

contents(Data, Tag, Pairs) :-
    (   is_dict(Data)
    ->  Data =.. [_, Tag|Parts],
        parts_pairs(Parts, Pairs)
    ;   is_list(Data)
    ->  entries_pairs(Data, Unsorted),
        in_order(Unsorted, Pairs)
    ;   '$skip_list'(_, Data, Tail),
        ( var(Tail) -> instantiation_error(Tail) ; type_error('dict-data', Data) )
    ).

in_order(Unsorted, Pairs) :-
    sort(1, @<, Unsorted, Sorted),
    (   same_length(Unsorted, Sorted)
    ->  Pairs = Sorted
    ;   keysort(Unsorted, All),
        nextto(Key-_, Key-_, All),
        throw(error(duplicate_key(Key), _))
    ).

made_of(Pairs, Tag, Dict) :-
    pairs_parts(Pairs, Parts),
    compound_name_arguments(Made, 'C''dict''', [Tag|Parts]),
    Dict = Made.

parts_pairs([], []).
parts_pairs([Value, Key|Parts], [Key-Value|Pairs]) :- parts_pairs(Parts, Pairs).

pairs_parts([], []).
pairs_parts([Key-Value|Pairs], [Value, Key|Parts]) :- pairs_parts(Pairs, Parts).

entries_pairs([], []).
entries_pairs([Entry|Entries], [Key-Value|Pairs]) :-
    (   nonvar(Entry),
        ( Entry = Key-Value ; Entry = (Key=Value) ; Entry = Key:Value ; Entry =.. [Key, Value] )
    ->  check_key(Key)
    ;   wrong_type('key-value', Entry)
    ),
    entries_pairs(Entries, Pairs).

check_pairs([]).
check_pairs([Pair|Pairs]) :-
    ( nonvar(Pair), Pair = Key-_ -> check_key(Key) ; wrong_type(pair, Pair) ),
    check_pairs(Pairs).

% Looking in an empty dict raises the error for what is no key.
check_key(Key) :- ( atom(Key) -> true ; \+ '$dict_place'(Key, 'C''dict'''(none), _) ).

wrong_type(Type, Term) :- ( var(Term) -> instantiation_error(Term) ; type_error(Type, Term) ).
