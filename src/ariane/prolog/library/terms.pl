% Looking inside terms, and rewriting them.
:- module(terms,
          [ contains_term/2, contains_var/2, free_of_term/2, free_of_var/2, mapargs/3,
            mapsubterms/3, occurrences_of_term/3, occurrences_of_var/3, same_functor/2,
            sub_term/2, sub_var/2, subsumes/2, subsumes_chk/2, term_subsumer/3, variant/2,
            varnumbers/2
          ]).
:- meta_predicate mapargs(2, ?, ?), mapsubterms(2, ?, ?).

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

variant(This, That) :- This =@= That.
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).
subsumes(General, Specific) :- subsumes_term(General, Specific), General = Specific.

% The most specific term that is more general than both.
term_subsumer(This, That, General) :- subsumer(This, That, General, [], _).

subsumer(This, That, General, Seen, Known) :-
    (   This == That
    ->  General = This, Known = Seen
    ;   compound(This), compound(That),
        compound_name_arguments(This, Name, These),
        compound_name_arguments(That, Name, Those),
        same_length(These, Those)
    ->  foldl(subsumer, These, Those, Arguments, Seen, Known),
        compound_name_arguments(General, Name, Arguments)
    ;   member(Pair-Variable, Seen), Pair == This/That
    ->  General = Variable, Known = Seen
    ;   Known = [This/That-General|Seen]
    ).

% Undoes numbervars/3.
varnumbers(Numbered, Term) :- mapsubterms(numbered_variable(_), Numbered, Term).

numbered_variable(Variables, '$VAR'(Number), Variable) :-
    integer(Number),
    memberchk(Number-Variable, Variables).

same_functor(This, That) :-
    (   nonvar(This)
    ->  functor(This, Name, Arity), functor(That, Name, Arity)
    ;   functor(That, Name, Arity), functor(This, Name, Arity)
    ).

mapargs(Goal, Old, New) :-
    same_functor(Old, New),
    Old =.. [_|Olds],
    New =.. [_|News],
    maplist(Goal, Olds, News).

mapsubterms(Goal, Old, New) :-
    (   nonvar(Old), call(Goal, Old, New)
    ->  true
    ;   compound(Old)
    ->  mapargs(mapsubterms(Goal), Old, New)
    ;   New = Old
    ).
