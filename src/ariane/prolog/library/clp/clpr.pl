% Linear constraints on floats. Others wait until they become linear.
:- module(clpr,
          [ bb_inf/3, bb_inf/5, dump/3, entailed/1, inf/2, inf/4, maximize/1, minimize/1, sup/2,
            sup/4, {}/1
          ]).
:- use_module(library(clp/linear)).
:- reexport(library(clp/linear), [clp_type/2, ordering/1]).

{Constraints} :- constrain(clpr, Constraints).
entailed(Constraint) :- is_entailed(clpr, Constraint).
dump(Targets, Names, Constraints) :- dumped(clpr, Targets, Names, Constraints).

inf(Expression, Infimum) :- extreme(clpr, -1, Expression, Infimum).
sup(Expression, Supremum) :- extreme(clpr, 1, Expression, Supremum).
inf(Expression, Infimum, Variables, Vertex) :-
    inf(Expression, Infimum),
    vertex(clpr, Expression = Infimum, Variables, Vertex).
sup(Expression, Supremum, Variables, Vertex) :-
    sup(Expression, Supremum),
    vertex(clpr, Expression = Supremum, Variables, Vertex).
minimize(Expression) :- inf(Expression, Least), {Expression = Least}.
maximize(Expression) :- sup(Expression, Most), {Expression = Most}.

bb_inf(Integers, Expression, Infimum) :- bb_inf(Integers, Expression, Infimum, _, 0.001).
bb_inf(Integers, Expression, Infimum, Vertex, Tolerance) :-
    whole_infimum(clpr, Integers, Expression, Infimum, Vertex, Tolerance).

attr_unify_hook(Attribute, Value) :- woken(clpr, Attribute, Value).
project_attributes(Named, _) :- projected(clpr, Named).
attribute_goals(Variable) --> shown(clpr, Variable).
