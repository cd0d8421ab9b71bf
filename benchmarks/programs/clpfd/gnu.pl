% Gives GNU Prolog the names that the programs use. It has no stronger all_distinct/1.
:- op(700, xfx, ins).
:- op(450, xfx, ..).
:- op(750, xfy, #<==>).

Xs ins Low..High :- fd_domain(Xs, Low, High).
all_different(Xs) :- fd_all_different(Xs).
all_distinct(Xs) :- fd_all_different(Xs).
label(Xs) :- fd_labeling(Xs).
labeling([ff], Xs) :- fd_labeling(Xs, [variable_method(ff)]).
P #<==> Q :- P #<=> Q.
