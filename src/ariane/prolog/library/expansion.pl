% Applies a program's own term_expansion/2 and goal_expansion/2, and functional notation on dicts.
:- module('$expansion', [expand_goal/2, expand_term/2, '$expand_query'/2]).

expand_term(Term, Expanded) :-
    (   nonvar(Term), rewritten(term_expansion, Term, Result)
    ->  true
    ;   Result = Term
    ),
    (   is_list(Result)
    ->  maplist(expand_clause, Result, Expanded)
    ;   expand_clause(Result, Expanded)
    ).

rewritten(Hook, Term, Result) :-
    loading_module(Loading),
    member(Module, [Loading, user, system]),
    current_predicate(Module:Hook/2),
    call(Module:Hook, Term, Result),
    !.

expand_clause(Term, Term) :- var(Term), !.
expand_clause((Head --> Body), Clause) :-
    !,
    dcg_translate_rule((Head --> Body), Plain),
    expand_clause(Plain, Clause).
expand_clause(Term, Clause) :-
    loading_module(Module),
    '$expand_dots'(Module, Term, Plain),
    (   compound(Plain),
        compound_name_arguments(Plain, Neck, Parts),
        memberchk(Neck-Parts-New, [(:-)-[Head, Body]-[Head, Goal], (=>)-[Head, Body]-[Head, Goal], (:-)-[Body]-[Goal]])
    ->  expand_goal(hook, [], Body, Goal),
        Clause =.. [Neck|New]
    ;   Clause = Plain
    ).

loading_module(Module) :- '$notation'(module, _, Module).

expand_goal(Goal, Expanded) :-
    loading_module(Module),
    '$expand_goal_dots'(Module, Goal, Plain),
    expand_goal(hook, [], Plain, Expanded).

hook(Goal, Next) :- rewritten(goal_expansion, Goal, Next).

% A query is expanded before its limits are in force, so none of the program's own hooks may run.
'$expand_query'(Goal, Expanded) :-
    '$expand_goal_dots'(user, Goal, Plain),
    (   current_predicate(arithmetic:expanded/2)
    ->  expand_goal(arithmetic:expanded, [], Plain, Expanded)
    ;   Expanded = Plain
    ).

expand_goal(Rewrite, Earlier, Goal, Expanded) :-
    (   var(Goal)
    ->  Expanded = Goal
    ;   \+ ( member(Seen, Earlier), Seen =@= Goal ),
        call(Rewrite, Goal, Next)
    ->  expand_goal(Rewrite, [Goal|Earlier], Next, Expanded)
    ;   compound(Goal),
        called_arguments(Goal, Marks)
    ->  Goal =.. [Name|Arguments],
        maplist(expand_argument(Rewrite, Earlier), Marks, Arguments, New),
        Expanded =.. [Name|New]
    ;   Expanded = Goal
    ).

called_arguments(Goal, Marks) :-
    functor(Goal, Name, Arity),
    (   memberchk(Name/Arity-Marks, [(',')/2-[0, 0], (;)/2-[0, 0], (->)/2-[0, 0], (*->)/2-[0, 0], (\+)/1-[0]])
    ->  true
    ;   current_predicate(user:Name/Arity),
        predicate_property(user:Goal, meta_predicate(Head)),
        Head =.. [_|Marks]
    ).

expand_argument(Rewrite, Earlier, Mark, Old, New) :-
    ( Mark == 0 -> expand_goal(Rewrite, Earlier, Old, New) ; New = Old ).
