% Asking which predicates exist, and what they are like.

:- meta_predicate([current_predicate(:), current_predicate(?, :), predicate_property(:, ?)]).

current_predicate(M:Indicator) :-
    atom(M), nonvar(Indicator), Indicator = Name/Arity, atom(Name), integer(Arity), Arity >= 0, Arity =< 1024,
    !,
    functor(Head, Name, Arity),
    '$predicate'(M:Head, Definition),
    arg(1, Definition, Home),
    ( Home == system -> \+ sub_atom(Name, 0, _, _, $) ; true ).
current_predicate(Specification) :-
    '$scope'(Specification, M, Indicator),
    (   ( Indicator = Name/Given -> Extra = 0 ; Indicator = Name//Given, Extra = 2 ),
        ( var(Name) ; atom(Name) ),
        ( var(Given) ; integer(Given) )
    ->  true
    ;   '$error'(type_error(predicate_indicator, Indicator), current_predicate/1)
    ),
    ( var(Given) -> true ; Arity is Given + Extra ),
    ( var(Arity), M \== system -> Hidden = system ; Hidden = [] ),
    '$defined'(M, Name, Arity, Definition),
    arg(1, Definition, Home),
    Home \== Hidden,
    ( Home == system -> \+ sub_atom(Name, 0, _, _, $) ; true ),
    Arity >= Extra,
    Given is Arity - Extra.

current_predicate(Name, Qualified) :-
    '$scope'(Qualified, M, Head),
    ( var(Head) -> true ; '$must_be'(callable, Head, current_predicate/2) ),
    '$defined_head'(M, Head, Name, _, _).

predicate_property(Qualified, Property) :-
    '$scope'(Qualified, M, Head),
    (   nonvar(M), callable(Head)
    ->  (   '$predicate'(Qualified, Definition)
        ->  true
        ;   '$definition'(Qualified, _, _, _),  % which autoloads it
            '$predicate'(Qualified, Definition)
        )
    ;   ( var(Head) -> true ; callable(Head) ),
        '$defined_head'(M, Head, _, _, Definition)
    ),
    '$property'(Property, Definition, M, Head).

% As strip_module/3, but the module may be a variable.
'$scope'(Qualified, M, Term) :-
    strip_module(Qualified, Outer, Plain),
    ( nonvar(Plain), Plain = Inner:Term, var(Inner) -> M = Inner ; M = Outer, Term = Plain ).

'$defined_head'(M, Head, Name, Arity, Definition) :-
    ( compound(Head) -> compound_name_arity(Head, Name, Arity) ; atom(Head) -> Name = Head, Arity = 0 ; true ),
    '$defined'(M, Name, Arity, Definition),
    ( var(Head) -> functor(Head, Name, Arity) ; true ).

% The definition that M sees; or, if the question is open, each that M holds.
'$defined'(M, Name, Arity, Definition) :-
    (   atom(M), atom(Name), integer(Arity)
    ->  Arity >= 0, Arity =< 1024
    ;   '$each_predicate'(M, Name, Arity)
    ),
    functor(Head, Name, Arity),
    '$predicate'(M:Head, Definition).

% '$property'(?Property, +Definition, +Module, +Head)
'$property'(defined, _, _, _).
'$property'(visible, _, _, _).
'$property'(dynamic, predicate(_, true, _, _, _, _, _, _, _), _, _).
'$property'(static, predicate(_, false, _, _, _, _, _, _, _), _, _).
'$property'(built_in, predicate(system, _, _, _, _, _, _, _, _), _, _).
'$property'(system, predicate(system, _, _, _, _, _, _, _, _), _, _).
'$property'(imported_from(Home), Definition, M, _) :-
    arg(1, Definition, Home), Home \== M, Home \== user, Home \== system.
'$property'(foreign, predicate(_, _, true, _, _, _, _, _, _), _, _).
'$property'(multifile, predicate(_, _, _, true, _, _, _, _, _), _, _).
'$property'(discontiguous, predicate(_, _, _, _, true, _, _, _, _), _, _).
'$property'(tabled, predicate(_, _, _, _, _, true, _, _, _), _, _).
'$property'(tabled(How), predicate(Home, _, _, _, _, true, _, _, _), _, Head) :-
    ( tabling:is_incremental(Home:Head) -> ( How = variant ; How = incremental ) ; How = variant ).
'$property'(det, predicate(_, _, _, _, _, _, true, _, _), _, _).
'$property'(incremental, predicate(Home, _, _, _, _, Tabled, _, Dynamic, _), _, Head) :-
    ( Dynamic == true -> true ; Tabled == true, tabling:is_incremental(Home:Head) ).
'$property'(exported, _, M, Head) :- '$declared_property'(M, Head, exported).
'$property'(meta_predicate(Modes), _, M, Head) :- '$declared_property'(M, Head, meta_predicate(Modes)).
'$property'(interpreted, predicate(_, _, false, _, _, _, _, _, _), _, _).
'$property'(number_of_clauses(Count), predicate(_, _, false, _, _, _, _, _, Count), _, _).
'$property'(file(File), _, M, Head) :- '$declared_property'(M, Head, file(File)).
'$property'(line_count(Line), _, M, Head) :- '$declared_property'(M, Head, line_count(Line)).
'$property'(implementation_module(Home), Definition, _, _) :- arg(1, Definition, Home).
