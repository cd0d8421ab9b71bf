% Takeuchi's function, without cuts: arithmetic and deep, branching recursion.

tak(X, Y, Z, A) :- X =< Y, Z = A.
tak(X, Y, Z, A) :-
    X > Y,
    X1 is X - 1, tak(X1, Y, Z, A1),
    Y1 is Y - 1, tak(Y1, Z, X, A2),
    Z1 is Z - 1, tak(Z1, X, Y, A3),
    tak(A1, A2, A3, A).

rounds(160).

run(Rounds, Value) :-
    ( between(1, Rounds, _), tak(18, 12, 6, _), fail ; true ),
    tak(18, 12, 6, Value).
