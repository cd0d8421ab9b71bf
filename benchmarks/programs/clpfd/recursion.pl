% Fibonacci numbers as a relation: each sum is posted before its terms are known.
rounds(1).
run(Rounds, F) :- ( between(2, Rounds, _), fibonacci(23, _), fail ; fibonacci(23, F) ).

fibonacci(0, 0).
fibonacci(1, 1).
fibonacci(N, F) :-
    N #> 1, A #= N - 1, B #= N - 2, F #= FA + FB,
    fibonacci(A, FA), fibonacci(B, FB).
