% All the solutions of a goal.

:- meta_predicate([
       findall(?, 0, -), findall(?, 0, -, ?), findnsols(+, ?, 0, -), findnsols(+, ?, 0, -, ?),
       bagof(?, ^, -), setof(?, ^, -)
   ]).

findall(Template, Goal, List) :- '$findall'(Template, Goal, List, []).
findall(Template, Goal, List, Tail) :- '$findall'(Template, Goal, List, Tail).

'$findall'(Template, Goal, List, Tail) :-
    '$open_bag'(Bag),
    (   '$call_collected'(Goal),
        '$add_to_bag'(Bag, Template)
    ;   '$close_bag'(Bag, List, Tail)
    ).

findnsols(Count, Template, Goal, List) :- findnsols(Count, Template, Goal, List, []).

findnsols(Count, Template, Goal, List, Tail) :-
    ( nonvar(Count), Count = count(Size) -> true ; Size = Count ),
    '$must_be'(nonneg, Size, findnsols/4),
    (   Size =:= 0
    ->  List = Tail
    ;   copy_term(Template-Goal, Item-Copy),
        '$chunks'(Size, Item, Copy, chunk(0, []), Reversed),
        '$reverse'(Reversed, Tail, List)
    ).

'$chunks'(Size, Template, Goal, Chunk, Reversed) :-
    (   '$call_det'(Goal, Last)
    *-> '$add_to_chunk'(Chunk, Template, Held),
        ( Held =:= Size -> true ; Last == true ),
        ( Last == true -> ! ; true ),
        arg(2, Chunk, Reversed),
        nb_setarg(1, Chunk, 0),
        nb_setarg(2, Chunk, [])
    ;   !,
        Reversed = []
    ).
'$chunks'(_, _, _, chunk(_, Reversed), Reversed).

'$add_to_chunk'(Chunk, Template, Held) :-
    Chunk = chunk(Before, Older),
    Held is Before + 1,
    nb_setarg(1, Chunk, Held),
    nb_setarg(2, Chunk, [Template|_]),
    arg(2, Chunk, Cell),
    nb_linkarg(2, Cell, Older).

'$reverse'([], List, List).
'$reverse'([X|Xs], Tail, List) :- '$reverse'(Xs, [X|Tail], List).

bagof(Template, Quantified, Bag) :-
    '$quantified'(Quantified, user, Goal, Template, Bound),
    term_variables(Bound, Hidden),
    term_variables(Hidden-Goal, All),
    '$drop_prefix'(Hidden, All, Free),
    (   Free == []
    ->  findall(Template, Goal, Answers),
        Answers = [_|_],
        Bag = Answers
    ;   Witness =.. [v|Free],
        findall(Witness-Template, Goal, Pairs),
        '$share_variables'(Pairs, _),
        keysort(Pairs, [Key-Value|Sorted]),
        '$each_group'(Sorted, Key, Value, Witness, Bag)
    ).

setof(Template, Goal, Set) :-
    bagof(Template, Goal, Bag),
    sort(Bag, Set).

'$quantified'(Term, M, Goal, Bound0, Bound) :-
    (   var(Term)
    ->  Goal = M:Term, Bound = Bound0
    ;   Term = Variables^Inner
    ->  '$quantified'(Inner, M, Goal, Variables-Bound0, Bound)
    ;   Term = Module:Inner, atom(Module)
    ->  '$quantified'(Inner, Module, Goal, Bound0, Bound)
    ;   Goal = M:Term, Bound = Bound0
    ).

'$drop_prefix'([], List, List).
'$drop_prefix'([_|Prefix], [_|List], Rest) :- '$drop_prefix'(Prefix, List, Rest).

% Witnesses that are variants become identical, so that sorting brings them together.
'$share_variables'([], _).
'$share_variables'([Witness-_|Pairs], Shared) :-
    term_variables(Witness, Shared, _),
    '$share_variables'(Pairs, Shared).

'$each_group'(Pairs, Key, Value, Witness, Bag) :-
    '$same_key'(Pairs, Key, Values, Rest),
    (   Rest = [NextKey-NextValue|More]
    ->  (   Witness = Key, Bag = [Value|Values]
        ;   '$each_group'(More, NextKey, NextValue, Witness, Bag)
        )
    ;   Witness = Key, Bag = [Value|Values]
    ).

'$same_key'([], _, [], []).
'$same_key'([Other-Value|Pairs], Key, Values, Rest) :-
    (   Other == Key
    ->  Values = [Value|More],
        '$same_key'(Pairs, Key, More, Rest)
    ;   Values = [],
        Rest = [Other-Value|Pairs]
    ).
