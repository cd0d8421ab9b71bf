% Programs load this for backtraces in their errors. Ariane keeps no frames to show.
:- module(prolog_stack,
          [ backtrace/1, get_prolog_backtrace/2, get_prolog_backtrace/3, print_prolog_backtrace/2,
            print_prolog_backtrace/3
          ]).

backtrace(_).
get_prolog_backtrace(_, []).
get_prolog_backtrace(_, [], _).
print_prolog_backtrace(_, []).
print_prolog_backtrace(_, [], _).
