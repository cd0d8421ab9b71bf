% Built-in predicates on clauses and their references that programs seldom need.
:- module('$clauses',
          [ clause_property/2, copy_predicate_clauses/2, current_flag/1, nth_clause/3, rule/2
          ]).
:- meta_predicate copy_predicate_clauses(:, :), nth_clause(:, ?, ?), rule(:, -).
:- '$extension'(modules).

clause_property(Reference, Property) :-
    findall(Known, property(Reference, Known), Properties),
    ( var(Property) -> member(Property, Properties) ; memberchk(Property, Properties) ).

property(Reference, Property) :-
    (   '$clause_place'(Reference, Module, Source, Line)
    ->  clause(Head, Body, Reference),
        functor(Head, Name, Arity),
        (   '$source_name'(Source, File),
            member(Property, [file(File), source(File), line_count(Line)])
        ;   Body == true, Property = fact
        ;   member(Property, [predicate(Module:Name/Arity), module(Module)])
        )
    ;   Property = erased
    ).

nth_clause(Qualified, Index, Reference) :-
    strip_module(Qualified, Caller, Head),
    (   nonvar(Reference)
    ->  clause_property(Reference, predicate(Module:Name/Arity)), functor(Head, Name, Arity)
    ;   Module = Caller
    ),
    most_general_goal(Head, General),
    findall(Each, clause(Module:General, _, Each), References),
    (   nonvar(Reference)
    ->  once(nth1(Index, References, Reference))
    ;   nth1(Index, References, Reference)
    ).

rule(Qualified, Rule) :-
    strip_module(Qualified, Module, Goal),
    most_general_goal(Goal, Head),
    clause(Module:Head, Body),
    ( Body == true -> Rule = Head ; Rule = (Head :- Body) ).

copy_predicate_clauses(Source, Target) :-
    pi_head(Source, From:Old),
    pi_head(Target, To:New),
    Old =.. [_|Arguments],
    ( New =.. [_|Arguments] -> true ; domain_error(same_arity, Target) ),
    dynamic(Target),
    forall(clause(From:Old, Body), assertz(To:(New :- From:Body))).

current_flag(Term) :-
    clause('$flags':'$flag'(Key, _), true),
    ( Key = Name/Arity -> functor(Term, Name, Arity) ; Term = Key ).
