% Finding and counting the parts of a term.
:- module(occurs,
          [ contains_term/2, contains_var/2, free_of_term/2, free_of_var/2, occurrences_of_term/3,
            occurrences_of_var/3, sub_term/2, sub_term_shared_variables/3, sub_var/2
          ]).

sub_term(Term, Term).
sub_term(Part, Term) :- compound(Term), arg(_, Term, Argument), sub_term(Part, Argument).

sub_var(Variable, Term) :- sub_term(Part, Term), Part == Variable, !.

contains_term(Part, Term) :- sub_term(Part, Term), !.
contains_var(Variable, Term) :- sub_var(Variable, Term).
free_of_term(Part, Term) :- \+ sub_term(Part, Term).
free_of_var(Variable, Term) :- \+ sub_var(Variable, Term).

occurrences_of_term(Part, Term, Count) :- aggregate_all(count, sub_term(Part, Term), Count).
occurrences_of_var(Variable, Term, Count) :-
    aggregate_all(count, ( sub_term(Part, Term), Part == Variable ), Count).

sub_term_shared_variables(Part, Term, Shared) :-
    term_variables(Part, Variables),
    include(also_outside(Part, Term), Variables, Found),
    sort(Found, Shared).

also_outside(Part, Term, Variable) :-
    occurrences_of_var(Variable, Part, Inside),
    occurrences_of_var(Variable, Term, Everywhere),
    Everywhere > Inside.
