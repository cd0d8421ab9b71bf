% Random numbers, members and orders. set_random(seed(N)) makes them repeat.
:- module(random,
          [ getrand/1, maybe/0, maybe/1, maybe/2, random/1, random/3, random_between/3,
            random_member/2, random_numlist/4, random_perm2/4, random_permutation/2,
            random_select/3, random_subseq/3, randseq/3, randset/3, setrand/1
          ]).

random(Float) :- Float is random_float.

random_between(Low, High, Number) :-
    ( integer(Low), integer(High) -> true ; must_be(integer, Low), must_be(integer, High) ),
    Low =< High,
    Number is Low + random(High - Low + 1).

random(Low, Limit, Number) :-
    (   integer(Low), integer(Limit)
    ->  Number is Low + random(Limit - Low)
    ;   must_be(number, Low),
        must_be(number, Limit),
        Number is Low + (Limit - Low) * random_float
    ).

maybe :- random(2) =:= 0.
maybe(Probability) :- must_be(between(0.0, 1.0), Probability), random_float < Probability.
maybe(Chances, OutOf) :- must_be(positive_integer, OutOf), random(OutOf) < Chances.

random_member(Item, List) :-
    must_be(list, List),
    length(List, Length),
    Length > 0,
    Index is random(Length),
    nth0(Index, List, Item).

random_select(Item, List, Others) :-
    (   is_list(List)
    ->  length(List, Places)
    ;   must_be(list, Others),
        length([_|Others], Places)
    ),
    Places > 0,
    Index is random(Places),
    nth0(Index, List, Item, Others).

random_permutation(List, Shuffled) :-
    (   is_list(List)
    ->  shuffle(List, Shuffled)
    ;   must_be(list, Shuffled),
        shuffle(Shuffled, List)
    ).

shuffle(List, Shuffled) :-
    map_list_to_pairs(random_key, List, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Shuffled).

random_key(_, Key) :- random(Key).

random_perm2(A, B, X, Y) :- ( maybe -> X-Y = A-B ; X-Y = B-A ).

random_subseq(List, Taken, Left) :- partition(chance(0.5), List, Taken, Left).

random_numlist(Probability, Low, High, Numbers) :-
    findall(Number, ( between(Low, High, Number), maybe(Probability) ), Numbers).

chance(Probability, _) :- maybe(Probability).

% Floyd's sampling: Count distinct integers from 1..Limit, in Count steps.
randset(Count, Limit, Set) :-
    must_be(nonneg, Count),
    Count =< Limit,
    First is Limit - Count + 1,
    findall(Top, between(First, Limit, Top), Tops),
    empty_assoc(None),
    foldl(draw, Tops, None, Drawn),
    assoc_to_keys(Drawn, Set).

draw(Top, Old, New) :-
    random_between(1, Top, Number),
    ( get_assoc(Number, Old, _) -> Fresh = Top ; Fresh = Number ),
    put_assoc(Fresh, Old, drawn, New).

randseq(Count, Limit, Sequence) :- randset(Count, Limit, Set), shuffle(Set, Sequence).
