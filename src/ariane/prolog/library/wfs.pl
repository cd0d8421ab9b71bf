% The conditions of answers that are undefined under the well-founded semantics.

:- module(wfs, [
       call_delays/2, call_residual_program/2, delays_residual_program/2, answer_residual/2
   ]).

:- use_module(library(tabling), []).

:- meta_predicate
    call_delays(0, :), call_residual_program(0, :), delays_residual_program(:, :),
    answer_residual(:, :).

call_delays(Goal, M:Condition) :-
    delays_of(Goal, Delays),
    conjunction(Delays, M, system, Condition).

call_residual_program(Goal, M:Program) :-
    delays_of(Goal, Delays),
    program(Delays, M, Program).

delays_residual_program(Condition, Program) :- once(call_residual_program(Condition, Program)).

answer_residual(Goal, M:Residual) :-
    tabling:tabled_call(Goal, Call),
    delays_of(Goal, Delays),
    (   Delays = [answer(Table, Index)-_]
    ->  bodies(Table, Index, Call, Bodies),
        disjunction(Bodies, M, Residual)
    ;   Residual = true
    ).

% For the toplevel and for Python: the conditions of the answer in hand.
delayed_goals(Goals, Tail) :-
    b_getval('$tabling', state(_, Delays)),
    foldl(delayed_goal, Delays, Goals, Tail).

delayed_goal(Delay, [Goal|Goals], Goals) :- conjunction([Delay], user, user, Goal).

show_residual_program :-
    b_getval('$tabling', state(_, Delays)),
    program(Delays, user, Program),
    ( Program == [] -> true ; format("~N% WFS residual program~n") ),
    forall(member(Clause, Program),
           (   with_output_to(string(Text), portray_clause(Clause)),
               split_string(Text, "\n", "", Lines),
               forall(( member(Line, Lines), Line \== "" ), format("    ~s~n", [Line]))
           )).

delays_of(Goal, Delays) :-
    b_getval('$tabling', state(Table, Outer)),
    b_setval('$tabling', state(Table, [])),
    call(Goal),
    b_getval('$tabling', state(_, Delays)),
    append(Delays, Outer, All),
    b_setval('$tabling', state(Table, All)).

% The derivations that have not turned out false, newest first, less what has turned out true.
bodies(Table, Index, Call, Bodies) :-
    findall(Call-Body,
            (   tabling:condition(Table, Index, Call, Delays),
                \+ ( member(Literal-_, Delays), tabling:truth(Literal, false) ),
                exclude(is_true, Delays, Body)
            ),
            Found),
    maplist(body_of(Call), Found, Oldest),
    list_to_set(Oldest, Distinct),
    reverse(Distinct, Bodies).

is_true(Literal-_) :- tabling:truth(Literal, true).

body_of(Call, Call-Body, Body).

% A clause for each conditional answer that the delays lead to, depth first.
program(Delays, M, Program) :-
    empty_assoc(Seen),
    clauses(Delays, Seen, M, Program).

clauses([], _, _, []).
clauses([Literal-Call|Pending], Seen, M, Program) :-
    (   ( get_assoc(Literal, Seen, _) ; Call = tabling:Own, atom(Own) )
    ->  clauses(Pending, Seen, M, Program)
    ;   put_assoc(Literal, Seen, true, Now),
        expand(Literal, M, Next, Program, More),
        append(Next, Pending, All),
        clauses(All, Now, M, More)
    ).

expand(not(Table), _, Answers, Program, Program) :-
    findall(answer(Table, Index)-Call,
            ( '$table_call'(Table, Call), '$table_answer'(Table, _, Index, 0), Index \== true ),
            Answers).
expand(answer(Table, Index), M, Next, Program, More) :-
    (   tabling:condition(Table, Index, Call, _)
    ->  bodies(Table, Index, Call, Bodies),
        shown(Call, M, M, Head),
        disjunction(Bodies, M, Body),
        Program = [(Head :- Body)|More],
        append(Bodies, Next)
    ;   Program = More, Next = []
    ).

disjunction([], _, false).
disjunction([Body|Bodies], M, Goal) :-
    conjunction(Body, M, M, First),
    ( Bodies == [] -> Goal = First ; Goal = (First ; Rest), disjunction(Bodies, M, Rest) ).

conjunction([], _, _, true).
conjunction([Literal-Call|Delays], M, System, Goal) :-
    shown(Call, M, System, Plain),
    ( Literal = not(_) -> First = tnot(Plain) ; First = Plain ),
    ( Delays == [] -> Goal = First ; Goal = (First, Rest), conjunction(Delays, M, System, Rest) ).

% The call as module M would write it, if undefined/0 and its kin were in the module System.
shown(tabling:provable(Call), M, System, Goal) :- !, shown(Call, M, System, Goal).
shown(Home:Plain, M, System, Goal) :-
    ( Home == tabling -> Module = System ; Module = Home ),
    ( Module == M -> Goal = Plain ; Goal = Module:Plain ).
