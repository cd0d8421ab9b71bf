% Loading again the files that have changed.
:- module(make, [make/0, make_reload_file/1]).

make_reload_file(File) :- consult(user:File).
