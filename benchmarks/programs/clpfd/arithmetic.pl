% Constraints used as plain arithmetic: the longest Collatz sequence from a start below 30,000.
rounds(30000).
run(Rounds, Longest) :- longest(Rounds, 0, Longest).

longest(Start, Best, Longest) :-
    (   Start #= 0
    ->  Longest = Best
    ;   steps(Start, 0, Steps), Better #= max(Best, Steps), Next #= Start - 1,
        longest(Next, Better, Longest)
    ).

steps(N, Before, Steps) :-
    (   N #= 1
    ->  Steps = Before
    ;   ( N mod 2 #= 0 -> Next #= N // 2 ; Next #= 3*N + 1 ),
        After #= Before + 1,
        steps(Next, After, Steps)
    ).
