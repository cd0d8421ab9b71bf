% Goals that SWI-Prolog shares among threads. Here they run one after the other.
:- module(thread,
          [ call_in_thread/2, concurrent/3, concurrent_and/2, concurrent_and/3, concurrent_forall/2,
            concurrent_forall/3, concurrent_maplist/2, concurrent_maplist/3, concurrent_maplist/4,
            first_solution/3
          ]).
:- meta_predicate
    call_in_thread(+, 0), concurrent(+, :, +), concurrent_and(0, 0), concurrent_and(0, 0, +),
    concurrent_forall(0, 0), concurrent_forall(0, 0, +), concurrent_maplist(1, +),
    concurrent_maplist(2, +, +), concurrent_maplist(3, +, +, +), first_solution(-, :, +).

concurrent(Threads, Module:Goals, _) :-
    must_be(positive_integer, Threads),
    must_be(list(callable), Goals),
    maplist(once_in(Module), Goals).

once_in(Module, Goal) :- once(Module:Goal).

concurrent_maplist(Goal, As) :- maplist(first(Goal), As).
concurrent_maplist(Goal, As, Bs) :- maplist(first(Goal), As, Bs).
concurrent_maplist(Goal, As, Bs, Cs) :- maplist(first(Goal), As, Bs, Cs).

first(Goal, A) :- call(Goal, A), !.
first(Goal, A, B) :- call(Goal, A, B), !.
first(Goal, A, B, C) :- call(Goal, A, B, C), !.

concurrent_forall(Generator, Test) :- forall(Generator, Test).
concurrent_forall(Generator, Test, _) :- forall(Generator, Test).

concurrent_and(Generator, Test) :- call(Generator), call(Test).
concurrent_and(Generator, Test, _) :- call(Generator), call(Test).

call_in_thread(Thread, Goal) :- thread_property(Thread, status(running)), once(Goal).

% Any one goal may loop, so each gets a share of inferences that doubles at every round.
first_solution(Template, Module:Goals, Options) :-
    must_be(list, Goals),
    race(Goals, [], 100000, entry(Module, Template, Options), Template).

race([], Unfinished, Limit, Entry, Answer) :-
    Unfinished \== [],
    reverse(Unfinished, Goals),
    Longer is 2 * Limit,
    race(Goals, [], Longer, Entry, Answer).
race([Goal|Goals], Unfinished, Limit, Entry, Answer) :-
    Entry = entry(Module, Template, Options),
    copy_term(Template-Goal, Found-Copy),
    (   catch(call_with_inference_limit(Module:Copy, Limit, Ended), error(Formal, Context),
              Ended = error(Formal, Context))
    ->  true
    ;   Ended = false
    ),
    (   Ended == inference_limit_exceeded
    ->  race(Goals, [Goal|Unfinished], Limit, Entry, Answer)
    ;   Ended == false
    ->  option(on_fail(continue), Options), race(Goals, Unfinished, Limit, Entry, Answer)
    ;   Ended = error(_, _)
    ->  ( option(on_error(continue), Options) -> true ; throw(Ended) ),
        race(Goals, Unfinished, Limit, Entry, Answer)
    ;   Answer = Found
    ).
