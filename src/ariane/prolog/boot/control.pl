% Control. The compiler expands these constructs itself; the clauses here serve call/1.

:- meta_predicate([
       ','(0, 0), ;(0, 0), ->(0, 0), *->(0, 0), \+(0), not(0), once(0), ignore(0), apply(:, +),
       forall(0, 0), ^(?, 0), catch(0, ?, 0), catch_with_backtrace(0, ?, 0),
       setup_call_cleanup(0, 0, 0), call_cleanup(0, 0), limit(+, 0), offset(+, 0), call_nth(0, ?),
       call_with_time_limit(+, 0), call_with_inference_limit(0, +, -), time(0),
       '$toplevel_call'(0), '$answer'(+, 0, +, -, -)
   ]).

true.
otherwise.
fail :- fail.
false :- fail.
!.
($).

(A, B) :- call(A), call(B).
(A ; B) :- A = M:Plain, call(M:(Plain ; B)).
(If -> Then) :- ( call(If) -> call(Then) ).
(If *-> Then) :- call(If), call(Then).
\+ Goal :- \+ call(Goal).
not(Goal) :- \+ call(Goal).
once(Goal) :- call(Goal), !.
ignore(Goal) :- ( call(Goal) -> true ; true ).
forall(Condition, Action) :- \+ ( call(Condition), \+ call(Action) ).
_ ^ Goal :- call(Goal).

apply(Goal, Arguments) :-
    Call =.. [call, Goal|Arguments],
    call(Call).

% '$call'(+Body, +Module, +Barrier): interprets a checked body, whose cuts go back to Barrier.
'$call'((A, B), M, Cut) :- !,
    '$call'(A, M, Cut),
    ( A == ($) -> '$check_rest'('<meta-call>'/1) ; true ),
    '$call'(B, M, Cut).
'$call'($, _, Cut) :- !, '$cut'(Cut).
'$call'(!, _, Cut) :- !, '$cut'(Cut).
'$call'(true, _, _) :- !.
'$call'((A ; B), M, Cut) :- !, '$call_or'(A, B, M, Cut).
'$call'('|'(A, B), M, Cut) :- !, '$call_or'(A, B, M, Cut).
'$call'((If -> Then), M, Cut) :- !, ( '$call_opaque'(If, M) -> '$call'(Then, M, Cut) ).
'$call'((If *-> Then), M, Cut) :- !, '$call_opaque'(If, M), '$call'(Then, M, Cut).
'$call'(\+ Goal, M, _) :- !, \+ '$call_opaque'(Goal, M).
'$call'(M:Goal, _, Cut) :- atom(M), nonvar(Goal), !, '$checked_body'(Goal, Body), '$call'(Body, M, Cut).
'$call'(Goal, M, _) :- '$call_in'(Goal, M).

'$call_or'((If -> Then), Else, M, Cut) :- !,
    ( '$call_opaque'(If, M) -> '$call'(Then, M, Cut) ; '$call'(Else, M, Cut) ).
'$call_or'((If *-> Then), Else, M, Cut) :- !,
    ( '$call_opaque'(If, M) *-> '$call'(Then, M, Cut) ; '$call'(Else, M, Cut) ).
'$call_or'(A, B, M, Cut) :-
    ( '$call'(A, M, Cut) ; '$call'(B, M, Cut) ).

'$call_opaque'(Goal, M) :- '$choice'(Cut), '$call'(Goal, M, Cut).

% The machine leaves this clause's frame when it catches a ball.
catch(Goal, Catcher, Recovery) :-
    '$enter_catch'(Catcher, Recovery, Exited),
    call(Goal),
    '$exit_catch'(Exited).

catch_with_backtrace(Goal, Catcher, Recovery) :- catch(Goal, Catcher, Recovery).

setup_call_cleanup(Setup, Goal, Cleanup) :-
    once(Setup),
    strip_module(Cleanup, _, Plain),
    '$must_be'(callable, Plain, setup_call_cleanup/3),
    '$enter_cleanup'(ignore(Cleanup), Before),
    call(Goal),
    '$exit_cleanup'(Before).

call_cleanup(Goal, Cleanup) :- setup_call_cleanup(true, Goal, Cleanup).

'$clean_up_and_fail'(Cleanup) :- call(Cleanup), fail.

limit(Count, Goal) :-
    (   Count == infinite
    ->  call(Goal)
    ;   '$must_be'(integer, Count, limit/2),
        Count > 0,
        call_nth(Goal, N),
        ( N == Count -> ! ; true )
    ).

offset(Count, Goal) :-
    '$must_be'(nonneg, Count, offset/2),
    call_nth(Goal, N),
    N > Count.

call_nth(Goal, Nth) :-
    ( var(Nth) -> true ; '$must_be'(nonneg, Nth, call_nth/2), Nth > 0 ),
    State = count(0),
    call(Goal),
    arg(1, State, Before),
    N is Before + 1,
    nb_setarg(1, State, N),
    ( nonvar(Nth) -> Nth == N, ! ; Nth = N ).

call_with_time_limit(Time, Goal) :-
    Seconds is float(Time),
    ( Seconds > 0 -> true ; throw(time_limit_exceeded) ),
    setup_call_cleanup('$limit_time'(Seconds, Before), once(Goal), '$restore_time'(Before)).

call_with_inference_limit(Goal, Limit, Result) :-
    '$must_be'(nonneg, Limit, call_with_inference_limit/3),
    '$inference_limit'(Outer, Outer),
    catch('$call_limited'(Goal, Limit, Outer, Outcome), Ball, '$limit_ball'(Ball, Outer, Outcome)),
    Result = Outcome.

