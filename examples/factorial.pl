% One definition, used in every direction:
%
%   ?- factorial(25, F).        ?- factorial(N, 3628800).        ?- factorial(N, F).

:- use_module(library(clpfd)).

factorial(0, 1).
factorial(N, F) :-
    N #> 0,
    F #= N * Smaller,
    Before #= N - 1,
    factorial(Before, Smaller).
