% Tasks in time, and rectangles in the plane.

serialized(Starts, Durations) :-
    need_integers(Durations),
    need_operands(Starts),
    same_length(Starts, Durations),
    Durations ins 0..sup,
    post_global(serialized(Starts, Durations), '$fd_serialized'(Starts, Durations)).

span(Start, Duration, Start-Duration).

in_turn(A-LengthA, B-LengthB) :- A + LengthA #=< B #\/ B + LengthB #=< A.

cumulative(Tasks) :- cumulative(Tasks, []).

cumulative(Tasks, Options) :-
    need_list(Tasks),
    need_list(Options),
    (   Options == []
    ->  Limit = 1
    ;   Options = [Option], nonvar(Option), Option = limit(Limit)
    ->  need_integer(Limit)
    ;   raise(domain_error(cumulative_options_empty_or_limit, Options))
    ),
    maplist(task_parts, Tasks, Starts, Durations, Demands),
    maplist(anonymous_task, Tasks, Anonymous),
    (   Tasks == []
    ->  true
    ;   post_global(cumulative(Anonymous, [limit(Limit)]),
                    '$fd_cumulative'(Starts, Durations, Demands, Limit))
    ).

task_parts(task(Start, Duration, End, Demand, _), Start, Duration, Demand) :-
    need_operands([Start, Duration, End, Demand]),
    Duration #> 0,
    Demand #>= 0,
    Start + Duration #= End.

% A task's name may be any term, and must not become a constrained variable.
anonymous_task(task(Start, Duration, End, Demand, Name), task(Start, Duration, End, Demand, Kept)) :-
    ( ground(Name) -> Kept = Name ; Kept = unnamed ).

% The load only rises when a task starts, so those are the moments to check.
fits_at_start(Tasks, Limit, task(Moment, _, _, _, _)) :-
    maplist(load_at(Moment), Tasks, Loads),
    sum(Loads, #=<, Limit).

load_at(Moment, task(Start, _, End, Demand, _), Load) :-
    truth(Start #=< Moment #/\ Moment #< End, Running),
    Load #= Running * Demand.

disjoint2(Rectangles) :-
    need_list(Rectangles),
    maplist(rectangle, Rectangles, Boxes),
    each_pair(Boxes, side_by_side).

rectangle(Rectangle, box(X, Width, Y, Height)) :-
    need_bound(Rectangle),
    Rectangle =.. [_, X, Width, Y, Height].

% SWI-Prolog lets no rectangle start within another's span on one axis, unless the two are apart on
% the other. That is the usual meaning for positive sizes, which has the quicker form.
side_by_side(box(X1, W1, Y1, H1), box(X2, W2, Y2, H2)) :-
    Across = ( X1 + W1 #=< X2 #\/ X2 + W2 #=< X1 ),
    Upwards = ( Y1 + H1 #=< Y2 #\/ Y2 + H2 #=< Y1 ),
    (   maplist(is_positive, [W1, H1, W2, H2])
    ->  Across #\/ Upwards
    ;   one_starts_within(X1, W1, X2, W2, OnX), OnX #==> Upwards,
        one_starts_within(Y1, H1, Y2, H2, OnY), OnY #==> Across
    ).

is_positive(Size) :- is_operand(Size), bounds(Size, Low, _), at_most(1, Low).

one_starts_within(A, SizeA, B, SizeB, A #=< B #/\ B #< A + SizeA #\/ B #=< A #/\ A #< B + SizeB).
