% Labeling, in SWI-Prolog's order. The search is native (labeling.cpp) unless it must be drawn, or
% a domain holds big integers; then walk/3 takes the same steps.

indomain(X) :- label([X]).

label(Xs) :- labeling([], Xs).

labeling(Options, Xs) :-
    need_list(Options),
    need_list(Xs),
    ( '$fd_finite'(Xs) -> true ; maplist(need_finite, Xs) ),
    Strategy = strategy(Selection, Direction, Branching),
    read_options(Options, Options, Strategy, Costs),
    ignore(Selection = leftmost),
    ignore(Direction = up),
    ignore(Branching = step),
    optimise(Costs, Strategy, Xs).

need_finite(X) :-
    need_operand(X),
    ( fd_var(X) -> '$fd_record'(X, _) ; true ),
    (   is_bounded(X)
    ->  true
    ;   term_attvars(X, Related),
        maplist(sharpen, Related),
        ( is_bounded(X) -> true ; raise(instantiation_error) )
    ).

% option(?Name, ?Position, ?Code): the codes of a strategy add up to what labeling.cpp unpacks.
option(leftmost, 1, 0).
option(ff, 1, 1).
option(ffc, 1, 2).
option(min, 1, 3).
option(max, 1, 4).
option(up, 2, 0).
option(down, 2, 32).
option(step, 3, 0).
option(enum, 3, 8).
option(bisect, 3, 16).

read_options([], _, _, []).
read_options([Option|Others], Options, Strategy, Costs) :-
    read_option(Options, Strategy, Option, Costs, Rest),
    read_options(Others, Options, Strategy, Rest).

read_option(Options, Strategy, Option, Costs, Rest) :-
    need_bound(Option),
    (   ( Option = min(_) ; Option = max(_) )
    ->  Costs = [Option|Rest]
    ;   option(Option, Position, _)
    ->  Costs = Rest,
        arg(Position, Strategy, Chosen),
        (   var(Chosen)
        ->  Chosen = Option
        ;   Chosen == Option
        ->  raise(domain_error(nonrepeating_labeling_options, Options))
        ;   raise(domain_error(consistent_labeling_options, Options))
        )
    ;   raise(domain_error(labeling_option, Option))
    ).

% Solutions come by rising cost: all those of the best value, then those of the best that is left.
optimise([], Strategy, Xs) :- search(Xs, Strategy, []).
optimise([Cost|Costs], Strategy, Xs) :-
    best_value(Cost, Strategy, Xs, Value),
    arg(1, Cost, Expression),
    (   Expression #= Value,
        optimise(Costs, Strategy, Xs)
    ;   Expression #\= Value,
        optimise([Cost|Costs], Strategy, Xs)
    ).

% Branch and bound, in a single pass.
best_value(Option, Strategy, Xs, Value) :-
    ( Option = min(Expression) -> Sign = 1 ; Option = max(Expression), Sign = -1 ),
    Objective = below(Cost, none),
    (   Cost #= Sign * Expression,
        maplist(strengthen_around, Xs),
        search(Xs, Strategy, Objective),
        sharpen(Cost),
        need_ground(Cost),
        improves(Objective),
        nb_setarg(2, Objective, Cost),
        fail
    ;   arg(2, Objective, Best),
        Best \== none,
        Value is Sign * Best
    ).

% Only the best value is seen of that pass, so it may prune more than SWI-Prolog would.
strengthen_around(X) :- constraints(X, Constraints), maplist(strengthen, Constraints).

strengthen(c(Form, _, Seen)) :-
    (   var(Seen), Form = global(Goal), stronger(Goal, Native), '$fd_small'(Goal)
    ->  Seen = true,
        call(Native)
    ;   true
    ).

stronger(circuit(Successors), '$fd_no_subtours'(Successors)).
stronger(serialized(Starts, Durations), '$fd_edge_finding'(Starts, Durations)).

improves([]).
improves(below(Cost, Best)) :- ( Best == none -> true ; Cost #< Best ).

search(Xs, Strategy, Objective) :-
    (   '$tree_active', \+ ground(Xs)
    ->  show(label, Xs)
    ;   true
    ),
    walk(Xs, Strategy, Objective).

walk(Xs, Strategy, Objective) :-
    Strategy = strategy(Selection, Direction, Branching),
    (   \+ ( is_drawn, \+ ground(Xs) ),
        '$fd_finite'(Xs)
    ->  option(Selection, _, A), option(Direction, _, B), option(Branching, _, C),
        Packed is A + B + C,
        '$fd_label'(Xs, Packed, Objective)
    ;   term_variables(Xs, [First|Others]),
        rank(Selection, First, Rank),
        foldl(better(Selection), Others, Rank-First, _-X),
        domain(X, Set),
        decision(Branching, Direction, X, Set, Decision),
        decide(Decision, Xs, Objective),
        walk(Xs, Strategy, Objective)
    ).

better(Selection, X, Least-Chosen, Best) :-
    rank(Selection, X, Rank),
    ( Rank @< Least -> Best = Rank-X ; Best = Least-Chosen ).

rank(leftmost, _, 0).
rank(ff, X, Size) :- fd_size(X, Size).
rank(ffc, X, Size-Fewer) :-
    fd_size(X, Size), constraints(X, Constraints), length(Constraints, Count), Fewer is -Count.
rank(min, X, Low) :- fd_inf(X, Low).
rank(max, X, Opposite) :- fd_sup(X, High), Opposite is -High.

decision(step, Direction, X, Set, Decision) :-
    set_bounds(Set, Low, High),
    ( Direction == up -> Value = Low ; Value = High ),
    ( Decision = (X = Value) ; Decision = (X #\= Value) ).
decision(enum, Direction, X, Set, X = Value) :- set_value(Direction, Set, Value).
decision(bisect, Direction, X, Set, Decision) :-
    set_bounds(Set, Low, High),
    Middle is min((Low + High) // 2, High - 1),
    (   Direction == up
    ->  ( Decision = (X #=< Middle) ; Decision = (X #> Middle) )
    ;   ( Decision = (X #> Middle) ; Decision = (X #=< Middle) )
    ).

decide(Decision, Xs, Objective) :-
    (   is_drawn
    ->  Decision =.. [Relation, X, Value],
        named(X, Name),
        Label =.. [Relation, Name, Value],
        (   call(Decision), improves(Objective)
        *-> show(Label, Xs)
        ;   '$tree_step'(Label, [reason = 'a constraint cannot be met']),
            fail
        )
    ;   call(Decision),
        improves(Objective)
    ).

% The tree that is being recorded (library/resolution.pl) has room below its current node.
is_drawn :- '$tree_active', b_getval('$tree', at(Tree, Node, _, _)), '$tree_descends'(Tree, Node).

% A decision is written after it has bound its variable, so the name is taken first.
named(X, Shown) :-
    b_getval('$tree', at(_, _, Names, _)),
    ( member(Name = Y, Names), Y == X -> Shown = '$VAR'(Name) ; true ).

show(Label, Xs) :-
    term_variables(Xs, Open),
    maplist(domain_fact, Open, Domains),
    '$tree_step'(Label, [domains = Domains]).

domain_fact(X, X = Domain) :- fd_dom(X, Domain).
