% Each clause earns a warning or an error, and loading goes on.
one(X, Y) :- two(_Z, _Z), two(_a, _a).
two(X, X) :- ( one(X, Y) ; one(Y, X) ).
three(X) :- \+ one(X, Y), \+ one(Y, X).
four(X) :- ( X = 1 -> Y = 2 ; true ), one(Y, Y).
:- fail.
atom(x).
five :- 1.
"text".
six --> 1.
seven, eight.
one(1, 2).
one(1, 3).
:- dynamic kept/1.
kept(1).
apart(1).
kept(2).
:- discontiguous apart/1.
apart(2).
broken(a b).
  broken(a, b c).
broken([a,]).
broken(a)).
:- use_module(library(nolib)).
:- initialization(fail).
:- endif.
main :- forall(( member(G, [one(_, 3), kept(_), apart(_)]), clause(G, true) ), ( print(G), nl )).
