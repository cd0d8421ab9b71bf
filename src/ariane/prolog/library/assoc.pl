% Maps as AVL trees: t, or t(Key, Value, Lean, Left, Right).
% Lean is < when the left side is the taller, > when the right is, and - when they are level.
:- module(assoc,
          [ assoc_to_keys/2, assoc_to_list/2, assoc_to_values/2, del_assoc/4, del_max_assoc/4,
            del_min_assoc/4, empty_assoc/1, gen_assoc/3, get_assoc/3, get_assoc/5, is_assoc/1,
            list_to_assoc/2, map_assoc/2, map_assoc/3, max_assoc/3, min_assoc/3,
            ord_list_to_assoc/2, put_assoc/4
          ]).
:- meta_predicate map_assoc(1, ?), map_assoc(2, ?, ?).

empty_assoc(t).

is_assoc(Tree) :-
    height(Tree, _),
    assoc_to_keys(Tree, Keys),
    is_ordset(Keys).

height(Tree, 0) :- Tree == t, !.
height(Tree, Height) :-
    nonvar(Tree),
    Tree = t(_, _, Lean, Left, Right),
    height(Left, LeftHeight),
    height(Right, RightHeight),
    lean(LeftHeight, RightHeight, Actual),
    Lean == Actual,
    Height is max(LeftHeight, RightHeight) + 1.

lean(LeftHeight, RightHeight, Lean) :-
    Difference is RightHeight - LeftHeight,
    lean(Difference, Lean).

lean(-1, <).
lean(0, -).
lean(1, >).

must_be_assoc(Tree) :- ( var(Tree) -> instantiation_error(Tree) ; must_be_tree(Tree) ).

must_be_tree(t) :- !.
must_be_tree(t(_, _, _, _, _)) :- !.
must_be_tree(Tree) :- type_error(assoc, Tree).

get_assoc(Key, Tree, Value) :- must_be_assoc(Tree), lookup(Tree, Key, Value).

lookup(t(Here, Found, _, Left, Right), Key, Value) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  lookup(Left, Key, Value)
    ;   Order == (>)
    ->  lookup(Right, Key, Value)
    ;   Value = Found
    ).

get_assoc(Key, Old, OldValue, New, NewValue) :-
    get_assoc(Key, Old, OldValue),
    put_assoc(Key, Old, NewValue, New).

gen_assoc(Key, Tree, Value) :-
    (   ground(Key)
    ->  get_assoc(Key, Tree, Value)
    ;   must_be_assoc(Tree),
        entry(Tree, Key, Value)
    ).

entry(t(Here, Found, _, Left, Right), Key, Value) :-
    ( entry(Left, Key, Value) ; Key-Value = Here-Found ; entry(Right, Key, Value) ).

assoc_to_list(Tree, Pairs) :- must_be_assoc(Tree), in_order(Tree, Pairs, []).
assoc_to_keys(Tree, Keys) :- assoc_to_list(Tree, Pairs), pairs_keys(Pairs, Keys).
assoc_to_values(Tree, Values) :- assoc_to_list(Tree, Pairs), pairs_values(Pairs, Values).

in_order(t) --> [].
in_order(t(Key, Value, _, Left, Right)) --> in_order(Left), [Key-Value], in_order(Right).

list_to_assoc(Pairs, Tree) :-
    keysort(Pairs, Sorted),
    (   has_rising_keys(Sorted)
    ->  ord_list_to_assoc(Sorted, Tree)
    ;   domain_error(unique_key_pairs, Pairs)
    ).

ord_list_to_assoc(Pairs, Tree) :-
    (   has_rising_keys(Pairs)
    ->  length(Pairs, Size),
        balanced(Size, Tree, _, Pairs, [])
    ;   domain_error(key_ordered_pairs, Pairs)
    ).

has_rising_keys(Pairs) :- must_be(list, Pairs), pairs_keys(Pairs, Keys), is_ordset(Keys).

