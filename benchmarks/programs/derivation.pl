% Symbolic derivatives: indexing on structures, cuts, and building terms.

d(U + V, X, DU + DV) :- !, d(U, X, DU), d(V, X, DV).
d(U - V, X, DU - DV) :- !, d(U, X, DU), d(V, X, DV).
d(U * V, X, DU * V + U * DV) :- !, d(U, X, DU), d(V, X, DV).
d(U / V, X, (DU * V - U * DV) / V ^ 2) :- !, d(U, X, DU), d(V, X, DV).
d(U ^ N, X, DU * N * U ^ M) :- !, integer(N), M is N - 1, d(U, X, DU).
d(-U, X, -DU) :- !, d(U, X, DU).
d(exp(U), X, exp(U) * DU) :- !, d(U, X, DU).
d(log(U), X, DU / U) :- !, d(U, X, DU).
d(X, X, 1) :- !.
d(_, _, 0).

derivatives(D) :-
    d(x * x * x * x * x * x * x * x * x * x, x, _),
    d(x / x / x / x / x / x / x / x / x / x, x, _),
    d(log(log(log(log(exp(exp(exp(log(log(-x))))))))), x, _),
    d((x + 1) * ((x ^ 2 + 2) * (x ^ 3 - 3)), x, D).

rounds(400000).

run(Rounds, Arity) :-
    ( between(1, Rounds, _), derivatives(_), fail ; true ),
    derivatives(D),
    functor(D, _, Arity).
