% What det/1, $/1 and $/0 do when their check fails.

% Kind is `property`, `goal` or `guard`, and Outcome is `fail` or `nondet`.
'$determinism_error'(Subject, Kind, Outcome) :-
    ( Kind == goal -> true ; Context = context(Subject, _) ),
    Error = error(determinism_error(Subject, det, Outcome, Kind), Context),
    current_prolog_flag(determinism_error, Action),
    (   Action == error
    ->  throw(Error)
    ;   Action == warning
    ->  print_message(warning, Error)
    ;   true
    ),
    Outcome == nondet.
