% One Sudoku grid, posted afresh each round and searched to the end, with all_distinct/1.
rounds(80).
run(Rounds, Count) :-
    findall(Cells, ( between(1, Rounds, _), grid(Text), sudoku(Text, Cells) ), All),
    length(All, Count).

grid('000400903060003000900710408005600001100900607090000050070000004000000000850006100').

sudoku(Text, Cells) :-
    atom_codes(Text, Codes), maplist(cell, Codes, Cells), Cells ins 1..9,
    bands(Cells, Rows), columns(Rows),
    labeling([ff], Cells).

cell(Code, Cell) :- ( Code =:= 0'0 -> true ; Cell is Code - 0'0 ).

bands([], []).
bands([Cell|Cells], [A, B, C|Rows]) :-
    row([Cell|Cells], A, AfterA), row(AfterA, B, AfterB), row(AfterB, C, Rest),
    boxes(A, B, C),
    bands(Rest, Rows).

row(Cells, Row, Rest) :- length(Row, 9), append(Row, Rest, Cells), all_distinct(Row).

boxes([], [], []).
boxes([A, B, C|Top], [D, E, F|Middle], [G, H, I|Bottom]) :-
    all_distinct([A, B, C, D, E, F, G, H, I]),
    boxes(Top, Middle, Bottom).

columns([[]|_]).
columns([[Cell|Cells]|Rows]) :-
    maplist(first_cell, Rows, Column, Rests),
    all_distinct([Cell|Column]),
    columns([Cells|Rests]).

first_cell([Cell|Cells], Cell, Cells).
