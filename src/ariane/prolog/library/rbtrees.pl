% The interface of SWI-Prolog's red-black trees, over the balanced trees of library(assoc).
:- module(rbtrees,
          [ is_rbtree/1, list_to_rbtree/2, ord_list_to_rbtree/2, rb_apply/4, rb_clone/3,
            rb_del_max/4, rb_del_min/4, rb_delete/3, rb_delete/4, rb_empty/1, rb_fold/4, rb_in/3,
            rb_insert/4, rb_insert_new/4, rb_keys/2, rb_lookup/3, rb_map/2, rb_map/3, rb_max/3,
            rb_min/3, rb_new/1, rb_next/4, rb_partial_map/4, rb_previous/4, rb_size/2, rb_update/4,
            rb_update/5, rb_visit/2
          ]).
:- meta_predicate
    rb_apply(+, +, 2, -), rb_fold(3, +, +, -), rb_map(+, 1), rb_map(+, 2, -),
    rb_partial_map(+, +, 2, -).

rb_new(Tree) :- empty_assoc(Tree).
rb_empty(Tree) :- empty_assoc(Tree).
is_rbtree(Tree) :- is_assoc(Tree).

list_to_rbtree(Pairs, Tree) :- sort(1, @<, Pairs, Sorted), ord_list_to_assoc(Sorted, Tree).
ord_list_to_rbtree(Pairs, Tree) :- ord_list_to_assoc(Pairs, Tree).
rb_visit(Tree, Pairs) :- assoc_to_list(Tree, Pairs).
rb_keys(Tree, Keys) :- assoc_to_keys(Tree, Keys).
rb_size(Tree, Size) :- assoc_to_list(Tree, Pairs), length(Pairs, Size).

rb_lookup(Key, Value, Tree) :- get_assoc(Key, Tree, Value).
rb_in(Key, Value, Tree) :- gen_assoc(Key, Tree, Value).
rb_min(Tree, Key, Value) :- min_assoc(Tree, Key, Value).
rb_max(Tree, Key, Value) :- max_assoc(Tree, Key, Value).

rb_insert(Old, Key, Value, New) :- put_assoc(Key, Old, Value, New).
rb_insert_new(Old, Key, Value, New) :- \+ get_assoc(Key, Old, _), put_assoc(Key, Old, Value, New).
rb_update(Old, Key, Value, New) :- get_assoc(Key, Old, _, New, Value).
rb_update(Old, Key, OldValue, Value, New) :- get_assoc(Key, Old, OldValue, New, Value).
rb_apply(Old, Key, Goal, New) :- get_assoc(Key, Old, From, New, To), call(Goal, From, To).

rb_delete(Old, Key, New) :- del_assoc(Key, Old, _, New).
rb_delete(Old, Key, Value, New) :- del_assoc(Key, Old, Value, New).
rb_del_min(Old, Key, Value, New) :- del_min_assoc(Old, Key, Value, New).
rb_del_max(Old, Key, Value, New) :- del_max_assoc(Old, Key, Value, New).

rb_map(Tree, Test) :- map_assoc(Test, Tree).
rb_map(Old, Goal, New) :- map_assoc(Goal, Old, New).
rb_fold(Goal, Tree, First, Last) :- assoc_to_list(Tree, Pairs), foldl(Goal, Pairs, First, Last).

rb_partial_map(Old, Keys, Goal, New) :- foldl(apply_at(Goal), Keys, Old, New).

apply_at(Goal, Key, Old, New) :- rb_apply(Old, Key, Goal, New).

rb_clone(Old, New, Pairs) :- map_assoc(forget, Old, New), assoc_to_list(New, Pairs).

forget(_, _).

rb_next(Tree, Key, Next, Value) :- neighbour(Tree, Key, >, Next-Value).
rb_previous(Tree, Key, Previous, Value) :- neighbour(Tree, Key, <, Previous-Value).

neighbour(Tree, Key, Side, Pair) :- get_assoc(Key, Tree, _), nearest(Tree, Key, Side, none, Pair).

% The entry nearest to Key among those whose keys compare with it as Side.
nearest(t, _, _, Best, Best).
nearest(t(Here, Value, _, Left, Right), Key, Side, Before, Best) :-
    ( Side == (>) -> Nearer = Left, Further = Right ; Nearer = Right, Further = Left ),
    (   compare(Side, Here, Key)
    ->  nearest(Nearer, Key, Side, Here-Value, Best)
    ;   nearest(Further, Key, Side, Before, Best)
    ).
