% The four-port tracer: an interpreter that shows each call, exit, redo and failure.
%
% It enters the user's predicates only. A library predicate runs compiled, with the machine told
% to send the user's goals that it calls back here.

:- module(tracer, [trace/0, notrace/0, tracing/0, nodebug/0, leash/1, '$trace_query'/1]).

:- '$uncounted'(tracer).

trace :- '$switch_tracer'(true), '$tracing'(_, true).
notrace :- '$switch_tracer'(false), '$tracing'(_, false).
nodebug :- notrace.
tracing :- '$tracer_on'.

leash(Ports) :- is_list(Ports), !, maplist(leash, Ports).
leash(-Name) :- !, ports(Name, Ports), '$leash'(Ports, false).
leash(+Name) :- !, ports(Name, Ports), '$leash'(Ports, true).
leash(Name) :- leash(-all), leash(+Name).

ports(Name, Ports) :-
    must_be(atom, Name),
    (   port_names(Name, Ports) -> true ; domain_error(port, Name) ).

port_names(all, [call, exit, redo, fail, exception]).
port_names(full, [call, exit, redo, fail, exception]).
port_names(tight, [call, redo, fail, exception]).
port_names(half, [call, redo]).
port_names(loose, [call]).
port_names(none, []).
port_names(unify, []).
port_names(Port, [Port]) :- memberchk(Port, [call, exit, redo, fail, exception]).

'$trace_query'(Goal) :- top_depth(Depth), opaque(Goal, user, in(Depth, query)).

% The depth that SWI-Prolog's toplevel gives to a query.
top_depth(10).

% The machine has turned its own tracing off to come here.
traced_call(M:Goal) :-
    ( '$global'('$trace_depth', Depth) -> true ; top_depth(Depth) ),
    (   '$choice'(Before),
        ( '$definition'(M:Goal, _, user, _) -> goal(Goal, M, Depth) ; box(opaque, Goal, M, Depth) ),
        '$choice'(After),
        b_setval('$trace_depth', Depth),
        hand_back,
        ( After == Before -> ! ; ( true ; '$tracing'(_, false), fail ) )
    ;   hand_back,
        fail
    ).

hand_back :-
    ( '$tracer_on' -> '$tracing'(_, true) ; true ).

opaque(Goal, M, Place) :-
    '$checked_body'(Goal, Body),
    '$choice'(Cut),
    body(Body, M, Place, Cut).

% A place is in(Depth, Parent), where Parent is Module:Goal, or `query`.
body(true, _, _, _) :- !.
body(!, _, _, Cut) :- !, '$cut'(Cut).
body($, _, _, Cut) :- !, '$cut'(Cut).
body((A, B), M, P, Cut) :- !, body(A, M, P, Cut), body(B, M, P, Cut).
body((If -> Then ; Else), M, P, Cut) :- !,
    ( opaque(If, M, P) -> body(Then, M, P, Cut) ; redo(P), body(Else, M, P, Cut) ).
body((If *-> Then ; Else), M, P, Cut) :- !,
    ( opaque(If, M, P) *-> body(Then, M, P, Cut) ; redo(P), body(Else, M, P, Cut) ).
body((A ; B), M, P, Cut) :- !, ( body(A, M, P, Cut) ; redo(P), body(B, M, P, Cut) ).
body('|'(A, B), M, P, Cut) :- !, body((A ; B), M, P, Cut).
body((If -> Then), M, P, Cut) :- !, ( opaque(If, M, P) -> body(Then, M, P, Cut) ).
body((If *-> Then), M, P, Cut) :- !, opaque(If, M, P), body(Then, M, P, Cut).
body(\+ Goal, M, P, _) :- !, \+ opaque(Goal, M, P), redo(P).
body(M:Goal, _, P, Cut) :- atom(M), nonvar(Goal), !, '$checked_body'(Goal, Body), body(Body, M, P, Cut).
body(call(Goal), M, P, _) :- nonvar(Goal), !, opaque(Goal, M, P).
body(trace, _, _, _) :- !, '$switch_tracer'(true).
body(notrace, _, _, _) :- !, '$switch_tracer'(false).
body(nodebug, _, _, _) :- !, '$switch_tracer'(false).
body(Goal, M, in(Depth, _), _) :- goal(Goal, M, Depth).

