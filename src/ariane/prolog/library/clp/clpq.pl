% Linear constraints on rational numbers. Others wait until they become linear.
:- module(clpq,
          [ bb_inf/3, bb_inf/4, dump/3, entailed/1, inf/2, inf/4, maximize/1, minimize/1, sup/2,
            sup/4, {}/1
          ]).
:- use_module(library(clp/linear)).
:- reexport(library(clp/linear), [clp_type/2, ordering/1]).

{Constraints} :- constrain(clpq, Constraints).
entailed(Constraint) :- is_entailed(clpq, Constraint).
dump(Targets, Names, Constraints) :- dumped(clpq, Targets, Names, Constraints).

inf(Expression, Infimum) :- extreme(clpq, -1, Expression, Infimum).
sup(Expression, Supremum) :- extreme(clpq, 1, Expression, Supremum).
inf(Expression, Infimum, Variables, Vertex) :-
    inf(Expression, Infimum),
    vertex(clpq, Expression = Infimum, Variables, Vertex).
sup(Expression, Supremum, Variables, Vertex) :-
    sup(Expression, Supremum),
    vertex(clpq, Expression = Supremum, Variables, Vertex).
minimize(Expression) :- inf(Expression, Least), {Expression = Least}.
maximize(Expression) :- sup(Expression, Most), {Expression = Most}.

bb_inf(Integers, Expression, Infimum) :- bb_inf(Integers, Expression, Infimum, _).
bb_inf(Integers, Expression, Infimum, Vertex) :-
    whole_infimum(clpq, Integers, Expression, Infimum, Vertex, 0).

attr_unify_hook(Attribute, Value) :- woken(clpq, Attribute, Value).
project_attributes(Named, _) :- projected(clpq, Named).
attribute_goals(Variable) --> shown(clpq, Variable).
