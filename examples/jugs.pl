% Measure 4 litres with jugs of 3 and 5, by breadth-first search.
%   ariane prolog -g main -t halt examples/jugs.pl

step(_-B, fill(small), 3-B).
step(A-_, fill(large), A-5).
step(_-B, empty(small), 0-B).
step(A-_, empty(large), A-0).
step(A-B, pour(small, large), C-D) :- Poured is min(A, 5 - B), C is A - Poured, D is B + Poured.
step(A-B, pour(large, small), C-D) :- Poured is min(B, 3 - A), C is A + Poured, D is B - Poured.

shortest(Start, Goal, Steps) :-
    search([Start-[]], [Start], Goal, Reversed),
    reverse(Reversed, Steps).

search([Goal-Path|_], _, Goal, Path) :- !.
search([State-Path|Waiting], Seen, Goal, Found) :-
    findall(Next-[Move-Next|Path], ( step(State, Move, Next), \+ ord_memberchk(Next, Seen) ), New),
    pairs_keys(New, States),
    foldl([S, Old, More]>>ord_add_element(Old, S, More), States, Seen, Known),
    append(Waiting, New, Queue),
    search(Queue, Known, Goal, Found).

main :-
    shortest(0-0, _-4, Steps),
    forall(member(Move-(Small-Large), Steps), format("~w~t~20|~d ~d~n", [Move, Small, Large])).
