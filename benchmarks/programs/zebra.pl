% Who owns the zebra? Unification of structures, and backtracking.

in(X, [X|_]).
in(X, [_|Xs]) :- in(X, Xs).

left_of(A, B, [A, B|_]).
left_of(A, B, [_|Xs]) :- left_of(A, B, Xs).

beside(A, B, Row) :- left_of(A, B, Row).
beside(A, B, Row) :- left_of(B, A, Row).

% house(Colour, Nation, Pet, Drink, Brand)
owner(Owner) :-
    Row = [_, _, _, _, _],
    in(house(red, english, _, _, _), Row),
    in(house(_, spanish, dog, _, _), Row),
    in(house(green, _, _, coffee, _), Row),
    in(house(_, ukrainian, _, tea, _), Row),
    left_of(house(ivory, _, _, _, _), house(green, _, _, _, _), Row),
    in(house(_, _, snails, _, old_gold), Row),
    in(house(yellow, _, _, _, kools), Row),
    Row = [_, _, house(_, _, _, milk, _), _, _],
    Row = [house(_, norwegian, _, _, _)|_],
    beside(house(_, _, _, _, chesterfield), house(_, _, fox, _, _), Row),
    beside(house(_, _, _, _, kools), house(_, _, horse, _, _), Row),
    in(house(_, _, _, juice, lucky_strike), Row),
    in(house(_, japanese, _, _, parliament), Row),
    beside(house(_, norwegian, _, _, _), house(blue, _, _, _, _), Row),
    in(house(_, Owner, zebra, _, _), Row).

rounds(600).

run(Rounds, Owner) :-
    ( between(1, Rounds, _), owner(_), fail ; true ),
    owner(Owner).
