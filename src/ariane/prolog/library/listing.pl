% Showing predicates and clauses, which is also there without this.
:- module(prolog_listing,
          [ listing/0, listing/1, listing/2, portray_clause/1, portray_clause/2, portray_clause/3
          ]).
:- meta_predicate listing(:, +).

listing(Predicates, Options) :- must_be(list, Options), listing(Predicates).

portray_clause(Stream, Clause, Options) :-
    option(variable_names(Names), Options, []),
    \+ \+ ( maplist(name_variable, Names), portray_clause(Stream, Clause) ).

name_variable(Name = Variable) :- ignore(Variable = '$VAR'(Name)).
