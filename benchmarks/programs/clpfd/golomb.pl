% The shortest Golomb ruler with seven marks: each length is tried until one has a ruler.
rounds(2).
run(Rounds, Marks) :-
    ( between(2, Rounds, _), shortest(7, _), fail ; shortest(7, Marks) ).

shortest(Count, Marks) :- between(Count, 100, Length), ruler(Count, Length, Marks), !.

ruler(Count, Length, Marks) :-
    length(Marks, Count), Marks ins 0..Length, Marks = [0|_], last(Marks, Length),
    rising(Marks),
    distances(Marks, Length, Distances), all_different(Distances),
    label(Marks).

rising([_]).
rising([A, B|Marks]) :- A #< B, rising([B|Marks]).

distances([], _, []).
distances([Mark|Marks], Length, Distances) :-
    from(Marks, Mark, Length, Distances, Rest),
    distances(Marks, Length, Rest).

from([], _, _, Rest, Rest).
from([Later|Marks], Mark, Length, [Distance|Distances], Rest) :-
    [Distance] ins 1..Length, Distance #= Later - Mark,
    from(Marks, Mark, Length, Distances, Rest).
