% Sets that backtracking does not undo, as hash tables. Variants count as the same item.
% A bucket is a chain of link(Item, Next), which grows at its end so that nothing is copied twice.
:- module(nb_set,
          [add_nb_set/2, add_nb_set/3, empty_nb_set/1, gen_nb_set/2, nb_set_to_list/2, size_nb_set/2]).

empty_nb_set(nb_set(Buckets, 0)) :- buckets(4, Buckets).

buckets(Count, Buckets) :-
    findall(end, between(1, Count, _), Ends),
    Buckets =.. [buckets|Ends].

size_nb_set(nb_set(_, Size), Size).

add_nb_set(Item, Set) :- add_nb_set(Item, Set, _).

add_nb_set(Item, Set, IsNew) :-
    Set = nb_set(Buckets, Size),
    bucket_of(Item, Buckets, Index),
    (   end_of_chain(Buckets, Index, Item, Last, Place)
    ->  IsNew = true,
        nb_setarg(Place, Last, link(Item, end)),
        Larger is Size + 1,
        nb_setarg(2, Set, Larger),
        ( functor(Buckets, _, Larger) -> grow(Set) ; true )
    ;   IsNew = false
    ).

bucket_of(Item, Buckets, Index) :-
    copy_term_nat(Item, Copy),
    numbervars(Copy, 0, _),
    term_hash(Copy, Hash),
    functor(Buckets, _, Count),
    Index is Hash mod Count + 1.

% Fails if Item is in the chain.
end_of_chain(Holder, Index, Item, Last, Place) :-
    arg(Index, Holder, Next),
    (   Next = link(Other, _)
    ->  Other \=@= Item,
        end_of_chain(Next, 2, Item, Last, Place)
    ;   Last = Holder,
        Place = Index
    ).

grow(Set) :-
    items(Set, Items),
    size_nb_set(Set, Size),
    Count is 4 * Size,
    buckets(Count, Buckets),
    maplist(push(Buckets), Items),
    nb_setarg(1, Set, Buckets).

push(Buckets, Item) :-
    bucket_of(Item, Buckets, Index),
    arg(Index, Buckets, Chain),
    setarg(Index, Buckets, link(Item, Chain)).

items(nb_set(Buckets, _), Items) :- Buckets =.. [_|Chains], foldl(chain, Chains, Items, []).

chain(end) --> [].
chain(link(Item, Next)) --> [Item], chain(Next).

nb_set_to_list(Set, Sorted) :- items(Set, Items), sort(Items, Sorted).

gen_nb_set(Set, Item) :- nb_set_to_list(Set, Items), member(Item, Items).
