% The transitive closure of a ring by left recursion, and an edit distance by memoing.

:- table reaches/2, distance/3.

link(From, To) :- between(1, 500, From), To is From mod 500 + 1.

reaches(From, To) :- reaches(From, Via), step(Via, To).
reaches(From, To) :- link(From, To).

step(From, To) :- To is From mod 500 + 1.

distance(0, J, J) :- !.
distance(I, 0, I) :- !.
distance(I, J, Distance) :-
    I1 is I - 1, J1 is J - 1,
    distance(I1, J, Deleted), distance(I, J1, Inserted), distance(I1, J1, Kept),
    ( I * I mod 7 =:= J * J * J mod 5 -> Cost = 0 ; Cost = 1 ),
    Distance is min(min(Deleted, Inserted) + 1, Kept + Cost).

work(Pairs-Distance) :-
    abolish_all_tables,
    aggregate_all(count, reaches(_, _), Pairs),
    distance(200, 200, Distance).

rounds(2).

run(Rounds, Result) :-
    forall(between(2, Rounds, _), work(_)),
    work(Result).
