% Events, and the goals that listen for them.
:- module(broadcast,
          [ broadcast/1, broadcast_request/1, listen/2, listen/3, listening/3, unlisten/1,
            unlisten/2, unlisten/3
          ]).
:- meta_predicate listen(+, 0), listen(+, +, 0), unlisten(+, +, 0).
:- dynamic listening/3.

listen(Event, Module:Goal) :- listen(Module, Event, Module:Goal).
listen(Listener, Event, Goal) :-
    (   listening(Who, What, How), Who-What-How =@= Listener-Event-Goal
    ->  true
    ;   assertz(listening(Listener, Event, Goal))
    ).

unlisten(Listener) :- retractall(listening(Listener, _, _)).
unlisten(Listener, Event) :- retractall(listening(Listener, Event, _)).
unlisten(Listener, Event, Goal) :- retractall(listening(Listener, Event, Goal)).

broadcast(Event) :- forall(broadcast_request(Event), true).
broadcast_request(Event) :- listening(_, Event, Goal), call(Goal).
