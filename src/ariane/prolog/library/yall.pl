% Lambda expressions: Parameters>>Body, or Shared/Parameters>>Body.
% Each call works on a copy, which shares only the variables of Shared.
:- module(yall,
          [ (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, (>>)/7, (>>)/8, (>>)/9,
            (/)/2, (/)/3, (/)/4, (/)/5, (/)/6, (/)/7, (/)/8, (/)/9,
            is_lambda/1, lambda_calls/2, lambda_calls/3
          ]).
:- meta_predicate
    >>(?, 0), >>(?, :, ?), >>(?, :, ?, ?), >>(?, :, ?, ?, ?), >>(?, :, ?, ?, ?, ?),
    >>(?, :, ?, ?, ?, ?, ?), >>(?, :, ?, ?, ?, ?, ?, ?), >>(?, :, ?, ?, ?, ?, ?, ?, ?),
    /(?, 0), /(?, 1, ?), /(?, 2, ?, ?), /(?, 3, ?, ?, ?), /(?, 4, ?, ?, ?, ?),
    /(?, 5, ?, ?, ?, ?, ?), /(?, 6, ?, ?, ?, ?, ?, ?), /(?, 7, ?, ?, ?, ?, ?, ?, ?).

>>(Head, Body) :- lambda(Head, Body, []).
>>(Head, Body, A) :- lambda(Head, Body, [A]).
>>(Head, Body, A, B) :- lambda(Head, Body, [A, B]).
>>(Head, Body, A, B, C) :- lambda(Head, Body, [A, B, C]).
>>(Head, Body, A, B, C, D) :- lambda(Head, Body, [A, B, C, D]).
>>(Head, Body, A, B, C, D, E) :- lambda(Head, Body, [A, B, C, D, E]).
>>(Head, Body, A, B, C, D, E, F) :- lambda(Head, Body, [A, B, C, D, E, F]).
>>(Head, Body, A, B, C, D, E, F, G) :- lambda(Head, Body, [A, B, C, D, E, F, G]).

/(Shared, Body) :- lambda(Shared/[], Body, []).
/(Shared, Body, A) :- lambda(Shared/[], Body, [A]).
/(Shared, Body, A, B) :- lambda(Shared/[], Body, [A, B]).
/(Shared, Body, A, B, C) :- lambda(Shared/[], Body, [A, B, C]).
/(Shared, Body, A, B, C, D) :- lambda(Shared/[], Body, [A, B, C, D]).
/(Shared, Body, A, B, C, D, E) :- lambda(Shared/[], Body, [A, B, C, D, E]).
/(Shared, Body, A, B, C, D, E, F) :- lambda(Shared/[], Body, [A, B, C, D, E, F]).
/(Shared, Body, A, B, C, D, E, F, G) :- lambda(Shared/[], Body, [A, B, C, D, E, F, G]).

lambda(Head, Body, Arguments) :-
    (   nonvar(Head), Head = Shared/Parameters
    ->  copy_term_nat(t(Shared, Parameters, Body), t(Shared, Own, Goal))
    ;   copy_term_nat(Head-Body, Own-Goal)
    ),
    (   is_list(Own)
    ->  pass(Own, Arguments, Goal, Head>>Body)
    ;   must_be(list, Own)
    ).

pass([], Extra, Goal, _) :-
    (   Extra == []
    ->  call(Goal)
    ;   apply(Goal, Extra)
    ).
pass([Parameter|Parameters], Arguments, Goal, Lambda) :-
    (   Arguments = [Argument|Rest]
    ->  Parameter = Argument,
        pass(Parameters, Rest, Goal, Lambda)
    ;   domain_error(lambda_parameters, Lambda)
    ).

is_lambda(Term) :-
    nonvar(Term),
    Term = (Head>>Body),
    nonvar(Head),
    (   Head = _/Parameters
    ->  is_list(Parameters)
    ;   is_list(Head)
    ),
    callable(Body).

% The goal that a lambda would call, given its arguments or their number.
lambda_calls(Call, Goal) :-
    Call =.. [Name, Head, Body|Arguments],
    Lambda =.. [Name, Head, Body],
    lambda_calls(Lambda, Arguments, Goal).

lambda_calls(Lambda, Count, Goal) :-
    ( integer(Count) -> length(Arguments, Count) ; Arguments = Count ),
    ( Lambda = Shared/Body -> Head = Shared/[] ; Lambda = (Head>>Body) ),
    ( Head = Shared/Parameters -> true ; Parameters = Head ),
    copy_term_nat(t(Shared, Parameters, Body), t(Shared, Own, Copy)),
    (   append(Own, Extra, Arguments)
    ->  extend_goal(Copy, Extra, Goal)
    ;   domain_error(lambda_parameters, Lambda)
    ).
