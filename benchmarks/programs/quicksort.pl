% Quicksort of a thousand pseudo-random numbers.

quick([], Sorted, Sorted).
quick([Pivot|Xs], Sorted, Tail) :-
    split(Xs, Pivot, Small, Large),
    quick(Large, Rest, Tail),
    quick(Small, Sorted, [Pivot|Rest]).

split([], _, [], []).
split([X|Xs], Pivot, [X|Small], Large) :- X =< Pivot, !, split(Xs, Pivot, Small, Large).
split([X|Xs], Pivot, Small, [X|Large]) :- split(Xs, Pivot, Small, Large).

numbers(0, _, []) :- !.
numbers(N, Seed, [Seed|More]) :-
    Next is (Seed * 75 + 74) mod 65537,
    M is N - 1,
    numbers(M, Next, More).

rounds(1000).

run(Rounds, Least) :-
    numbers(1000, 4711, List),
    ( between(1, Rounds, _), quick(List, _, []), fail ; true ),
    quick(List, [Least|_], []).
