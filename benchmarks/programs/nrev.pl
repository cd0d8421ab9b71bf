% Naive reverse of a list of 30 elements: 496 inferences a round.

join([], Ys, Ys).
join([X|Xs], Ys, [X|Zs]) :- join(Xs, Ys, Zs).

naive([], []).
naive([X|Xs], Reversed) :- naive(Xs, Rest), join(Rest, [X], Reversed).

upto(N, N, [N]) :- !.
upto(I, N, [I|Is]) :- J is I + 1, upto(J, N, Is).

rounds(120000).

run(Rounds, First) :-
    upto(1, 30, List),
    ( between(1, Rounds, _), naive(List, _), fail ; true ),
    naive(List, [First|_]).
