% A magic series, whose item I counts the Is in the series: reified equalities and sums.
rounds(1).
run(Rounds, Series) :-
    ( between(2, Rounds, _), series(24, _), fail ; series(24, Series) ).

series(Length, Series) :-
    length(Series, Length), Series ins 0..Length,
    counts(Series, 0, Series),
    labeling([ff], Series), !.

counts([], _, _).
counts([Count|Counts], Value, Series) :-
    matches(Series, Value, Sum), Sum #= Count,
    Next is Value + 1,
    counts(Counts, Next, Series).

matches([], _, 0).
matches([Item|Items], Value, Sum + Truth) :- Truth #<==> (Item #= Value), matches(Items, Value, Sum).