balanced(0, Tree, 0) --> !, { Tree = t }.
balanced(Size, t(Key, Value, Lean, Left, Right), Height) -->
    { LeftSize is Size // 2, RightSize is Size - 1 - LeftSize },
    balanced(LeftSize, Left, LeftHeight),
    [Key-Value],
    balanced(RightSize, Right, RightHeight),
    { lean(LeftHeight, RightHeight, Lean), Height is LeftHeight + 1 }.

map_assoc(Test, Tree) :- assoc_to_values(Tree, Values), maplist(Test, Values).
map_assoc(Goal, Old, New) :- must_be_assoc(Old), map_values(Old, Goal, New).

map_values(t, _, t).
map_values(t(Key, Old, Lean, Left0, Right0), Goal, t(Key, New, Lean, Left, Right)) :-
    map_values(Left0, Goal, Left),
    call(Goal, Old, New),
    map_values(Right0, Goal, Right).

min_assoc(t(Here, Found, _, Left, _), Key, Value) :-
    ( Left == t -> Key = Here, Value = Found ; min_assoc(Left, Key, Value) ).

max_assoc(t(Here, Found, _, _, Right), Key, Value) :-
    ( Right == t -> Key = Here, Value = Found ; max_assoc(Right, Key, Value) ).

put_assoc(Key, Old, Value, New) :- must_be_assoc(Old), insert(Old, Key, Value, Tree, _), New = Tree.

% The last argument of each update says how the height changed: same, taller or shorter.
insert(t, Key, Value, t(Key, Value, -, t, t), taller).
insert(t(K, V, Lean, Left, Right), Key, Value, New, Change) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  insert(Left, Key, Value, Side, Below),
        settle(Below, <, >, t(K, V, Lean, Side, Right), New, Change)
    ;   Order == (>)
    ->  insert(Right, Key, Value, Side, Below),
        settle(Below, >, <, t(K, V, Lean, Left, Side), New, Change)
    ;   New = t(K, Value, Lean, Left, Right),
        Change = same
    ).

del_assoc(Key, Old, Value, New) :- must_be_assoc(Old), remove(Old, Key, Value, Tree, _), New = Tree.
del_min_assoc(Old, Key, Value, New) :- min_assoc(Old, Key, Value), del_assoc(Key, Old, _, New).
del_max_assoc(Old, Key, Value, New) :- max_assoc(Old, Key, Value), del_assoc(Key, Old, _, New).

remove(t(K, V, Lean, Left, Right), Key, Value, New, Change) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  remove(Left, Key, Value, Side, Below),
        settle(Below, <, >, t(K, V, Lean, Side, Right), New, Change)
    ;   Order == (>)
    ->  remove(Right, Key, Value, Side, Below),
        settle(Below, >, <, t(K, V, Lean, Left, Side), New, Change)
    ;   Value = V,
        remove_root(Lean, Left, Right, New, Change)
    ).

remove_root(_, t, Right, Right, shorter) :- !.
remove_root(_, Left, t, Left, shorter) :- !.
remove_root(>, Left, Right, New, Change) :-
    !,
    min_assoc(Right, Key, Value),
    remove(Right, Key, _, Side, Below),
    settle(Below, >, <, t(Key, Value, >, Left, Side), New, Change).
remove_root(Lean, Left, Right, New, Change) :-
    max_assoc(Left, Key, Value),
    remove(Left, Key, _, Side, Below),
    settle(Below, <, >, t(Key, Value, Lean, Side, Right), New, Change).

% settle(Below, Side, OtherSide, Old, New, Change): the height of Old's Side changed by Below.
settle(same, _, _, Tree, Tree, same).
settle(taller, Side, _, Old, New, Change) :-
    tilt(Old, Side, New),
    ( arg(3, New, -) -> Change = same ; Change = taller ).
settle(shorter, _, OtherSide, Old, New, Change) :-
    tilt(Old, OtherSide, New),
    ( arg(3, New, -) -> Change = shorter ; Change = same ).

tilt(t(Key, Value, Lean, Left, Right), Side, New) :-
    (   Lean == (-)
    ->  New = t(Key, Value, Side, Left, Right)
    ;   Lean \== Side
    ->  New = t(Key, Value, -, Left, Right)
    ;   Side == (<)
    ->  Left = t(K, V, Inner, A, B),
        rotate_right(Inner, K, V, A, B, Key, Value, Right, New)
    ;   Right = t(K, V, Inner, B, C),
        rotate_left(Inner, K, V, B, C, Key, Value, Left, New)
    ).

rotate_right(<, K, V, A, B, Key, Value, C, t(K, V, -, A, t(Key, Value, -, B, C))).
rotate_right(-, K, V, A, B, Key, Value, C, t(K, V, >, A, t(Key, Value, <, B, C))).
rotate_right(>, K, V, A, t(K1, V1, Lean, B, C), Key, Value, D,
             t(K1, V1, -, t(K, V, LeftLean, A, B), t(Key, Value, RightLean, C, D))) :-
    leans_after_double_rotation(Lean, LeftLean, RightLean).

rotate_left(>, K, V, B, C, Key, Value, A, t(K, V, -, t(Key, Value, -, A, B), C)).
rotate_left(-, K, V, B, C, Key, Value, A, t(K, V, <, t(Key, Value, >, A, B), C)).
rotate_left(<, K, V, t(K1, V1, Lean, B, C), D, Key, Value, A,
            t(K1, V1, -, t(Key, Value, LeftLean, A, B), t(K, V, RightLean, C, D))) :-
    leans_after_double_rotation(Lean, LeftLean, RightLean).

leans_after_double_rotation(<, -, >).
leans_after_double_rotation(-, -, -).
leans_after_double_rotation(>, <, -).
