% Assertions, messages by topic, and the entry point of a script.
:- module(prolog_debug, [assertion/1, debug/1, debug/3, debugging/1, main/0, nodebug/1]).
:- meta_predicate assertion(0), debug(+, +, :).
:- dynamic topic/1.

assertion(Goal) :-
    (   \+ \+ catch(Goal, error(Formal, Context), refuted(error(Formal, Context), Goal))
    ->  true
    ;   refuted(fail, Goal)
    ).

refuted(Reason, Goal) :- throw(error(assertion_error(Reason, Goal), _)).

debug(Topic) :- nodebug(Topic), assertz(topic(Topic)).
nodebug(Topic) :- retractall(topic(Topic)).
debugging(Topic) :- topic(Topic).

debug(Topic, Format, Arguments) :-
    (   \+ topic(Topic)
    ->  true
    ;   print_message(debug, format(Format, Arguments))
    ).

main :- current_prolog_flag(argv, Arguments), user:main(Arguments).
