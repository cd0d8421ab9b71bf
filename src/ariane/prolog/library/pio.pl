% The name under which programs ask for library(pure_input).
:- module(pio, []).
:- reexport(library(pure_input)).
