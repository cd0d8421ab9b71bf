% Signals that a goal sends to a handler around it, and after which it goes on.
:- module(intercept,
          [ intercept/3, intercept/4, intercept_all/4, nb_intercept_all/4, send_signal/1,
            send_silent_signal/1
          ]).
:- meta_predicate
    intercept(0, ?, 0),
    intercept(0, ?, 1, ?),
    intercept_all(?, 0, ?, -),
    nb_intercept_all(?, 0, ?, -).

intercept(Goal, Ball, Handler) :- intercept(Goal, Ball, without_argument(Handler), _).

without_argument(Handler, _) :- call(Handler).

intercept(Goal, Ball, Handler, Argument) :-
    handlers(Outer),
    b_setval('$intercept', [handler(Ball-Handler, Argument)|Outer]),
    call(Goal),
    b_setval('$intercept', Outer).

handlers(Handlers) :-
    ( nb_current('$intercept', Found), is_list(Found) -> Handlers = Found ; Handlers = [] ).

intercept_all(Template, Goal, Ball, List) :- collected(setarg, Template, Goal, Ball, List).
nb_intercept_all(Template, Goal, Ball, List) :- collected(nb_setarg, Template, Goal, Ball, List).

% The box holds the last cell of a list that grows at its end.
collected(Assign, Template, Goal, Ball, List) :-
    First = [start],
    intercept(Goal, Ball, add(Assign, Template), last(First)),
    First = [_|List].

add(Assign, Item, Box) :-
    arg(1, Box, Last),
    call(Assign, 2, Last, [Item]),
    arg(2, Last, Added),
    ( Assign == setarg -> setarg(1, Box, Added) ; nb_linkarg(1, Box, Added) ).

send_signal(Signal) :- send(Signal, throw(error(unintercepted_signal(Signal), _))).
send_silent_signal(Signal) :- send(Signal, true).

% While a handler runs, only those outside it can take a signal.
send(Signal, Otherwise) :-
    handlers(Handlers),
    (   append(_, [handler(Pattern, Argument)|Outer], Handlers),
        copy_term(Pattern, Signal-Handler)
    ->  b_setval('$intercept', Outer),
        call(Handler, Argument),
        b_setval('$intercept', Handlers)
    ;   call(Otherwise)
    ).
