% Priority queues as pairing heaps: heap(Tree, Size), where a tree is nil or
% t(Key, Priority, Subtrees). The least priority, in the standard order, comes out first.
:- module(heaps,
          [ add_to_heap/4, delete_from_heap/4, empty_heap/1, get_from_heap/4, heap_size/2,
            heap_to_list/2, is_heap/1, list_to_heap/2, merge_heaps/3, min_of_heap/3,
            min_of_heap/5, singleton_heap/3
          ]).

empty_heap(heap(nil, 0)).
singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).
heap_size(heap(_, Size), Size).

is_heap(Term) :-
    nonvar(Term),
    Term = heap(Tree, Size),
    integer(Size),
    tree_size(_, Tree, 0, Size).

tree_size(_, Tree, Size, Size) :- Tree == nil, !.
tree_size(Floor, Tree, Old, Size) :-
    nonvar(Tree),
    Tree = t(_, Priority, Subtrees),
    Floor @=< Priority,
    is_list(Subtrees),
    New is Old + 1,
    foldl(tree_size(Priority), Subtrees, New, Size).

add_to_heap(Old, Priority, Key, New) :- merge_heaps(Old, heap(t(Key, Priority, []), 1), New).

merge_heaps(heap(Left, LeftSize), heap(Right, RightSize), heap(Tree, Size)) :-
    link(Left, Right, Tree),
    Size is LeftSize + RightSize.

link(nil, Tree, Tree).
link(t(Key, Priority, Below), Right, Tree) :-
    (   Right = t(Other, Rival, Under)
    ->  (   Priority @< Rival
        ->  Tree = t(Key, Priority, [Right|Below])
        ;   Tree = t(Other, Rival, [t(Key, Priority, Below)|Under])
        )
    ;   Tree = t(Key, Priority, Below)
    ).

get_from_heap(heap(t(Key, Priority, Subtrees), Size), Priority, Key, heap(Tree, Smaller)) :-
    link_in_pairs(Subtrees, Tree),
    Smaller is Size - 1.

link_in_pairs([], nil).
link_in_pairs([First|Trees], Tree) :-
    (   Trees = [Second|Rest]
    ->  link(First, Second, Pair),
        link_in_pairs(Rest, Others),
        link(Pair, Others, Tree)
    ;   Tree = First
    ).

min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).
min_of_heap(Heap, Priority, Key, NextPriority, NextKey) :-
    get_from_heap(Heap, Priority, Key, Rest),
    min_of_heap(Rest, NextPriority, NextKey).

delete_from_heap(Old, Priority, Key, New) :-
    get_from_heap(Old, Least, First, Rest),
    (   Least-First = Priority-Key
    ->  New = Rest
    ;   delete_from_heap(Rest, Priority, Key, Smaller),
        add_to_heap(Smaller, Least, First, New)
    ).

list_to_heap(Pairs, Heap) :- must_be(list, Pairs), foldl(add_pair, Pairs, heap(nil, 0), Heap).

add_pair(Priority-Key, Old, New) :- add_to_heap(Old, Priority, Key, New).

heap_to_list(Heap, Pairs) :-
    (   get_from_heap(Heap, Priority, Key, Rest)
    ->  Pairs = [Priority-Key|Later],
        heap_to_list(Rest, Later)
    ;   Pairs = []
    ).
