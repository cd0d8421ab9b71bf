% The public face of sets.pl. How an FD set is written is not part of the interface.

is_fdset(Set) :- ground(Set), is_list(Set), maplist(is_piece, Set), united(Set, Set).

is_piece(Low-High) :- is_end(Low, inf), is_end(High, sup), at_most(Low, High).

need_fdset(Set) :- need_bound(Set), ( is_fdset(Set) -> true ; raise(type_error(fdset, Set)) ).

X in_set Set :- need_fdset(Set), need_operand(X), restrict([X], Set).

fd_set(X, Set) :- reflected(X, Set).

empty_fdset([]).

empty_interval(Low, High) :- \+ is_piece(Low-High).

fdset_parts(Set, Low, High, Rest) :- Set = [Low-High|Rest], is_fdset(Set).

fdset_interval(Set, Low, High) :- fdset_parts(Set, Low, High, []).

fdset_singleton(Set, Value) :- fdset_interval(Set, Value, Value).

fdset_min(Set, Low) :- need_fdset(Set), set_bounds(Set, Low, _).

fdset_max(Set, High) :- need_fdset(Set), set_bounds(Set, _, High).

fdset_size(Set, Size) :- need_fdset(Set), set_size(Set, Size).

fdset_member(Value, Set) :-
    need_fdset(Set),
    (   nonvar(Value)
    ->  need_integer(Value), contains(Set, Value)
    ;   is_finite(Set)
    ->  set_value(up, Set, Value)
    ;   raise(instantiation_error)
    ).

list_to_fdset(Values, Set) :- need_integers(Values), values_set(Values, Set).

fdset_to_list(Set, Values) :- findall(Value, fdset_member(Value, Set), Values).

range_to_fdset(Domain, Set) :- domain_set(Domain, Made), Set = Made.

fdset_to_range(Set, Domain) :- need_fdset(Set), set_domain(Set, Domain).

fdset_add_element(Set, Value, With) :- fdset_union(Set, [Value-Value], With).

fdset_del_element(Set, Value, Without) :- fdset_subtract(Set, [Value-Value], Without).

fdset_intersection(A, B, Set) :- need_fdset(A), need_fdset(B), common(A, B, Set).

fdset_disjoint(A, B) :- fdset_intersection(A, B, []).

fdset_intersect(A, B) :- \+ fdset_disjoint(A, B).

fdset_subset(A, B) :- fdset_intersection(A, B, A).

fdset_eq(A, B) :- need_fdset(A), need_fdset(B), A == B.

fdset_complement(Set, Others) :- need_fdset(Set), complement(Set, Others).

fdset_subtract(A, B, Set) :- fdset_complement(B, Others), fdset_intersection(A, Others, Set).

fdset_union(A, B, Set) :- fdset_union([A, B], Set).

fdset_union(Sets, Set) :-
    need_list(Sets),
    maplist(need_fdset, Sets),
    append(Sets, Pieces),
    united(Pieces, Set).
