% What a program has used of time and memory.
:- module(prolog_statistics,
          [ call_time/2, call_time/3, statistics/0, statistics/1, thread_statistics/2, time/1
          ]).
:- meta_predicate call_time(0, -), call_time(0, -, -).

statistics :-
    maplist(statistics, [cputime, inferences, atoms, stack, stack_limit], Figures),
    print_message(information,
                  format("~3f seconds cpu time for ~D inferences~n~D atoms~n\c
                          Stacks: ~D of ~D bytes in use", Figures)).

statistics(Figures) :-
    maplist(statistics, [cputime, epoch, inferences, atoms, stack, stack_limit],
            [Cpu, Epoch, Count, Atoms, Used, Limit]),
    dict_pairs(Time, time, [cpu-Cpu, epoch-Epoch, inferences-Count]),
    dict_pairs(Data, counts, [atoms-Atoms]),
    dict_pairs(Total, stack, [limit-Limit, name-stacks, usage-Used]),
    dict_pairs(Stacks, stacks, [total-Total]),
    dict_pairs(Figures, statistics, [data-Data, stacks-Stacks, time-Time]).

thread_statistics(Thread, Figures) :- thread_property(Thread, status(running)), statistics(Figures).

call_time(Goal, Time) :- call_time(Goal, Time, true).
call_time(Goal, Time, Result) :-
    clocks(Before),
    ( call(Goal) *-> Outcome = true ; Outcome = false ),
    clocks(After),
    maplist(elapsed, Before, After, Pairs),
    dict_pairs(Time, time, Pairs),
    Result = Outcome.

clocks([cpu-Cpu, inferences-Inferences, wall-Wall]) :-
    statistics(cputime, Cpu),
    statistics(inferences, Inferences),
    get_time(Wall).

elapsed(Clock-Before, Clock-After, Clock-Difference) :- Difference is After - Before.
