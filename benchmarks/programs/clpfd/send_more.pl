% SEND + MORE = MONEY, posted and solved afresh each round.
rounds(2500).
run(Rounds, Digits) :-
    ( between(2, Rounds, _), puzzle(_), fail ; puzzle(Digits) ).

puzzle(Digits) :-
    Digits = [S, E, N, D, M, O, R, Y],
    Digits ins 0..9, all_different(Digits), S #\= 0, M #\= 0,
    1000*S + 100*E + 10*N + D + 1000*M + 100*O + 10*R + E #= 10000*M + 1000*O + 100*N + 10*E + Y,
    label(Digits).
