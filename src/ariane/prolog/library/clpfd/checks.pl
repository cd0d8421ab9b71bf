% Checks of arguments.

raise(Formal) :- throw(error(Formal, _)).

need_bound(Term) :- ( var(Term) -> raise(instantiation_error) ; true ).

need_ground(Term) :- ( ground(Term) -> true ; raise(instantiation_error) ).

need_integer(Term) :-
    (   integer(Term)
    ->  true
    ;   need_bound(Term),
        raise(type_error(integer, Term))
    ).

% An operand is a variable or an integer.
is_operand(Term) :- ( var(Term) -> true ; integer(Term) ).

need_operand(Term) :- ( var(Term) -> true ; need_integer(Term) ).

need_list(Term) :-
    '$skip_list'(_, Term, Tail),
    (   Tail == []
    ->  true
    ;   need_bound(Tail),
        raise(type_error(list, Term))
    ).

need_integers(List) :- need_list(List), maplist(need_integer, List).

need_operands(List) :-
    ( '$fd_operands'(List) -> true ; need_list(List), maplist(need_operand, List) ).

need_one_of(Term, Choices, Domain) :-
    need_bound(Term),
    (   memberchk(Term, Choices)
    ->  true
    ;   raise(domain_error(Domain, Term))
    ).
