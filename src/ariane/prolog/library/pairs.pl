% Lists of Key-Value pairs.
:- module(pairs,
          [ group_pairs_by_key/2, map_list_to_pairs/3, pairs_keys/2, pairs_keys_values/3,
            pairs_values/2, transpose_pairs/2
          ]).
:- meta_predicate map_list_to_pairs(2, +, -).

pairs_keys_values(Pairs, Keys, Values) :-
    (   nonvar(Pairs)
    ->  unzip(Pairs, Keys, Values)
    ;   nonvar(Keys)
    ->  maplist(pair, Keys, Values, Pairs)
    ;   maplist(flipped_pair, Values, Keys, Pairs)
    ).

unzip([], [], []).
unzip([Key-Value|Pairs], [Key|Keys], [Value|Values]) :- unzip(Pairs, Keys, Values).

pair(Key, Value, Key-Value).
flipped_pair(Value, Key, Key-Value).

pairs_keys(Pairs, Keys) :- pairs_keys_values(Pairs, Keys, _).
pairs_values(Pairs, Values) :- pairs_keys_values(Pairs, _, Values).

% Only neighbours are grouped, so the pairs should be sorted.
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    values_of(Pairs, Key, Values, Rest),
    group_pairs_by_key(Rest, Groups).

values_of([Same-Value|Pairs], Key, Values, Rest) :-
    Same == Key,
    !,
    Values = [Value|More],
    values_of(Pairs, Key, More, Rest).
values_of(Rest, _, [], Rest).

transpose_pairs(Pairs, Transposed) :-
    unzip(Pairs, Keys, Values),
    maplist(pair, Values, Keys, Flipped),
    keysort(Flipped, Transposed).

map_list_to_pairs(KeyOf, Values, Pairs) :-
    maplist(KeyOf, Values, Keys),
    maplist(pair, Keys, Values, Pairs).
