% Counts, sums, extremes and collections of the answers to a goal.
:- module(aggregate,
          [ aggregate/3, aggregate/4, aggregate_all/3, aggregate_all/4, foreach/2, free_variables/4
          ]).
:- meta_predicate
    aggregate(?, ^, -), aggregate(?, ?, ^, -), aggregate_all(?, 0, -), aggregate_all(?, ?, 0, -),
    foreach(0, 0).

% Counts and sums need no list, so they run in constant memory.
aggregate_all(Template, Goal, Result) :-
    (   nonvar(Template), ( Template == count -> Step = 1 ; Template = sum(Step) )
    ->  Total = total(0),
        (   '$call_collected'(Goal),
            arg(1, Total, Old), New is Old + Step, nb_setarg(1, Total, New), fail
        ;   arg(1, Total, Result)
        )
    ;   collected(Template, Item),
        findall(Item, Goal, Items),
        summary(Template, Items, Result)
    ).

aggregate_all(Template, Discriminator, Goal, Result) :-
    collected(Template, Item),
    findall(Discriminator-Item, Goal, Pairs),
    sort(Pairs, Distinct),
    pairs_values(Distinct, Items),
    summary(Template, Items, Result).

aggregate(Template, Goal, Result) :-
    collected(Template, Item),
    bagof(Item, Goal, Items),
    summary(Template, Items, Result).

aggregate(Template, Discriminator, Goal, Result) :-
    collected(Template, Item),
    setof(Discriminator-Item, Goal, Pairs),
    pairs_values(Pairs, Items),
    summary(Template, Items, Result).

% What to keep of each answer.
collected(Template, Item) :-
    must_be(nonvar, Template),
    (   operation(Template, Kept)
    ->  Item = Kept
    ;   compound(Template), Template =.. [_|Parts], maplist(operation, Parts, Item)
    ->  true
    ;   domain_error(aggregate_template, Template)
    ).

operation(count, 1).
operation(sum(X), X).
operation(bag(X), X).
operation(set(X), X).
operation(max(X), X).
operation(min(X), X).
operation(max(X, Witness), X-Witness).
operation(min(X, Witness), X-Witness).

summary(Template, Items, Result) :-
    (   operation(Template, _)
    ->  result(Template, Items, Result)
    ;   Template =.. [Name|Parts],
        foldl(first_column, Parts, Results, Items, _),
        Result =.. [Name|Results]
    ).

first_column(Operation, Result, Rows, Rests) :-
    maplist(first_and_rest, Rows, Column, Rests),
    result(Operation, Column, Result).

first_and_rest([First|Rest], First, Rest).

result(count, Items, Count) :- length(Items, Count).
result(sum(_), Items, Sum) :- sum_list(Items, Sum).
result(bag(_), Items, Items).
result(set(_), Items, Set) :- sort(Items, Set).
result(max(_), Items, Max) :- max_list(Items, Found), Max is Found.
result(min(_), Items, Min) :- min_list(Items, Found), Min is Found.
result(max(_, _), [First|Rest], max(Max, Witness)) :- foldl(better(>), Rest, First, Max-Witness).
result(min(_, _), [First|Rest], min(Min, Witness)) :- foldl(better(<), Rest, First, Min-Witness).

better(Beats, X-Witness, Record-Holder, Best) :-
    ( call(Beats, X, Record) -> Best = X-Witness ; Best = Record-Holder ).

% The conjunction of Goal for each answer of Generator. Goal's other variables are shared by all.
foreach(Generator, Goal) :-
    term_variables(Generator, Own),
    term_variables(Own-Goal, All),
    append(Own, Shared, All),
    findall(Own, Generator, Answers),
    maplist(instance(t(Own, Shared, Goal)), Answers).

instance(Pattern, Answer) :-
    Pattern = t(_, Shared, _),
    copy_term_nat(Pattern, t(Answer, Shared, Goal)),
    call(Goal).

% Adds to Old, in their order, the variables for which bagof/3 would give separate answers.
free_variables(Generator, Template, Old, New) :-
    term_variables(Old-Template, Bound),
    free_in(Bound, Generator, [], Reversed),
    reverse(Reversed, Found),
    append(Found, Old, New).

free_in(Bound, Term, Seen, Free) :-
    (   var(Term)
    ->  ( sub_var(Term, Bound-Seen) -> Free = Seen ; Free = [Term|Seen] )
    ;   binder(Term, Hidden, Visible)
    ->  free_in(Hidden-Bound, Visible, Seen, Free)
    ;   Term =.. [_|Arguments],
        foldl(free_in(Bound), Arguments, Seen, Free)
    ).

binder(\+ _, [], true).
binder(not(_), [], true).
binder(Hidden^Goal, Hidden, Goal).
binder(setof(Hidden, Goal, Set), Hidden, Goal-Set).
binder(bagof(Hidden, Goal, Bag), Hidden, Goal-Bag).
