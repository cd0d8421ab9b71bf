% Attributed variables: waking their goals, and turning their attributes back into goals.

:- meta_predicate([call_residue_vars(0, -), residual_goals(2)]).

% '$wake'(+Pending): each is '$'(Attributes, Value) for a variable that was bound, or a goal.
'$wake'([]).
'$wake'([Item|Items]) :-
    (   Item = '$'(Attributes, Value)
    ->  '$unify_hooks'(Attributes, Value)
    ;   call(Item)
    ),
    '$wake'(Items).

'$unify_hooks'([], _).
'$unify_hooks'(att(Module, Attribute, More), Value) :-
    '$call_in'(attr_unify_hook(Attribute, Value), Module),
    '$unify_hooks'(More, Value).

del_attrs(Term) :- ( attvar(Term) -> put_attrs(Term, []) ; true ).

% The machine notes each variable that is given an attribute, so it is found even if out of reach.
call_residue_vars(Goal, Variables) :-
    '$residues'(Outer, []),
    call(Goal),
    '$residues'(Noted, Outer),
    '$attributed'(Noted, Attributed),
    term_variables(Attributed, Found),
    ( Outer == false -> true ; '$reverse'(Found, Outer, All), '$residues'(_, All) ),
    Variables = Found.

'$attributed'([], []).
'$attributed'([Term|Terms], Variables) :-
    ( attvar(Term) -> Variables = [Term|More] ; Variables = More ),
    '$attributed'(Terms, More).

% A module may change attributes as it describes them, so that a constraint is given only once.
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Found),
    sort(Found, Variables),  % oldest first, as in SWI-Prolog
    (   Variables == []
    ->  copy_term(Term, Copy),
        Goals = []
    ;   findall(Plain,
                ( '$residuals'(Variables, Residuals, []), copy_term_nat(Term-Residuals, Plain) ),
                [Copy-Goals])
    ).

'$residuals'([], Goals, Goals).
'$residuals'([Variable|Variables], Goals, Tail) :-
    (   get_attrs(Variable, Attributes)
    ->  '$attribute_goals'(Attributes, Variable, Goals, Rest)
    ;   Rest = Goals
    ),
    '$residuals'(Variables, Rest, Tail).

'$attribute_goals'([], _, Goals, Goals).
'$attribute_goals'(att(Module, Value, More), Variable, Goals, Tail) :-
    (   nonvar(Variable)
    ->  Goals = Rest
    ;   '$definition'(Module:attribute_goals(_, _, _), Module, Kind, _),
        Kind \== undefined,
        '$call_in'(attribute_goals(Variable, Goals, Rest), Module)
    ->  true
    ;   Goals = [put_attr(Variable, Module, Value)|Rest]
    ),
    '$attribute_goals'(More, Variable, Rest, Tail).

% A library that holds constraints apart from variables names a grammar rule that lists them.
residual_goals(Rule) :-
    ( '$global'('$residual_rules', Older) -> true ; Older = [] ),
    ( memberchk(Rule, Older) -> true ; nb_setval('$residual_rules', [Rule|Older]) ).

prolog:residual_goals(Goals, Tail) :- '$stored_goals'(Goals, Tail).

'$stored_goals'(Goals, Tail) :-
    ( '$global'('$residual_rules', Rules) -> '$stored_goals'(Rules, Goals, Tail) ; Goals = Tail ).

'$stored_goals'([], Goals, Goals).
'$stored_goals'([Rule|Older], Goals, Tail) :-
    '$stored_goals'(Older, Goals, Rest),
    ( call(Rule, Rest, Tail) -> true ; Rest = Tail ).

% As copy_term/3, with those goals before the variables' own.
'$copy_answer'(Term, Copy, Residuals) :-
    '$project_attributes'(Term),
    ( '$is_conditional' -> wfs:delayed_goals(Stored, More) ; Stored = More ),
    '$stored_goals'(More, Tail),
    copy_term(t(Term, Stored, Tail), t(Copy, Residuals, Goals), Goals).

% A solver may first simplify its constraints to those on the query's own variables.
'$project_attributes'(Term) :-
    term_attvars(Term, Attributed),
    findall(Module,
            ( '$member'(Variable, Attributed), get_attrs(Variable, All),
              '$attribute_module'(All, Module) ), Found),
    sort(Found, Modules),
    term_variables(Term, Named),
    '$project_each'(Modules, Named, Attributed).

'$attribute_module'(att(Own, _, More), Module) :-
    ( Module = Own ; '$attribute_module'(More, Module) ).

'$project_each'([], _, _).
'$project_each'([Module|Modules], Named, Attributed) :-
    (   '$definition'(Module:project_attributes(_, _), Module, Kind, _), Kind \== undefined
    ->  ignore('$call_in'(project_attributes(Named, Attributed), Module))
    ;   true
    ),
    '$project_each'(Modules, Named, Attributed).
