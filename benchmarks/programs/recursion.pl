% Recursion a million deep, none of it in last position.

down(0, []) :- !.
down(N, [N|Ns]) :- M is N - 1, down(M, Ns).

size([], 0).
size([_|Xs], Size) :- size(Xs, Smaller), Size is Smaller + 1.

total([], 0).
total([X|Xs], Total) :- total(Xs, Rest), Total is Rest + X.

mean(Mean) :- down(1000000, List), size(List, Size), total(List, Total), Mean is Total // Size.

rounds(2).

run(Rounds, Mean) :-
    ( between(2, Rounds, _), mean(_), fail ; true ),
    mean(Mean).
