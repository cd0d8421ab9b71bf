% The quickest way for two cooks to get dinner ready:
%
%   ?- dinner(Plan, Minutes).

:- use_module(library(clpfd)).

% step(Name, Minutes, Cooks, StepsBefore)
step(chop, 15, 1, []).
step(dough, 20, 1, []).
step(sauce, 25, 1, [chop]).
step(salad, 10, 1, [chop]).
step(shape, 10, 2, [dough]).
step(bake, 20, 0, [shape, sauce]).
step(table, 5, 2, []).

dinner(Plan, Minutes) :-
    findall(task(_, Length, _, Cooks, Name), step(Name, Length, Cooks, _), Tasks),
    maplist(planned(Tasks, Minutes), Tasks, Plan),
    cumulative(Tasks, [limit(2)]),
    pairs_values(Plan, Starts),
    [Minutes|Starts] ins 0..120,
    once(labeling([min(Minutes)], [Minutes|Starts])).

planned(Tasks, Minutes, task(Start, _, End, _, Name), Name-Start) :-
    End #=< Minutes,
    step(Name, _, _, Before),
    maplist(ends_by(Tasks, Start), Before).

ends_by(Tasks, Time, Name) :-
    memberchk(task(_, _, End, _, Name), Tasks),
    End #=< Time.
