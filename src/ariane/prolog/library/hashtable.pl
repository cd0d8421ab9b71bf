% Maps that are changed in place, and restored on backtracking.
% A table is ht(Count, Buckets), and each bucket a list of Key-Value.
:- module(hashtable,
          [ ht_del/3, ht_gen/3, ht_get/3, ht_is_hashtable/1, ht_keys/2, ht_new/1, ht_pairs/2,
            ht_put/3, ht_put/5, ht_put_new/3, ht_size/2, ht_update/4
          ]).

ht_new(ht(0, Buckets)) :- empty_buckets(4, Buckets).

empty_buckets(Count, Buckets) :-
    length(Lists, Count),
    maplist(=([]), Lists),
    Buckets =.. [buckets|Lists].

ht_is_hashtable(Term) :- nonvar(Term), Term = ht(Count, Buckets), integer(Count), compound(Buckets).
ht_size(ht(Count, _), Count).

bucket(Buckets, Key, Index, Bucket) :-
    term_hash(Key, Hash),
    functor(Buckets, _, Size),
    ( var(Hash) -> Index = 1 ; Index is Hash mod Size + 1 ),
    arg(Index, Buckets, Bucket).

value([Stored-Found|Pairs], Key, Value) :-
    ( Stored == Key -> Value = Found ; value(Pairs, Key, Value) ).

without([Pair|Pairs], Key, Value, Others) :-
    Pair = Stored-Found,
    (   Stored == Key
    ->  Value = Found, Others = Pairs
    ;   Others = [Pair|Rest], without(Pairs, Key, Value, Rest)
    ).

ht_get(ht(_, Buckets), Key, Value) :- bucket(Buckets, Key, _, Bucket), value(Bucket, Key, Value).

ht_put(Table, Key, Value) :- ht_put(Table, Key, Value, _, _).
ht_put_new(Table, Key, Value) :- \+ ht_get(Table, Key, _), ht_put(Table, Key, Value).
ht_update(Table, Key, Old, New) :- ht_get(Table, Key, Old), ht_put(Table, Key, New).

% Old is the value that Key had, or IfNew if it had none.
ht_put(Table, Key, Value, IfNew, Old) :-
    ( var(Key) -> instantiation_error(Key) ; true ),
    Table = ht(Count, Buckets),
    bucket(Buckets, Key, Index, Bucket),
    (   without(Bucket, Key, Found, Others)
    ->  Old = Found,
        setarg(Index, Buckets, [Key-Value|Others])
    ;   Old = IfNew,
        setarg(Index, Buckets, [Key-Value|Bucket]),
        More is Count + 1,
        setarg(1, Table, More),
        ( functor(Buckets, _, More) -> grow(Table) ; true )
    ).

grow(Table) :-
    Table = ht(Count, _),
    entries(Table, Pairs),
    Size is 4 * Count,
    empty_buckets(Size, Buckets),
    maplist(place(Buckets), Pairs),
    setarg(2, Table, Buckets).

place(Buckets, Pair) :-
    Pair = Key-_,
    bucket(Buckets, Key, Index, Bucket),
    setarg(Index, Buckets, [Pair|Bucket]).

ht_del(Table, Key, Value) :-
    Table = ht(Count, Buckets),
    bucket(Buckets, Key, Index, Bucket),
    without(Bucket, Key, Value, Others),
    setarg(Index, Buckets, Others),
    Fewer is Count - 1,
    setarg(1, Table, Fewer).

entries(ht(_, Buckets), Pairs) :- Buckets =.. [_|Lists], append(Lists, Pairs).

ht_gen(Table, Key, Value) :- entries(Table, Pairs), member(Key-Value, Pairs).
ht_keys(Table, Keys) :- ht_pairs(Table, Pairs), pairs_keys(Pairs, Keys).

ht_pairs(Table, Pairs) :-
    (   nonvar(Table)
    ->  entries(Table, Found), keysort(Found, Pairs)
    ;   must_be(list(pair), Pairs),
        ht_new(Table),
        pairs_keys_values(Pairs, Keys, Values),
        maplist(ht_put_new(Table), Keys, Values)
    ).
