% Built-in predicates on terms that programs seldom need.
:- module('$terms',
          [ copy_term/4, copy_term_nat/4, functor/4, is_most_general_term/1, nb_linkval/2,
            nonground/2, var_number/2
          ]).

nonground(Term, Variable) :- term_variables(Term, [Variable|_]).

var_number(Term, Number) :- nonvar(Term), Term = '$VAR'(Number).

is_most_general_term(Term) :-
    (   is_list(Term)
    ->  Parts = Term
    ;   callable(Term), Term =.. [_|Parts]
    ),
    term_attvars(Parts, []),
    term_variables(Parts, Variables),
    Variables == Parts.

% Only the variables of Renamed are replaced.
copy_term(Renamed, Term, Fresh, Copy) :-
    other_variables(Renamed, Term, Kept),
    copy_term(t(Kept, Renamed, Term), t(Kept, Fresh, Copy)).

copy_term_nat(Renamed, Term, Fresh, Copy) :-
    other_variables(Renamed, Term, Kept),
    copy_term_nat(t(Kept, Renamed, Term), t(Kept, Fresh, Copy)).

other_variables(Known, Term, Others) :-
    term_variables(Known, First),
    term_variables(First-Term, All),
    append(First, Others, All).

% The value is copied, which only a program that goes on to change the original can tell.
nb_linkval(Name, Value) :- nb_setval(Name, Value).

functor(Term, Name, Arity, Type) :-
    (   compound(Term)
    ->  compound_name_arity(Term, Name, Arity), memberchk(Type, [compound, callable])
    ;   nonvar(Term)
    ->  Name = Term, Arity = 0,
        ( atom(Term) -> memberchk(Type, [atom, callable, atomic]) ; Type = atomic )
    ;   Type == compound
    ->  compound_name_arity(Term, Name, Arity)
    ;   functor(Term, Name, Arity), functor(Term, _, _, Type)
    ).
