% Translates grammar rules into clauses.

dcg_translate_rule((Head --> Body), Clause) :-
    '$must_be_finite'((Head --> Body)),
    '$grammar_clause'(Head, Body, Made),
    Clause = Made.

'$must_be_finite'(Term) :- ( acyclic_term(Term) -> true ; throw(error(type_error(acyclic_term, Term), _)) ).

'$grammar_clause'(Head, Body, (Extended :- Goal)) :-
    (   nonvar(Head), Head = (Nonterminal, PushedBack)
    ->  '$extended'(Nonterminal, Before, After, Extended),
        '$translate'(Body, Before, Rest, Main),
        '$translate'(PushedBack, After, Rest, Last),
        Goal = (Main, Last)
    ;   '$extended'(Head, Before, After, Extended),
        '$translate'(Body, Before, After, Goal)
    ).

% For the loader: terminals that start the body go into the head, where they are indexed.
'$indexed_grammar_clause'((Head --> Body), Clause) :-
    (   nonvar(Head), Head \= (_, _), nonvar(Body),
        ( Body = (First, Rest) -> true ; First = Body, Rest = [] ),
        '$terminals'(First, Middle, Before)
    ->  '$extended'(Head, Before, After, Extended),
        ( Body = (_, _) -> '$translate'(Rest, Middle, After, Goal) ; After = Middle, Goal = true ),
        Clause = (Extended :- Goal)
    ;   '$grammar_clause'(Head, Body, Clause)
    ).

% Goal is true when Body describes the list Before less its end After.
'$grammar_body'(Body, Before, After, Goal) :- '$must_be_finite'(Body), '$translate'(Body, Before, After, Goal).

'$translate'(Body, S0, S, Goal) :- ( var(Body) -> Goal = phrase(Body, S0, S) ; '$translated'(Body, S0, S, Goal) ).

'$translated'((A, B), S0, S, (GA, GB)) :- !, '$translate'(A, S0, S1, GA), '$translate'(B, S1, S, GB).
'$translated'((A -> B), S0, S, (GA -> GB)) :- !, '$translate'(A, S0, S1, GA), '$translate'(B, S1, S, GB).
'$translated'((A *-> B), S0, S, (GA *-> GB)) :- !, '$translate'(A, S0, S1, GA), '$translate'(B, S1, S, GB).
'$translated'((A ; B), S0, S, (GA ; GB)) :- !, '$translate'(A, S0, S, GA), '$translate'(B, S0, S, GB).
'$translated'((A | B), S0, S, (GA ; GB)) :- !, '$translate'(A, S0, S, GA), '$translate'(B, S0, S, GB).
'$translated'(Module:A, S0, S, Module:GA) :- atom(Module), !, '$translate'(A, S0, S, GA).
'$translated'(\+ A, S0, S, (\+ GA, S = S0)) :- !, '$translate'(A, S0, _, GA).
'$translated'({Goal}, S0, S, (Goal, S = S0)) :- !.
'$translated'(!, S0, S, (!, S = S0)) :- !.
'$translated'({}, S0, S, S0 = S) :- !.
'$translated'(Body, S0, S, Goal) :-
    ( '$terminals'(Body, S, List) -> Goal = (S0 = List) ; '$extended'(Body, S0, S, Goal) ).

% List is the terminals of Body, followed by Tail.
'$terminals'(Body, Tail, List) :-
    (   string(Body)
    ->  string_codes(Body, Items)
    ;   nonvar(Body),
        ( Body == [] -> true ; Body = [_|_] ),
        ( is_list(Body) -> Items = Body ; '$must_be_list'(Body, dcg_translate_rule/2) )
    ),
    '$followed_by'(Items, Tail, List).

'$followed_by'([], Tail, Tail).
'$followed_by'([Item|Items], Tail, [Item|List]) :- '$followed_by'(Items, Tail, List).

'$extended'(Nonterminal, S0, S, Goal) :-
    (   var(Nonterminal)
    ->  throw(error(instantiation_error, _))
    ;   Nonterminal = Module:Plain, atom(Module)
    ->  Goal = Module:Extended,
        '$extended'(Plain, S0, S, Extended)
    ;   callable(Nonterminal), Nonterminal \= [_|_]
    ->  ( atom(Nonterminal) -> Name = Nonterminal, Own = [] ; compound_name_arguments(Nonterminal, Name, Own) ),
        '$followed_by'(Own, [S0, S], Arguments),
        compound_name_arguments(Goal, Name, Arguments)
    ;   throw(error(type_error(callable, Nonterminal), _))
    ).