redo(in(Depth, Parent)) :-
    (   Parent = M:Goal
    ->  Outer is Depth - 1,
        port(redo, Goal, M, Outer, _)
    ;   true
    ).

goal(Goal, M, Depth) :-
    (   \+ '$tracer_on'
    ->  compiled(M:Goal, false, Depth)
    ;   '$definition'(M:Goal, Home, Kind, Modes),
        (   Kind == user, \+ '$is_chr_constraint'(Home, Goal)
        ->  '$qualified'(Goal, Modes, M, Qualified),
            box(clauses, Qualified, Home, Depth)
        ;   Modes == []
        ->  box(opaque, Goal, Home, Depth)
        ;   box(library(M), Goal, Home, Depth)
        )
    ).

box(How, Goal, M, Depth) :-
    port(call, Goal, M, Depth, Action),
    Action \== fail,
    catch(attempt(How, Action, Goal, M, Depth, Next), Ball, passing(Ball, Goal, M, Depth)),
    ( Next == retry -> box(How, Goal, M, Depth) ; true ).

passing(Ball, Goal, M, Depth) :-
    '$tracing'(_, false),
    ( Ball == '$aborted' -> true ; port(exception, Goal, M, Depth, _) ),
    throw(Ball).

attempt(How, Action, Goal, M, Depth, Next) :-
    Last = last(fail),
    (   '$choice'(Before),
        prove(How, Action, Goal, M, Depth),
        '$choice'(After),
        port(exit, Goal, M, Depth, Answer),
        (   ( Answer == retry ; Answer == fail )
        ->  nb_setarg(1, Last, Answer), '$cut'(Before), fail
        ;   After == Before
        ->  !
        ;   How == clauses, Action \== skip
        ->  true
        ;   ( true ; port(redo, Goal, M, Depth, _), fail )
        )
    ;   ( Last = last(retry) -> true ; port(fail, Goal, M, Depth, retry) ),
        Next = retry
    ).

prove(How, skip, Goal, M, Depth) :- !,
    ( How = library(Caller) -> true ; Caller = M ),
    compiled(Caller:Goal, false, Depth).
prove(opaque, _, Goal, M, Depth) :- compiled(M:Goal, false, Depth).
prove(library(M), _, Goal, _, Depth) :- compiled(M:Goal, true, Depth).
prove(clauses, _, Goal, M, Depth) :-
    '$candidates'(M:Goal, Clauses),
    '$count_inferences'(1),
    '$choice'(Cut),
    pick(Clauses, Goal, M, Depth, clause(_, _, Module, Body)),
    Inner is Depth + 1,
    body(Body, Module, in(Inner, M:Goal), Cut).

pick([Clause|Clauses], Goal, M, Depth, Picked) :-
    Clause = clause(_, Head, _, _),
    (   Clauses == []
    ->  Head = Goal, Picked = Clause
    ;   '$differ'(Head, Goal)
    ->  pick(Clauses, Goal, M, Depth, Picked)
    ;   (   Head = Goal, Picked = Clause
        ;   port(redo, Goal, M, Depth, Action),
            Action \== fail,
            pick(Clauses, Goal, M, Depth, Picked)
        )
    ).

% Runs a goal at full speed. The machine's flag does not backtrack, so it is set at each port.
compiled(Goal, Tracing, Depth) :-
    Inner is Depth + 1,
    b_setval('$trace_depth', Inner),
    (   '$tracing'(_, Tracing),
        '$choice'(Before),
        call(Goal),
        '$choice'(After),
        '$tracing'(_, false),
        ( After == Before -> ! ; ( true ; '$tracing'(_, Tracing), fail ) )
    ;   '$tracing'(_, false),
        fail
    ).

port(Port, Goal, M, Depth, Action) :-
    '$tracing'(_, false),
    (   '$tracer_on'
    ->  ( ( M == user ; M == system ) -> Shown = Goal ; Shown = M:Goal ),
        '$abridge'([Shown], 400, [Short]),
        '$port'(Port, Depth, Short, Action)
    ;   Action = creep
    ).
