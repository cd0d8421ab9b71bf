% operation(Name, Rounds, I, Setup, Goal): Goal is timed for I from 1 to Rounds, after Setup.

operation(assertz, 300000, I, true, assertz(fact(I, x))).
operation('assertz of a rule', 100000, I, true, assertz((rule(I, X) :- fact(X, Y), Y > I))).
operation('a counter by retract', 300000, _, assertz(fact(count, 0)),
          ( retract(fact(count, N)), M is N + 1, assertz(fact(count, M)) )).
operation(retractall, 300000, I, true, ( assertz(fact(I, f(I))), retractall(fact(I, _)) )).
operation('a visited set', 100000, I, true,
          ( X is I mod 300, Y is I // 300, \+ fact(at(X, Y), x), assertz(fact(at(X, Y), x)) )).
operation('a dynamic rule', 500000, I, assertz((rule(X, Y) :- Y is X + 1)), rule(I, _)).
operation(clause, 300000, I, assertz((rule(X, Y) :- fact(X, Z), fact(Z, Y))), clause(rule(I, _), _)).
operation(recorda, 100000, I, true, ( recorda(key, f(I), R), recorded(key, _), erase(R) )).
operation(flag, 200000, _, true, flag(count, N, N + 1)).
operation(findall, 20000, _, numlist(1, 100, L), findall(X-a, member(X, L), _)).
operation('findall of few', 300000, I, true, findall(X, member(X, [I, b]), _)).
operation(bagof, 5000, _, pairs(100, L), forall(bagof(V, member(_-V, L), _), true)).
operation(setof, 5000, _, pairs(100, L), setof(V, K^member(K-V, L), _)).
operation(aggregate_all, 10000, _, numlist(1, 100, L),
          ( aggregate_all(count, member(_, L), _), aggregate_all(max(X), member(X, L), _) )).
operation(forall, 30000, _, numlist(1, 100, L), forall(member(X, L), X > 0)).
operation(sort, 2000, _, numbers(1000, L), sort(L, _)).
operation(msort, 1000, _, pairs(1000, L), msort(L, _)).
operation(keysort, 2000, _, pairs(1000, L), keysort(L, _)).
operation(predsort, 200, _, numbers(1000, L), predsort(compare, L, _)).
operation(list_to_set, 500, _, numbers(1000, L), list_to_set(L, _)).
operation(copy_term, 500000, _, T = f(X, g(Y, [a, b, X]), Y), copy_term(T, _)).
operation('copy_term of a ground term', 5000, _, pairs(1000, L), copy_term(_-L, _)).
operation('=..', 1000000, I, true, ( T =.. [f, I, b], T =.. _ )).
operation('functor and arg', 1000000, I, true, ( functor(T, f, 5), arg(3, T, I), functor(T, _, _) )).
operation('arg, enumerating', 30000, _, functor(T, f, 50), forall(arg(_, T, _), true)).
operation(setarg, 1000000, I, T = f(0), ( setarg(1, T, I), nb_setarg(1, T, I) )).
operation(term_variables, 50000, _, length(L, 100), term_variables(L, _)).
operation(numbervars, 20000, _, length(L, 100), numbervars(L, 0, _)).
operation(ground, 10000, _, pairs(1000, L), ground(L)).
operation('==', 10000, _, ( pairs(1000, A), pairs(1000, B) ), A == B).
operation('=', 10000, _, ( pairs(1000, A), pairs(1000, B) ), A = B).
operation('=@=', 20000, _, ( length(A, 100), length(B, 100) ), A =@= B).
operation(subsumes_term, 500000, I, true, subsumes_term(f(_, g(_)), f(I, g([a, _])))).
operation(term_hash, 500000, I, true, term_hash(state(I, [a, b, c]), _)).
operation(nb_setval, 1000000, I, true, ( nb_setval(key, I), nb_getval(key, _) )).
operation('nb_setval of a term', 300000, I, true, nb_setval(key, f(I, [a, b, c]))).
operation(b_setval, 1000000, I, true, ( b_setval(key, f(I)), b_getval(key, _) )).
operation(assoc, 200, _, pairs(1000, L), ( empty_assoc(E), foldl(put_pair, L, E, _) )).
operation(between, 300, _, true, \+ ( between(1, 10000, _), fail )).
operation(length, 50000, _, numlist(1, 1000, L), length(L, _)).
operation('length, building', 1000000, _, true, length(_, 10)).
operation(memberchk, 30000, _, numlist(1, 1000, L), memberchk(1000, L)).
operation('nth1, last, reverse', 3000, _, numlist(1, 1000, L),
          ( nth1(900, L, _), last(L, _), reverse(L, _) )).
operation('sum_list, max_list', 2000, _, numbers(1000, L), ( sum_list(L, _), max_list(L, _) )).
operation(maplist, 2000, _, numlist(1, 1000, L), maplist(succ, L, _)).
operation('call/N', 1000000, I, G = plus(1), call(G, I, _)).
operation('call of a conjunction', 300000, I, G = ( X = I, X > 0, ( X < 0 -> fail ; true ) ), G).
operation(yall, 100, _, numlist(1, 1000, L), maplist([X, Y]>>(Y is X + 1), L, _)).
operation(phrase, 300000, _, true, phrase(greeting, [hello, world])).
operation('=>', 1000, _, numlist(1, 1000, L), total(L, 0, _)).
operation('float arithmetic', 1000000, I, true, ( X is sqrt(I) * 1.5 + sin(I), X > 0 )).
operation('gcd, msb, power', 500000, I, true, ( X is gcd(I, 360) + msb(I) + I ** 2, X > 0 )).
operation('big sums', 500000, I, B is 7 ** 200, ( X is B + I, X > B )).
operation('big products', 200000, I, B is 7 ** 200, ( X is B * B // (B + I), X > 0 )).
operation(factorial, 50, _, numlist(1, 3000, L), foldl(times, L, 1, _)).
operation(random, 200000, _, true, ( random_between(1, 6, _), random(_) )).
operation(catch, 1000000, I, true, catch(integer(I), _, true)).
operation(throw, 300000, I, true, catch(throw(up(I)), up(_), true)).
operation('an error of arg/3', 100000, I, true, catch(arg(x, I, _), error(_, _), true)).
operation('an error of is/2', 100000, I, E = foo, catch(_ is I + E, error(_, _), true)).
operation('a division by zero', 100000, I, Z = 0, catch(_ is I / Z, error(_, _), true)).
operation('an unknown procedure', 30000, I, G = missing, catch(call(G, I), error(_, _), true)).
operation(must_be, 500000, I, true, must_be(positive_integer, I)).
operation(setup_call_cleanup, 300000, I, true, setup_call_cleanup(true, I > 0, true)).
operation(freeze, 300000, I, true, ( freeze(X, true), X = I )).
operation(dif, 100000, I, true, ( dif(X, Y), X = I, Y = 0 )).
operation(when, 100000, I, true, ( when(ground(X + Y), true), X = I, Y = 0 )).
operation(current_predicate, 100000, _, true, current_predicate(times/3)).
operation(predicate_property, 50000, _, true, predicate_property(fact(_, _), dynamic)).
operation(current_prolog_flag, 200000, _, true, current_prolog_flag(bounded, _)).
operation(tabling, 20, _, true, ( abolish_all_tables, paths(60, 60, _) )).
operation('a complete table', 300000, _, paths(5, 5, _), paths(5, 5, _)).
operation(tnot, 5, _, true, ( abolish_all_tables, ignore(wins(0)) )).
operation('an incremental table', 10000, I, true,
          ( retractall(source(_)), assertz(source(I)), derived(_) )).

:- dynamic fact/2, rule/2.
:- dynamic source/1 as incremental.
:- table paths/3, wins/1, derived/1 as incremental.

numbers(N, L) :- findall(X, ( between(1, N, I), X is I * 7919 mod 1009 ), L).
pairs(N, L) :- findall(K-f(I), ( between(1, N, I), K is I * 7919 mod 1009 ), L).
put_pair(K-V, Before, After) :- put_assoc(K, Before, V, After).
times(A, B, C) :- C is A * B.

greeting --> [hello], [world].

total([], Sum, Total) => Total = Sum.
total([X|Xs], Sum, Total) => Next is Sum + X, total(Xs, Next, Total).

paths(0, _, 1) :- !.
paths(_, 0, 1) :- !.
paths(X, Y, N) :- U is X - 1, V is Y - 1, paths(U, Y, A), paths(X, V, B), N is (A + B) mod 1009.

wins(N) :- M is (N + 1) mod 3000, tnot(wins(M)).

derived(X) :- source(X).

% The clause that is timed is compiled, as in a program.
term_expansion(timed(Name), [rounds(Rounds), (run(N, N) :- Setup, Loop)]) :-
    operation(Name, Rounds, I, Setup, Goal),
    Loop = ( between(1, N, I), ( Goal -> fail ; throw(failed(Name)) ) ; true ).
