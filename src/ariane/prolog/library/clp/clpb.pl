% Constraints on variables that are 0 or 1, solved with binary decision diagrams.
%
% A variable's attribute is in(System, Rank). Rank orders the variables by first use.
% Connected variables share system(IsReplaced, Diagram, Formulas); the formulas are for answers.
:- module(clpb,
          [ labeling/1, random_labeling/2, sat/1, sat_count/2, taut/2, weighted_maximum/3,
            op(300, fy, ~), op(500, yfx, #)
          ]).
:- use_module(library(clp/systems)).
:- '$extension'(booleans).

sat(Formula) :- post(Formula, [], [Formula]).

post(Term, Known, Shown) :-
    in_context(Term, Known, Systems, Whole, Variables),
    '$clpb_solve'(Whole * Term, Variables, Diagram, Equations),
    foldl(replace, Systems, Shown, Formulas),
    maplist(join(system(_, Diagram, Formulas)), Variables),
    % The diagram implies these equations, so binding them need not wake the hook.
    maplist(leave, Equations, Lefts, Rights),
    Lefts = Rights.

replace(system(true, _, Own), Later, All) :- append(Own, Later, All).

join(System, Variable) :- rank(Variable, Rank), put_attr(Variable, clpb, in(System, Rank)).

leave(Variable = Value, Variable, Value) :-
    ( var(Value) -> del_attr(Value, clpb) ; del_attr(Variable, clpb) ).

rank(Variable, Rank) :-
    (   get_attr(Variable, clpb, in(_, Rank))
    ->  true
    ;   ( nb_current('$clpb_rank', Last) -> Rank is Last + 1 ; Rank = 0 ),
        nb_setval('$clpb_rank', Rank),
        put_attr(Variable, clpb, in(none, Rank))
    ).

% Whole is all that is known of the variables of Term, and Variables are those of both, by rank.
in_context(Term, Systems, Whole, Variables) :- in_context(Term, [], Systems, Whole, Variables).
in_context(Term, Known, Systems, *(Diagrams), Variables) :-
    connected_systems(clpb, Term, Known, Systems, All),
    maplist(arg(2), Systems, Diagrams),
    map_list_to_pairs(rank, All, Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Variables).

attr_unify_hook(in(System, _), Value) :-
    (   System = system(IsReplaced, _, _), var(IsReplaced)
    ->  post(1, [System], [])
    ;   ( Value == 0 ; Value == 1 )
    ->  true
    ;   post(+([1, Value]), [], [])
    ).

taut(Formula, Truth) :-
    ( impossible(Formula) -> Truth = 0 ; impossible(~Formula) -> Truth = 1 ).

impossible(Formula) :-
    \+ \+ ( in_context(Formula, _, Whole, Variables),
            '$clpb_is_false'(Whole * Formula, Variables) ).

sat_count(Formula, Count) :-
    term_variables(Formula, Counted),
    findall(Found, ( in_context(Formula, _, Whole, Variables),
                     '$clpb_count'(Whole * Formula, Variables, Counted, Found) ), [Count]).

labeling(Booleans) :-
    unknowns(Booleans, Unknowns),
    maplist(weightless, Unknowns, Weighed),
    assign_best(Weighed).

weightless(Variable, Variable-0).

weighted_maximum(Weights, Booleans, Maximum) :-
    must_be(list(integer), Weights),
    unknowns(Booleans, _),
    pairs_keys_values(Pairs, Booleans, Weights),
    exclude(ground, Pairs, Weighed),
    assign_best(Weighed),
    foldl(add_weight, Pairs, 0, Maximum).

add_weight(Value-Weight, Old, New) :- New is Old + Value * Weight.

assign_best(Weighed) :-
    pairs_keys(Weighed, Unknowns),
    in_context(Unknowns, Systems, Whole, Variables),
    '$clpb_best'(Whole, Variables, Weighed, Values),
    % When nothing is left to propagate to, the hooks are spared.
    (   same_length(Unknowns, Variables), is_set(Unknowns)
    ->  maplist(arg(1), Systems, Marks), maplist(=(true), Marks)
    ;   true
    ),
    Unknowns = Values.

random_labeling(Seed, Booleans) :-
    must_be(integer, Seed),
    unknowns(Booleans, Unknowns),
    in_context(Unknowns, _, Whole, Variables),
    '$clpb_random'(Whole, Variables, Unknowns, Seed, Values),
    Unknowns = Values.

unknowns(Booleans, Unknowns) :-
    must_be(list, Booleans),
    (   member(Item, Booleans), nonvar(Item), Item \== 0, Item \== 1
    ->  domain_error(clpb_variable, Item)
    ;   true
    ),
    term_variables(Booleans, Unknowns).

attribute_goals(Variable) -->
    (   { get_attr(Variable, clpb, in(system(_, '$bdd'(_, Arguments), Formulas), _)) }
    ->  { foldl(conjuncts, Formulas, Conjuncts, []),
          convlist(normal_form, Conjuncts, Forms),
          list_to_set(Forms, Distinct),
          term_variables(Arguments, Variables),
          exclude(occurs_in(Distinct), Variables, Free),
          maplist(leave_system, Variables)
        },
        foldl(goal, Distinct),
        foldl(free_goal, Free)
    ;   []
    ).

leave_system(Variable) :- rank(Variable, Rank), put_attr(Variable, clpb, in(none, Rank)).
occurs_in(Term, Variable) :- sub_var(Variable, Term).
goal(Formula) --> [clpb:sat(Formula)].
free_goal(Variable) --> goal(Variable =:= Variable).

conjuncts(Formula) -->
    ( { nonvar(Formula), Formula = This * That } -> conjuncts(This), conjuncts(That) ; [Formula] ).

% Fails for a tautology. A formula of many variables has too long a normal form, and stays as it is.
normal_form(Formula, Form) :-
    term_variables(Formula, Found),
    (   length(Found, Count), Count > 10
    ->  Form = Formula
    ;   map_list_to_pairs(rank, Found, Ranked),
        keysort(Ranked, Sorted),
        pairs_values(Sorted, Variables),
        '$clpb_monomials'(Formula, Variables, Monomials),
        Monomials \== [[]],
        equation(Monomials, Form)
    ).

equation([[], [First]|Rest], First =:= Sum) :- var(First), !, sum(Rest, Sum).
equation([[First]|Rest], First =\= Sum) :- var(First), !, sum(Rest, Sum).
equation(Monomials, Sum) :- sum(Monomials, Sum).

sum(Monomials, Sum) :- maplist(folded(*, 1), Monomials, Products), folded(#, 0, Products, Sum).

folded(Operator, Empty, Operands, Term) :-
    ( Operands = [First|Rest] -> foldl(operation(Operator), Rest, First, Term) ; Term = Empty ).

operation(Operator, Right, Left, Term) :- Term =.. [Operator, Left, Right].
