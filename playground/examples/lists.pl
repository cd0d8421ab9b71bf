join([], Back, Back).
join([X|Front], Back, [X|Whole]) :- join(Front, Back, Whole).

pick(X, [X|Rest], Rest).
pick(X, [Y|Ys], [Y|Rest]) :- pick(X, Ys, Rest).

shuffle([], []).
shuffle(List, [X|Xs]) :- pick(X, List, Rest), shuffle(Rest, Xs).
