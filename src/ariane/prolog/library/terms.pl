% Comparing, measuring and rewriting terms.
:- module(terms,
          [ acyclic_term/1, cyclic_term/1, foldsubterms/4, foldsubterms/5, mapargs/3, mapsubterms/3,
            mapsubterms_var/3, same_functor/2, same_functor/3, same_functor/4, subsumes/2,
            subsumes_chk/2, term_factorized/3, term_hash/2, term_hash/4, term_size/2,
            term_subsumer/3, term_variables/2, term_variables/3, variant/2
          ]).
:- meta_predicate
    foldsubterms(3, +, +, -), foldsubterms(4, +, ?, +, -), mapargs(2, ?, ?), mapsubterms(2, ?, ?),
    mapsubterms_var(2, ?, ?).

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

term_hash(Term, Depth, Range, Hash) :-
    must_be(integer, Depth),
    must_be(positive_integer, Range),
    top_levels(Depth, Term, Top),
    term_hash(Top, Whole),
    ( var(Whole) -> true ; Hash is Whole mod Range ).

top_levels(Depth, Term, Top) :-
    (   Depth =:= 0
    ->  Top = []
    ;   Depth > 0, compound(Term)
    ->  Below is Depth - 1, mapargs(top_levels(Below), Term, Top)
    ;   Top = Term
    ).

same_functor(This, That) :- same_functor(This, That, _, _).
same_functor(This, That, Arity) :- same_functor(This, That, _, Arity).
same_functor(This, That, Name, Arity) :-
    (   nonvar(That)
    ->  functor(That, Name, Arity), functor(This, Name, Arity)
    ;   functor(This, Name, Arity), functor(That, Name, Arity)
    ).

mapargs(Goal, Old, New) :-
    same_functor(Old, New),
    Old =.. [_|Olds],
    New =.. [_|News],
    maplist(Goal, Olds, News).

mapsubterms(Goal, Old, New) :- foldsubterms(bound_part(Goal), Old, New, [], _).
mapsubterms_var(Goal, Old, New) :- foldsubterms(any_part(Goal), Old, New, [], _).

bound_part(Goal, Old, New, State, State) :- nonvar(Old), call(Goal, Old, New).
any_part(Goal, Old, New, State, State) :- call(Goal, Old, New).

foldsubterms(Goal, Term, First, Last) :- foldsubterms(unchanged(Goal), Term, _, First, Last).

unchanged(Goal, Term, Term, Before, After) :- call(Goal, Term, Before, After).

% The tails of a list, and the tag and keys of a dict, are not among its parts.
foldsubterms(Goal, Old, New, First, Last) :-
    (   call(Goal, Old, New, First, Last)
    ->  true
    ;   \+ compound(Old)
    ->  New = Old, Last = First
    ;   is_list(Old)
    ->  foldl(foldsubterms(Goal), Old, New, First, Last)
    ;   is_dict(Old)
    ->  dict_pairs(Old, Tag, Pairs),
        pairs_keys_values(Pairs, Keys, Olds),
        foldl(foldsubterms(Goal), Olds, News, First, Last),
        pairs_keys_values(Changed, Keys, News),
        dict_pairs(New, Tag, Changed)
    ;   compound_name_arguments(Old, Name, Olds),
        same_length(Olds, News),
        compound_name_arguments(New, Name, News),
        foldl(foldsubterms(Goal), Olds, News, First, Last)
    ).

% In SWI-Prolog's cells of 8 bytes. A part that is shared counts each time that it occurs.
term_size(Term, Size) :-
    ( cyclic_term(Term) -> term_factorized(Term, Top, Parts) ; Top = Term, Parts = [] ),
    aggregate_all(sum(Cells), ( ( Whole = Top ; member(_ = Whole, Parts) ),
                                sub_term(Part, Whole), cells(Part, Cells) ), Size).

cells(Part, Cells) :- compound(Part), compound_name_arity(Part, _, Arity), Cells is Arity + 1.
cells(Part, 3) :- float(Part).
cells(Part, Cells) :- string(Part), string_length(Part, Length), Cells is 3 + (Length + 1) // 8.
cells(Part, Cells) :- integer(Part), abs(Part) >= 1 << 56, Cells is 4 + msb(abs(Part)) // 64.

% Each compound that occurs twice becomes a variable, which an equation defines.
term_factorized(Term, Skeleton, Equations) :-
    empty_assoc(None),
    note_parts(Term, None, Parts),
    assoc_to_list(Parts, All),
    convlist(equation(Parts), All, Equations),
    abbreviated(Parts, Term, Skeleton).

note_parts(Term, Old, New) :-
    (   \+ compound(Term)
    ->  New = Old
    ;   get_assoc(Term, Old, Name)
    ->  Name = name(_), New = Old
    ;   put_assoc(Term, Old, _, Noted),
        compound_name_arguments(Term, _, Arguments),
        foldl(note_parts, Arguments, Noted, New)
    ).

equation(Parts, Term-Name, Variable = Value) :-
    nonvar(Name),
    Name = name(Variable),
    mapargs(abbreviated(Parts), Term, Value).

abbreviated(Parts, Term, Short) :-
    (   \+ compound(Term)
    ->  Short = Term
    ;   get_assoc(Term, Parts, Name), nonvar(Name)
    ->  Name = name(Short)
    ;   mapargs(abbreviated(Parts), Term, Short)
    ).
