% Lists of dicts, as the rows of a table.
:- module(dicts,
          [ dict_size/2, dict_keys/2, dicts_same_tag/2, dicts_same_keys/2, dicts_to_same_keys/3,
            dict_fill/4, dict_no_fill/3, dicts_join/3, dicts_join/4, dicts_slice/3,
            dicts_to_compounds/4
          ]).
:- meta_predicate dicts_to_same_keys(?, 3, ?), dicts_to_compounds(?, ?, 3, ?).

dict_size(Dict, Size) :- dict_keys(Dict, Keys), length(Keys, Size).

dict_keys(Dict, Keys) :-
    must_be(nonvar, Dict),
    dict_pairs(Dict, _, Pairs),
    pairs_keys(Pairs, Keys).

dicts_same_tag(Dicts, Tag) :- maplist(has_tag(Tag), Dicts).

has_tag(Tag, Dict) :- is_dict(Dict, Tag).

dicts_same_keys(Dicts, Keys) :- maplist(has_keys(Keys), Dicts).

has_keys(Keys, Dict) :- dict_keys(Dict, Keys).

dicts_to_same_keys(Dicts, OnEmpty, Filled) :-
    maplist(dict_keys, Dicts, KeySets),
    ord_union(KeySets, Keys),
    maplist(filled(Keys, OnEmpty), Dicts, Filled).

filled(Keys, OnEmpty, Dict, Filled) :-
    maplist(value_or(OnEmpty, Dict), Keys, Values),
    is_dict(Dict, Tag),
    pairs_keys_values(Pairs, Keys, Values),
    dict_pairs(Filled, Tag, Pairs).

value_or(OnEmpty, Dict, Key, Value) :-
    ( get_dict(Key, Dict, Found) -> Value = Found ; call(OnEmpty, Key, Dict, Value) ).

dict_fill(Filler, _, _, Value) :- copy_term(Filler, Value).

dict_no_fill(Key, Dict, Value) :- '.'(Dict, Key, Value).

dicts_join(Key, Dicts, Joined) :-
    sort(Key, @=<, Dicts, Sorted),
    join_neighbours(Sorted, Key, Joined).

join_neighbours([], _, []).
join_neighbours([Dict|Dicts], Key, Joined) :-
    (   Dicts = [Next|Rest], key_order(Key, Dict, Next, =)
    ->  joined(Dict, Next, Both),
        join_neighbours([Both|Rest], Key, Joined)
    ;   Joined = [Dict|More],
        join_neighbours(Dicts, Key, More)
    ).

dicts_join(Key, Left, Right, Joined) :-
    sort(Key, @=<, Left, SortedLeft),
    sort(Key, @=<, Right, SortedRight),
    merge_on(SortedLeft, SortedRight, Key, Joined).

merge_on([], Right, _, Joined) :- !, Joined = Right.
merge_on(Left, [], _, Joined) :- !, Joined = Left.
merge_on([L|Ls], [R|Rs], Key, [First|Joined]) :-
    key_order(Key, L, R, Order),
    (   Order == (<)
    ->  First = L, merge_on(Ls, [R|Rs], Key, Joined)
    ;   Order == (>)
    ->  First = R, merge_on([L|Ls], Rs, Key, Joined)
    ;   joined(L, R, First), merge_on(Ls, Rs, Key, Joined)
    ).

key_order(Key, Left, Right, Order) :-
    get_dict(Key, Left, A),
    get_dict(Key, Right, B),
    compare(Order, A, B).

joined(Left, Right, Both) :- Left >:< Right, put_dict(Right, Left, Both).

dicts_slice(Keys, Dicts, Sliced) :- maplist(sliced(Keys), Dicts, Sliced).

sliced(Keys, Dict, Sliced) :-
    dict_pairs(Dict, Tag, Pairs),
    include(has_key_in(Keys), Pairs, Kept),
    dict_pairs(Sliced, Tag, Kept).

has_key_in(Keys, Key-_) :- memberchk(Key, Keys).

dicts_to_compounds(Dicts, Keys, OnEmpty, Compounds) :- maplist(row(Keys, OnEmpty), Dicts, Compounds).

row(Keys, OnEmpty, Dict, Row) :-
    (   is_dict(Dict, Tag)
    ->  ( var(Tag) -> Name = row ; Name = Tag ),
        maplist(value_or(OnEmpty, Dict), Keys, Values),
        compound_name_arguments(Row, Name, Values)
    ;   compound_name_arguments(Row, Tag, Values),
        pairs_keys_values(Pairs, Keys, Values),
        dict_pairs(Dict, Tag, Pairs)
    ).
