% N queens, one to a column. To watch the domains shrink:
%
%   ariane prolog examples/queens.pl -g "queens(5, Rows)" -t halt --tree queens.html

:- use_module(library(clpfd)).

queens(N, Rows) :-
    length(Rows, N),
    Rows ins 1..N,
    all_different(Rows),
    off_diagonals(Rows),
    labeling([ff], Rows).

off_diagonals([]).
off_diagonals([Row|Rows]) :-
    foldl(off_diagonal(Row), Rows, 1, _),
    off_diagonals(Rows).

off_diagonal(Row, Other, Gap, Next) :-
    abs(Row - Other) #\= Gap,
    Next is Gap + 1.
