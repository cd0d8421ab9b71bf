% The recorded database, kept as clauses. Of a compound key, only the name and arity count.
:- module('$records',
          [ current_key/1, instance/2, recorda/2, recorda/3, recorded/2, recorded/3, recordz/2,
            recordz/3
          ]).
:- dynamic record/2.

recorda(Key, Term) :- recorda(Key, Term, _).
recorda(Key, Term, Reference) :- key(Key, Plain), asserta(record(Plain, Term), Reference).

recordz(Key, Term) :- recordz(Key, Term, _).
recordz(Key, Term, Reference) :- key(Key, Plain), assertz(record(Plain, Term), Reference).

recorded(Key, Term) :- recorded(Key, Term, _).
recorded(Key, Term, Reference) :-
    ( var(Key) -> Plain = Key ; key(Key, Plain) ),
    clause(record(Plain, Term), true, Reference).

key(Key, Plain) :- functor(Key, Name, Arity), functor(Plain, Name, Arity).

current_key(Key) :- distinct(Key, record(Key, _)).

instance(Reference, Term) :-
    (   recorded(_, Record, Reference)
    ->  Term = Record
    ;   clause(Head, Body, Reference),
        Term = (Head :- Body)
    ).