'$call_limited'(Goal, Limit, Outer, Outcome) :-
    (   '$allow_inferences'(Limit, Outer),
        '$call_det'(Goal, Last)
    *-> '$inference_limit'(_, Outer),
        (   Last == true
        ->  !, Outcome = !
        ;   ( Outcome = true ; '$allow_inferences'(Limit, Outer), fail )
        )
    ;   '$inference_limit'(_, Outer),
        fail
    ).

% Last tells whether the answer left no choice point.
'$call_det'(Goal, Last) :-
    '$choice'(Before),
    call(Goal),
    '$choice'(After),
    ( After == Before -> Last = true ; Last = false ).

'$allow_inferences'(Limit, Outer) :-
    '$inferences'(Now),
    Last is min(Now + Limit, Outer),
    '$inference_limit'(_, Last).

'$limit_ball'(Ball, Outer, Ball) :-
    '$inference_limit'(_, Outer),
    ( Ball == inference_limit_exceeded -> true ; throw(Ball) ).

% Reports on each answer, and on the final failure or exception.
time(Goal) :-
    Lap = lap(_, _),
    '$start_lap'(Lap),
    (   catch('$call_det'(Goal, Last), Ball, ( '$end_lap'(Lap), throw(Ball) ))
    *-> '$end_lap'(Lap),
        ( Last == true -> ! ; ( true ; '$start_lap'(Lap), fail ) )
    ;   '$end_lap'(Lap),
        fail
    ).

'$start_lap'(Lap) :-
    '$clocks'(Clocks),
    nb_setarg(1, Lap, Clocks),
    '$inferences'(Inferences),
    nb_setarg(2, Lap, Inferences).

'$end_lap'(lap(Clocks, Start)) :-
    '$inferences'(Now),
    Inferences is max(0, Now - Start - 1),      % less catch/3
    '$report_time'(Inferences, Clocks).

'$toplevel_call'(Goal) :-
    % A query that is still open must not lend this one its delays or its constraints.
    ( '$is_conditional' -> b_setval('$tabling', state(none, [])) ; true ),
    ( '$global'('$chr_counter', last_id(_)) -> chr:empty_stores ; true ),
    (   '$wants_tracing'(Goal)
    ->  '$trace_query'(Goal)
    ;   call(Goal)
    ).

% A query from Python: Copy and Residuals are Variables and their constraints at each answer.
'$answer'(Same = Same, Goal, Variables, Copy, Residuals) :-
    '$toplevel_call'(Goal),
    (   term_attvars(Variables, []), \+ '$global'('$residual_rules', _), \+ '$is_conditional'
    ->  Copy = Variables,
        Residuals = []
    ;   '$copy_answer'(Variables, Copy, Residuals)
    ).

% Whether the answer so far is undefined under the well-founded semantics.
'$is_conditional' :-
    '$global'('$tabling', State),
    State = state(_, [_|_]),
    use_module(library(wfs), []).

'$show_residual_program' :- ( '$is_conditional' -> wfs:show_residual_program ; true ).

'$wants_tracing'(_:Goal) :- nonvar(Goal), Goal = (First, _), First == trace, !.
'$wants_tracing'(_) :- '$tracer_on'.

% Trees and the tracer show a CHR constraint as one step, and not the clauses that its rules became.
'$is_chr_constraint'(Module, Goal) :-
    '$definition'(chr:program(_, _, _, _), chr, Kind, _), Kind \== undefined,
    chr:program(_, Module, Symbols, _),
    functor(Goal, Name, Arity),
    '$member'(Name/Arity, Symbols).

% While library/resolution.pl records a tree, a library may add steps of its own to it.
'$tree_active' :- '$global'('$tree', at(_, _, _, _)).

'$tree_step'(Label, Facts) :- resolution:library_step(Label, Facts).

'$must_be'(Type, Term, Culprit) :-
    (   '$has_type'(Type, Term)
    ->  true
    ;   var(Term)
    ->  '$error'(instantiation_error, Culprit)
    ;   Type == nonneg, \+ integer(Term)
    ->  '$error'(type_error(integer, Term), Culprit)
    ;   Type == nonneg
    ->  '$error'(domain_error(not_less_than_zero, Term), Culprit)
    ;   '$error'(type_error(Type, Term), Culprit)
    ).

'$has_type'(integer, X) :- integer(X).
'$has_type'(nonneg, X) :- integer(X), X >= 0.
'$has_type'(atom, X) :- atom(X).
'$has_type'(callable, X) :- callable(X).
'$has_type'(list, X) :- '$skip_list'(_, X, Tail), ( var(Tail) -> true ; Tail == [] ).

'$error'(Formal, Culprit) :- throw(error(Formal, context(system:Culprit, _))).

% A goal as the machine would pass it, given the modes of '$definition'/4 and the caller's module.
'$qualified'(Goal, [], _, Goal) :- !.
'$qualified'(Goal, Modes, M, Qualified) :-
    Goal =.. [Name|Arguments],
    '$qualify_all'(Modes, Arguments, M, Passed),
    Qualified =.. [Name|Passed].

'$qualify_all'([], [], _, []).
'$qualify_all'([Mode|Modes], [Argument|Arguments], M, [Passed|More]) :-
    (   ( Mode == (-) ; subsumes_term(_:_, Argument) )
    ->  Passed = Argument
    ;   Passed = M:Argument
    ),
    '$qualify_all'(Modes, Arguments, M, More).
