% All placements of ten queens, modelled as in a first course: pairs of disequalities.
rounds(1).
run(Rounds, Count) :-
    findall(Rows, ( between(1, Rounds, _), queens(10, Rows) ), All),
    length(All, Count).

queens(Size, Rows) :-
    length(Rows, Size), Rows ins 1..Size, all_distinct(Rows), peaceful(Rows), label(Rows).

peaceful([]).
peaceful([Row|Rows]) :- spares(Rows, Row, 1), peaceful(Rows).

spares([], _, _).
spares([Other|Others], Row, Gap) :-
    Row #\= Other, Row #\= Other + Gap, Row #\= Other - Gap,
    Next #= Gap + 1,
    spares(Others, Row, Next).
