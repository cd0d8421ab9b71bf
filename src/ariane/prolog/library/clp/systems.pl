% What CLP(B), CLP(Q) and CLP(R) share. Connected variables each have the attribute in(System, _),
% with the same system(IsReplaced, Constraints, _). A change makes a new system of the old ones.
:- module(clp_systems, [connected_systems/5]).

% Systems are Known and those that Term or they reach; Variables are those of Term and of them all.
connected_systems(Module, Term, Known, Systems, Variables) :-
    maplist(arg(2), Known, Constraints),
    term_variables(Term-Constraints, Reached),
    foldl(add_system(Module), Reached, Known, Found),
    (   same_length(Known, Found)
    ->  Systems = Known, Variables = Reached
    ;   connected_systems(Module, Term, Found, Systems, Variables)
    ).

add_system(Module, Variable, Old, New) :-
    (   get_attr(Variable, Module, in(System, _)),
        System = system(Mark, _, _),
        var(Mark),
        \+ ( member(system(Other, _, _), Old), Other == Mark )
    ->  New = [System|Old]
    ;   New = Old
    ).
