% The magic squares of side 4 with 1 in a corner, up to reflection.
rounds(2).
run(Rounds, Count) :-
    findall(Cells, ( between(1, Rounds, _), square(Cells) ), All),
    length(All, Count).

square(Cells) :-
    Cells = [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P],
    Cells ins 1..16, all_different(Cells),
    A + B + C + D #= 34, E + F + G + H #= 34, I + J + K + L #= 34, M + N + O + P #= 34,
    A + E + I + M #= 34, B + F + J + N #= 34, C + G + K + O #= 34, D + H + L + P #= 34,
    A + F + K + P #= 34, D + G + J + M #= 34,
    A #= 1, D #< M,
    labeling([ff], Cells).
