% Reification. A truth is 0, 1, or a variable on those two.

P #<==> Q :- need_formula(P-Q), truth(P, Truth), truth(Q, Truth).
P #==> Q :- require(P #==> Q).
P #<== Q :- require(Q #==> P).
P #\/ Q :- require(P #\/ Q).
P #/\ Q :- require(P #/\ Q).
P #\ Q :- require(P #\ Q).
#\ P :- need_formula(P), truth(P, 0).

require(Formula) :- need_formula(Formula), truth(Formula, 1).

need_formula(Term) :-
    ( acyclic_term(Term) -> true ; raise(domain_error(clpfd_reifiable_expression, Term)) ).

% truth(+Formula, ?Truth)
truth(Formula, Truth) :-
    (   var(Formula)
    ->  '$fd_in'([Formula], [0-1]),
        Truth = Formula
    ;   ( Formula == 0 ; Formula == 1 )
    ->  Truth = Formula
    ;   compound(Formula),
        compound_name_arguments(Formula, Name, [Left, Right]),
        comparison(Name, _, _)
    ->  relation_truth(Name, Left, Right, Truth)
    ;   formula_truth(Formula, Truth)
    ).

formula_truth(?(X), Truth) :- !, need_operand(X), truth(X, Truth).
formula_truth(#(X), Truth) :- !, need_operand(X), truth(X, Truth).
formula_truth(X in Domain, Truth) :- !,
    need_operand(X), domain_set(Domain, Set), member_truth(X, Set, Truth).
formula_truth(X in_set Set, Truth) :- !,
    need_operand(X), need_fdset(Set), member_truth(X, Set, Truth).
formula_truth(tuples_in(Tuples, Rows), Truth) :- !,
    need_table(Tuples, Rows),
    maplist(row_formula(Rows), Tuples, Formulas),
    joined(#/\, Formulas, 1, Formula),
    truth(Formula, Truth).
formula_truth(#\ P, Truth) :- !,
    (   integer(Truth)
    ->  Opposite is 1 - Truth,
        truth(P, Opposite)
    ;   truth(P, Opposite),
        post_connective(not, Opposite, 0, Truth),
        note_part(P, Opposite, connective(not, Opposite, 0, Truth))
    ).
formula_truth(P #/\ Q, Truth) :- !,
    ( Truth == 1 -> truth(P, 1), truth(Q, 1) ; connect(#/\, P, Q, Truth) ).
formula_truth(P #\/ Q, Truth) :- !,
    (   Truth == 0
    ->  truth(P, 0), truth(Q, 0)
    ;   Truth == 1, choices(P #\/ Q, X, Values, [])
    ->  values_set(Values, Set), restrict([X], Set)
    ;   connect(#\/, P, Q, Truth)
    ).
formula_truth(P #<==> Q, Truth) :- !,
    ( Truth == 1 -> truth(P, Both), truth(Q, Both) ; connect(#<==>, P, Q, Truth) ).
formula_truth(P #==> Q, Truth) :- !, connect(#==>, P, Q, Truth).
formula_truth(P #<== Q, Truth) :- !, connect(#==>, Q, P, Truth).
formula_truth(P #\ Q, Truth) :- !, connect(#\, P, Q, Truth).
formula_truth(Formula, _) :- raise(domain_error(clpfd_reifiable_expression, Formula)).

% A disjunction of values for one variable is a domain.
choices(Formula, X) -->
    { nonvar(Formula) },
    (   { Formula = (P #\/ Q) }
    ->  choices(P, X), choices(Q, Y), { X == Y }
    ;   { Formula = (X #= Value), var(X), integer(Value) }, [Value]
    ).

connect(Name, P, Q, Truth) :-
    truth(P, A),
    truth(Q, B),
    post_connective(Name, A, B, Truth),
    note_part(P, A, connective(Name, A, B, Truth)),
    note_part(Q, B, connective(Name, A, B, Truth)).

% A truth that we made up is of no interest once the connective that it serves is decided.
note_part(Formula, Truth, Whole) :-
    (   var(Truth), nonvar(Formula), Formula \= ?(_), Formula \= #(_)
    ->  post(part(Truth, Whole))
    ;   true
    ).

% On 0 and 1, these linear relations prune all that can be pruned.
connective(#/\, P, Q, #>=, P+Q, 2).
connective(#\/, P, Q, #>=, P+Q, 1).
connective(#==>, P, Q, #=<, P, Q).
connective(#<==>, P, Q, #=, P, Q).
connective(#\, P, Q, #\=, P, Q).
connective(not, P, _, #=, P, 0).

post_connective(Name, P, Q, Truth) :-
    restrict([P, Q, Truth], [0-1]),
    connective(Name, P, Q, Relation, Left, Right),
    '$fd_linear'(Relation, Left, Right, Truth, _),
    Form = connective(Name, P, Q, Truth),
    '$fd_attach'(Form, Form).

joined(Name, Formulas, Neutral, Formula) :-
    (   Formulas = [First|Others]
    ->  foldl(join(Name), Others, First, Formula)
    ;   Formula = Neutral
    ).

join(Name, Next, Before, Formula) :- Formula =.. [Name, Before, Next].

relation_truth(Relation, Left, Right, Truth) :-
    (   Truth == 1
    ->  '$fd_relation'(Relation, Left, Right)
    ;   flat(Left, L, [], Some),
        flat(Right, R, Some, Defined),
        (   Defined == []
        ->  linear_truth(Relation, L, R, Truth)
        ;   linear_truth(Relation, L, R, Holds),
            joined(#/\, [Holds|Defined], 1, Formula),
            truth(Formula, Truth)
        )
    ).

linear_truth(Relation, Left, Right, Truth) :-
    comparison(Relation, Opposite, Test),
    (   integer(Left), integer(Right)
    ->  ( call(Test, Left, Right) -> Truth = 1 ; Truth = 0 )
    ;   var(Truth)
    ->  '$fd_in'([Truth], [0-1]),
        post_linear(Relation, Left, Right, Truth)
    ;   Truth == 1
    ->  relate(Relation, Left, Right)
    ;   relate(Opposite, Left, Right)
    ).

member_truth(X, Set, Truth) :-
    (   integer(X)
    ->  ( contains(Set, X) -> Truth = 1 ; Truth = 0 )
    ;   Truth == 1
    ->  restrict([X], Set)
    ;   Truth == 0
    ->  complement(Set, Others), restrict([X], Others)
    ;   post_member(X, Set, Truth)
    ).

post_member(X, Set, Truth) :-
    Form = member(X, Set, Truth),
    restrict([Truth], [0-1]),
    (   Set \== [], is_finite(Set), '$fd_small'(Form)
    ->  '$fd_member'(X, Set, Truth),
        keep(Form, X-Truth)
    ;   decompose(Form)
    ).

piece_formula(X, Low-High, Above #/\ Below) :-
    ( Low == inf -> Above = 1 ; Above = (X #>= Low) ),
    ( High == sup -> Below = 1 ; Below = (X #=< High) ).

zcompare(Order, X, Y) :-
    need_operand(X),
    need_operand(Y),
    (   nonvar(Order)
    ->  ordered(Order, X, Y)
    ;   integer(X), integer(Y)
    ->  compare(Order, X, Y)
    ;   freeze(Order, ordered(Order, X, Y)),
        compare_when_known(Order, X, Y)
    ).

compare_when_known(Order, X, Y) :-
    '$fd_attach'(global(compare_when_known(Order, X, Y)), X-Y),
    '$fd_alarm'(X-Y, compare_if_known(Order, X, Y)).

compare_if_known(Order, X, Y) :-
    (   X == Y
    ->  Order = (=)
    ;   bounds(X, LowX, HighX),
        bounds(Y, LowY, HighY),
        (   \+ at_most(LowY, HighX)
        ->  Order = (<)
        ;   \+ at_most(LowX, HighY)
        ->  Order = (>)
        ;   true
        )
    ).

ordered(<, X, Y) :- X #< Y.
ordered(=, X, Y) :- X #= Y.
ordered(>, X, Y) :- X #> Y.
