% Applies a program's own term_expansion/2 and goal_expansion/2.
:- module('$expansion', [expand_goal/2, expand_term/2]).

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
    prolog_load_context(module, Loading),
    member(Module, [Loading, user, system]),
    current_predicate(Module:Hook/2),
    call(Module:Hook, Term, Result),
    !.

expand_clause(Term, Term) :- var(Term), !.
expand_clause((Head --> Body), Clause) :-
    !,
    dcg_translate_rule((Head --> Body), Plain),
    expand_clause(Plain, Clause).
expand_clause((Head :- Body), (Head :- Goal)) :- !, expand_goal(Body, Goal).
expand_clause((:- Body), (:- Goal)) :- !, expand_goal(Body, Goal).
expand_clause(Term, Term).

expand_goal(Goal, Expanded) :- expand_goal([], Goal, Expanded).

expand_goal(Earlier, Goal, Expanded) :-
    (   var(Goal)
    ->  Expanded = Goal
    ;   \+ ( member(Seen, Earlier), Seen =@= Goal ),
        rewritten(goal_expansion, Goal, Next)
    ->  expand_goal([Goal|Earlier], Next, Expanded)
    ;   compound(Goal),
        called_arguments(Goal, Marks)
    ->  Goal =.. [Name|Arguments],
        maplist(expand_argument(Earlier), Marks, Arguments, New),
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

expand_argument(Earlier, Mark, Old, New) :- ( Mark == 0 -> expand_goal(Earlier, Old, New) ; New = Old ).
