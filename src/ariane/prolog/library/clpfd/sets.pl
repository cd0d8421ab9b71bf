% Sets of integers: ascending lists of Low-High that do not touch. The ends may be inf and sup.

at_most(A, B) :-
    (   integer(A), integer(B)
    ->  A =< B
    ;   A == inf
    ->  true
    ;   B == sup
    ).

% domain_set(+Domain, -Set), for a domain as in/2 takes it.
domain_set(Domain, Set) :-
    (   nonvar(Domain), Domain = Low..High, integer(Low), integer(High)
    ->  ( Low =< High -> Set = [Low-High] ; Set = [] )
    ;   acyclic_term(Domain), pieces(Domain, Pieces, [])
    ->  united(Pieces, Set)
    ;   raise(domain_error(clpfd_domain, Domain))
    ).

pieces(Domain, _, _) :- var(Domain), !, raise(instantiation_error).
pieces(Value) --> { integer(Value) }, !, [Value-Value].
pieces(Low..High) -->
    { is_end(Low, inf), is_end(High, sup) },
    ( { at_most(Low, High) } -> [Low-High] ; [] ).
pieces(A \/ B) --> pieces(A), pieces(B).
pieces(\ Domain, Pieces, Rest) :-
    pieces(Domain, Inside, []),
    united(Inside, Set),
    complement(Set, Outside),
    append(Outside, Rest, Pieces).
pieces({Values}) --> listed_pieces(Values).

listed_pieces(Values) -->
    { need_bound(Values) },
    (   { Values = (First, Others) }
    ->  listed_pieces(First), listed_pieces(Others)
    ;   { integer(Values) }, [Values-Values]
    ).

is_end(End, Infinity) :- need_bound(End), ( integer(End) -> true ; End == Infinity ).

% united(+Pieces, -Set): the pieces may overlap, and come in any order.
united(Pieces, Set) :-
    msort(Pieces, Sorted),
    partition(is_bottomless, Sorted, Bottomless, Others),  % inf sorts after the numbers
    append(Bottomless, Others, Ascending),
    (   Ascending = [Low-High|Rest]
    ->  merged(Rest, Low, High, Set)
    ;   Set = []
    ).

is_bottomless(inf-_).

merged([], Low, High, [Low-High]).
merged([From-To|Pieces], Low, High, Set) :-
    (   integer(From), integer(High), From > High + 1
    ->  Set = [Low-High|Rest],
        merged(Pieces, From, To, Rest)
    ;   at_most(To, High)
    ->  merged(Pieces, Low, High, Set)
    ;   merged(Pieces, Low, To, Set)
    ).

complement(Set, Complement) :- gaps(Set, inf, Complement).

gaps([], Low, [Low-sup]).
gaps([From-To|Pieces], Low, Gaps) :-
    (   From == inf
    ->  Gaps = Rest
    ;   Before is From - 1,
        Gaps = [Low-Before|Rest]
    ),
    (   To == sup
    ->  Rest = []
    ;   After is To + 1,
        gaps(Pieces, After, Rest)
    ).

common(Left, Right, Set) :-
    (   Left = [A-B|Lefts], Right = [C-D|Rights]
    ->  ( at_most(A, C) -> Low = C ; Low = A ),
        (   at_most(B, D)
        ->  High = B, Next = Lefts, Other = Right
        ;   High = D, Next = Left, Other = Rights
        ),
        ( at_most(Low, High) -> Set = [Low-High|Rest] ; Set = Rest ),
        common(Next, Other, Rest)
    ;   Set = []
    ).

contains([Low-High|Pieces], Value) :-
    (   at_most(Value, High)
    ->  at_most(Low, Value)
    ;   contains(Pieces, Value)
    ).

set_bounds([Low-First|Pieces], Low, High) :- last([Low-First|Pieces], _-High).

is_finite(Set) :- \+ memberchk(inf-_, Set), \+ memberchk(_-sup, Set).

set_size(Set, Size) :- ( is_finite(Set) -> foldl(add_width, Set, 0, Size) ; Size = sup ).

add_width(Low-High, Before, After) :- After is Before + High - Low + 1.

% set_value(+Direction, +Set, -Value) enumerates a finite set.
set_value(up, Set, Value) :- member(Low-High, Set), between(Low, High, Value).
set_value(down, Set, Value) :-
    reverse(Set, Reversed),
    member(Low-High, Reversed),
    between(Low, High, Mirrored),
    Value is Low + High - Mirrored.

values_set(Values, Set) :- maplist(lone_piece, Values, Pieces), united(Pieces, Set).

lone_piece(Value, Value-Value).

% set_domain(+Set, -Domain), as fd_dom/2 writes it.
set_domain([], 1..0).
set_domain([Low-High|Pieces], Domain) :-
    (   Pieces == []
    ->  Domain = Low..High
    ;   piece_domain(Low-High, First),
        foldl(join_piece, Pieces, First, Domain)
    ).

piece_domain(Low-High, Domain) :- ( Low == High -> Domain = Low ; Domain = Low..High ).

join_piece(Piece, Before, Before \/ Domain) :- piece_domain(Piece, Domain).
