% Built-in ways to call a goal that programs seldom need.
:- module('$control', [call_cleanup/3, notrace/1, setup_call_catcher_cleanup/4]).
:- meta_predicate call_cleanup(0, ?, 0), notrace(0), setup_call_catcher_cleanup(0, 0, ?, 0).

call_cleanup(Goal, Catcher, Cleanup) :- setup_call_catcher_cleanup(true, Goal, Catcher, Cleanup).

% Catcher says how Goal ended: exit, fail, exception(Ball), or ! if it was left unfinished.
setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup) :-
    Ending = ending(!),
    setup_call_cleanup(Setup, watched(Goal, Ending), ( arg(1, Ending, Catcher), Cleanup )).

watched(Goal, Ending) :-
    catch('$call_det'(Goal, IsLast), Ball, ( nb_setarg(1, Ending, exception(Ball)), throw(Ball) )),
    ( IsLast == true -> !, nb_setarg(1, Ending, exit) ; true ).
watched(_, Ending) :- nb_setarg(1, Ending, fail), fail.

% The tracer does not look into a library's predicate.
notrace(Goal) :- once(Goal).
