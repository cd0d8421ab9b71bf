% SEND + MORE = MONEY, with constraints over finite domains.
%   ariane prolog -g main -t halt examples/send_more.pl
:- use_module(library(clpfd)).

money([S, E, N, D] + [M, O, R, E] = [M, O, N, E, Y]) :-
    Letters = [S, E, N, D, M, O, R, Y],
    Letters ins 0..9,
    all_different(Letters),
    S #> 0,
    M #> 0,
    maplist(value, [[S, E, N, D], [M, O, R, E], [M, O, N, E, Y]], [Send, More, Money]),
    Send + More #= Money,
    label(Letters).

value(Digits, Value) :- foldl(shifted, Digits, 0, Value).

shifted(Digit, Left, 10 * Left + Digit).

main :- forall(money(Sum), writeln(Sum)).
