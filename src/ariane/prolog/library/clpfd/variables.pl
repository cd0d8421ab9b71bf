% Domains, unification, copies and reflection.
%
% A variable's attribute is fd(Number, Variable, Constraints, Exact). Each constraint is
% c(Form, Active, Seen), shared by its variables; the last two are flags, unbound until set.
% A copy has copy(Set, Constraints, Exact) instead, until '$fd_record'/2 brings it into the store.

X in Domain :- need_operand(X), domain_set(Domain, Set), restrict([X], Set).

Xs ins Domain :- need_operands(Xs), domain_set(Domain, Set), restrict(Xs, Set).

restrict(Xs, Set) :-
    (   '$fd_small'(Set)
    ->  ( '$fd_operands'(Xs) -> Open = Xs ; open_within(Xs, Set, Open) ),
        '$fd_in'(Open, Set)
    ;   maplist(narrow(stated, Set), Xs)
    ).

open_within([], _, []).
open_within([X|Xs], Set, Open) :-
    (   var(X)
    ->  Open = [X|Rest]
    ;   contains(Set, X),
        Open = Rest
    ),
    open_within(Xs, Set, Rest).

% domain(+Operand, -Set)
domain(X, Set) :-
    (   integer(X)
    ->  Set = [X-X]
    ;   get_attr(X, clpfd, Attribute)
    ->  attribute_domain(Attribute, Set)
    ;   Set = [inf-sup]
    ).

attribute_domain(Attribute, Set) :-
    (   Attribute = copy(Stored, _, Exact)
    ->  true
    ;   Attribute = fd(_, _, _, Exact),
        '$fd_domain'(Attribute, Stored)
    ),
    (   Exact = exact(Known, _)
    ->  common(Stored, Known, Set)
    ;   Set = Stored
    ).

bounds(X, Low, High) :- domain(X, Set), set_bounds(Set, Low, High).

constraints(X, Constraints) :-
    (   get_attr(X, clpfd, Attribute)
    ->  ( Attribute = fd(_, _, Constraints, _) -> true ; Attribute = copy(_, Constraints, _) )
    ;   Constraints = []
    ).

attr_unify_hook(Attribute, Other) :-
    (   Attribute = fd(_, _, Constraints, Exact)
    ->  '$fd_unified'(Attribute, Other),
        (   var(Other)
        ->  inherit(Other, Constraints, Exact)
        ;   '$fd_small'(Other), Exact == []
        ->  true
        ;   settle_exactly(Other, Constraints, Exact)
        )
    ;   Attribute = copy(_, Constraints, _),
        need_operand(Other),
        attribute_domain(Attribute, Set),
        restrict([Other], Set),
        repost(Constraints)
    ).

inherit(X, Constraints, Exact) :-
    get_attr(X, clpfd, Record),
    Record = fd(_, _, Own, OwnExact),
    append(Constraints, Own, All),
    setarg(3, Record, All),
    (   Exact == [], OwnExact == []
    ->  true
    ;   ( Exact = exact(Set, _) -> narrow(stated, Set, X) ; true ),
        reconsider(All)
    ).

% The constraints that came with a copy are posted once, by whichever variable is used first.
repost([]).
repost([c(Form, _, Seen)|Constraints]) :-
    ( var(Seen) -> Seen = true, post(Form) ; true ),
    repost(Constraints).

post(linear(Relation, Left, Right, Truth)) :- post_linear(Relation, Left, Right, Truth).
post(function(Name, X, Y, Result)) :- post_function(Name, X, Y, Result).
post(member(X, Set, Truth)) :- post_member(X, Set, Truth).
post(connective(Name, P, Q, Truth)) :- post_connective(Name, P, Q, Truth).
post(apart(Kind, X, Y, Distance)) :- post_apart(apart(Kind, X, Y, Distance)).
post(part(Truth, Whole)) :- '$fd_attach'(part(Truth, Whole), Truth).
post(global(Goal)) :- call(Goal).

fd_var(X) :- get_attr(X, clpfd, _).

fd_inf(X, Low) :- reflected(X, Set), set_bounds(Set, Low, _).

fd_sup(X, High) :- reflected(X, Set), set_bounds(Set, _, High).

fd_size(X, Size) :- reflected(X, Set), set_size(Set, Size).

fd_dom(X, Domain) :- reflected(X, Set), set_domain(Set, Domain).

fd_degree(X, Degree) :-
    need_operand(X),
    constraints(X, Constraints),
    findall(N, ( constraint_goals(Constraints, Goals, []), length(Goals, N) ), [Degree]).

reflected(X, Set) :- need_operand(X), sharpen(X), domain(X, Found), Set = Found.
