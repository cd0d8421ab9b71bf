colour(red).
colour(green).
colour(blue).

pair(X, Y) :- colour(X), colour(Y), X \== Y.

first_pair(X, Y) :- colour(X), !, colour(Y), X \== Y.
