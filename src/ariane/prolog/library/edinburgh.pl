% Names from DEC-10 Prolog.
:- module(edinburgh, [debug/0, display/1, display/2, fileerrors/2, reconsult/1, unknown/2]).
:- reexport(library(tracer), [nodebug/0]).

debug :- set_prolog_flag(debug, true).

fileerrors(Old, New) :- current_prolog_flag(fileerrors, Old), set_prolog_flag(fileerrors, New).

unknown(Old, New) :-
    current_prolog_flag(unknown, Before),
    ( Before == error -> Old = trace ; Old = Before ),
    ( New == trace -> After = error ; After = New ),
    set_prolog_flag(unknown, After).
