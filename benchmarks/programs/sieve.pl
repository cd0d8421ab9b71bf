% The sieve of Eratosthenes in the database: assert and retract.

:- dynamic(candidate/1).
:- dynamic(prime/1).

sieve(Limit) :-
    retractall(prime(_)),
    ( between(2, Limit, N), assertz(candidate(N)), fail ; true ),
    sift(Limit).

sift(Limit) :-
    retract(candidate(P)),
    !,
    assertz(prime(P)),
    Most is Limit // P,
    ( between(P, Most, K), N is K * P, retract(candidate(N)), fail ; true ),
    sift(Limit).
sift(_).

rounds(80).

run(Rounds, Count) :-
    ( between(1, Rounds, _), sieve(10000), fail ; true ),
    findall(P, prime(P), Primes),
    length(Primes, Count).
