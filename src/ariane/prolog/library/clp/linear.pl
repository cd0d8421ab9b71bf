% Linear constraints, for library(clpq) and library(clpr), whose name is each first argument.
% A variable's attribute is in(system(IsReplaced, Constraints, _), _), in solved form.
:- module(clp_linear,
          [ clp_type/2, constrain/2, dumped/4, extreme/4, is_entailed/2, ordering/1, projected/2,
            shown//2, vertex/4, whole_infimum/6, woken/3
          ]).
:- use_module(library(clp/systems)).
:- '$extension'(reals).

constrain(Library, Constraints) :- phrase(conjunction(Constraints), List), post(Library, List, []).

conjunction(Constraint) --> { var(Constraint) }, !, { instantiation_error(Constraint) }.
conjunction((This, That)) --> !, conjunction(This), conjunction(That).
conjunction((This ; That)) --> !, ( conjunction(This) ; conjunction(That) ).
conjunction(Constraint) --> [Constraint].

post(Library, New, Known) :-
    connected_systems(Library, New, Known, Systems, Variables),
    constraints_of(Systems, Old),
    append(Old, New, All),
    '$clpqr_solve'(Library, All, [Solved, Fixed]),
    replace(Library, Systems, Variables, Solved),
    pairs_keys_values(Fixed, Unknowns, Values),
    Unknowns = Values.

constraints_of(Systems, Constraints) :- maplist(arg(2), Systems, Lists), append(Lists, Constraints).

known(Library, Term, Constraints) :-
    connected_systems(Library, Term, [], Systems, _),
    constraints_of(Systems, Constraints).

% A variable that the new constraints leave out, as when they fix it, loses its attribute.
replace(Library, Systems, Variables, Constraints) :-
    maplist(mark_replaced, Systems),
    maplist(leave(Library), Variables),
    term_variables(Constraints, Constrained),
    maplist(join(Library, system(_, Constraints, _)), Constrained).

mark_replaced(system(true, _, _)).
leave(Library, Variable) :- del_attr(Variable, Library).
join(Library, System, Variable) :- put_attr(Variable, Library, in(System, _)).

woken(Library, in(System, _), Value) :-
    ( ( var(Value) ; number(Value) ) -> true ; type_error(number, Value) ),
    ( arg(1, System, IsReplaced), var(IsReplaced) -> post(Library, [], [System]) ; true ).

is_entailed(Library, Constraint) :- negation(Constraint, Negation), \+ constrain(Library, Negation).

negation(Constraint, Negation) :-
    must_be(compound, Constraint),
    (   Constraint =.. [Name, Left, Right],
        memberchk(Name-Opposite,
                  [(=)-(=\=), (=:=)-(=\=), (=\=)-(=), (<)-(>=), (>)-(=<), (=<)-(>), (<=)-(>),
                   (>=)-(<)])
    ->  Negation =.. [Opposite, Left, Right]
    ;   Constraint = (This, That)
    ->  negation(This, NotThis), negation(That, NotThat), Negation = (NotThis ; NotThat)
    ;   Constraint = (This ; That)
    ->  negation(This, NotThis), negation(That, NotThat), Negation = (NotThis, NotThat)
    ;   type_error(constraint, Constraint)
    ).

% Sign is 1 for the supremum, and -1 for the infimum.
extreme(Library, Sign, Expression, Value) :-
    known(Library, Expression, Constraints),
    '$clpqr_supremum'(Library, Constraints, Sign * Expression, Supremum),
    Found is Sign * Supremum + 0,
    ( number(Value) -> constrain(Library, Value = Found) ; Value = Found ).

% Where a whole face is optimal, each variable in turn is taken to an end of its range.
vertex(Library, Optimum, Variables, Vertex) :-
    findall(Variables, ( constrain(Library, Optimum), maplist(to_an_end(Library), Variables) ),
            [Vertex]).

to_an_end(Library, Variable) :-
    ignore(( member(Sign, [-1, 1]), extreme(Library, Sign, Variable, End),
             constrain(Library, Variable = End) )).

whole_infimum(Library, Integers, Expression, Infimum, Vertex, Tolerance) :-
    must_be(list, Integers),
    must_be(number, Tolerance),
    known(Library, Integers-Expression, Constraints),
    '$clpqr_whole_infimum'(Library, Constraints, Expression, Integers, Tolerance,
                           [Infimum, Vertex]).

dumped(Library, Targets, Names, Constraints) :-
    must_be(list(var), Targets),
    known(Library, Targets, Known),
    '$clpqr_project'(Library, Known, Targets, Projected),
    copy_term_nat(Targets-Projected, Names-Constraints).

% Before an answer is shown, the variables that the query does not name are eliminated.
projected(Library, Named) :-
    connected_systems(Library, Named, [], Systems, Variables),
    constraints_of(Systems, Known),
    '$clpqr_project'(Library, Known, Named, Projected),
    replace(Library, Systems, Variables, Projected).

shown(Library, Variable) -->
    (   { get_attr(Variable, Library, in(system(IsShown, Constraints, _), _)), var(IsShown) }
    ->  { IsShown = true, comma_list(Conjunction, Constraints) }, [{Conjunction}]
    ;   []
    ).

clp_type(Variable, Library) :- member(Library, [clpq, clpr]), get_attr(Variable, Library, _), !.

% It would only choose which variable of an equation is shown on the left.
ordering(Order) :- must_be(nonvar, Order).
