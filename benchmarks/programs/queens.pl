% Every placing of ten queens, by choosing rows and testing diagonals.

take([X|Xs], X, Xs).
take([X|Xs], Y, [X|Ys]) :- take(Xs, Y, Ys).

place([], Placed, Placed).
place([Row|Rows], Placed, Queens) :-
    take([Row|Rows], Queen, Left),
    safe(Placed, Queen, 1),
    place(Left, [Queen|Placed], Queens).

safe([], _, _).
safe([Other|Others], Queen, Distance) :-
    Queen =\= Other + Distance,
    Queen =\= Other - Distance,
    Further is Distance + 1,
    safe(Others, Queen, Further).

queens(Queens) :- place([1, 2, 3, 4, 5, 6, 7, 8, 9, 10], [], Queens).

rounds(20).

run(Rounds, First) :-
    ( between(1, Rounds, _), queens(_), fail ; true ),
    queens([First|_]).
