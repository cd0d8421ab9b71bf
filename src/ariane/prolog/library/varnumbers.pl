% Turning the terms that numbervars/3 makes back into variables.
:- module(varnumbers,
          [ max_var_number/3, numbervars/1, varnumbers/2, varnumbers/3, varnumbers_names/3
          ]).

varnumbers(Numbered, Term) :- varnumbers(Numbered, 0, Term).
varnumbers(Numbered, Start, Term) :- restored(Numbered, from(Start), Term, _).

varnumbers_names(Numbered, Term, Names) :-
    restored(Numbered, all, Term, Variables),
    assoc_to_list(Variables, Pairs),
    maplist(binding, Pairs, Names).

binding(Name-Variable, Name = Variable).

restored(Numbered, Which, Term, Variables) :-
    ( acyclic_term(Numbered) -> true ; domain_error(acyclic_term, Numbered) ),
    empty_assoc(None),
    foldsubterms(variable(Which), Numbered, Term, None, Variables).

variable(Which, Term, Variable, Old, New) :-
    nonvar(Term),
    Term = '$VAR'(Name),
    ( Which = from(Start) -> integer(Name), Name >= Start ; true ),
    ( get_assoc(Name, Old, Variable) -> New = Old ; put_assoc(Name, Old, Variable, New) ).

max_var_number(Term, Start, Max) :- foldsubterms(greater_number, Term, Start, Max).

greater_number(Term, Old, New) :-
    var_number(Term, Number),
    integer(Number),
    New is max(Old, Number).
