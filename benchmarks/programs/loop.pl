% A determinate loop, which must run in constant memory.
count(0, Sum, Sum) :- !.
count(N, Sum0, Sum) :- Step = step(N, Sum0), next(Step, Sum1), M is N - 1, count(M, Sum1, Sum).
next(step(N, Sum0), Sum) :- Sum is (Sum0 + N) mod 1000003.
rounds(10000000).
run(Rounds, Sum) :- count(Rounds, 0, Sum).
