% The name under which programs ask for dif/2.
:- module(dif, []).
:- reexport(library(builtin/coroutines), [dif/2]).
