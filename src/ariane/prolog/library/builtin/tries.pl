% Tries: maps from terms, up to the names of their variables, that backtracking does not undo.
:- module('$tries',
          [ is_trie/1, trie_delete/3, trie_destroy/1, trie_gen/2, trie_gen/3, trie_gen_compiled/2,
            trie_gen_compiled/3, trie_insert/2, trie_insert/3, trie_lookup/3, trie_new/1,
            trie_property/2, trie_update/3
          ]).
:- dynamic trie/1, entry/4.

trie_new(Trie) :-
    flag('$tries', Number, Number + 1),
    format(atom(Trie), "<trie>(~d)", [Number]),
    assertz(trie(Trie)).

is_trie(Trie) :- atom(Trie), trie(Trie).

trie_destroy(Trie) :- must_be_trie(Trie), retractall(trie(Trie)), retractall(entry(_, Trie, _, _)).

must_be_trie(Trie) :- ( is_trie(Trie) -> true ; must_be(nonvar, Trie), type_error(trie, Trie) ).

hash_of(Trie, Key, Hash) :-
    must_be_trie(Trie),
    copy_term_nat(Key, Copy),
    numbervars(Copy, 0, _),
    term_hash(Trie-Copy, Hash).

found(Hash, Trie, Key, Value, Clause) :-
    clause(entry(Hash, Trie, Stored, Value), true, Clause),
    Stored =@= Key,
    !.

trie_lookup(Trie, Key, Value) :-
    hash_of(Trie, Key, Hash),
    found(Hash, Trie, Key, Old, _),
    Value = Old.

trie_insert(Trie, Key) :- trie_insert(Trie, Key, []).
trie_insert(Trie, Key, Value) :-
    hash_of(Trie, Key, Hash),
    (   found(Hash, Trie, Key, Old, _)
    ->  Old \=@= Value, permission_error(modify, trie_key, Key)
    ;   assertz(entry(Hash, Trie, Key, Value))
    ).

trie_update(Trie, Key, Value) :-
    hash_of(Trie, Key, Hash),
    ( found(Hash, Trie, Key, _, Clause) -> erase(Clause) ; true ),
    assertz(entry(Hash, Trie, Key, Value)).

trie_delete(Trie, Key, Value) :-
    hash_of(Trie, Key, Hash),
    found(Hash, Trie, Key, Old, Clause),
    Value = Old,
    erase(Clause).

trie_gen(Trie, Key) :- trie_gen(Trie, Key, _).
trie_gen(Trie, Key, Value) :- must_be_trie(Trie), entry(_, Trie, Key, Value).
trie_gen_compiled(Trie, Key) :- trie_gen(Trie, Key).
trie_gen_compiled(Trie, Key, Value) :- trie_gen(Trie, Key, Value).

trie_property(Trie, value_count(Count)) :- aggregate_all(count, trie_gen(Trie, _), Count).
