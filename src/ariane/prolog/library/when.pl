% The name under which programs ask for when/2.
:- module(when, []).
:- reexport(library(builtin/coroutines), [when/2]).
