% Run by swipl: lists its own predicates, and the exports of the libraries named in argv.
main :-
    current_prolog_flag(home, Home),
    format("~w/library~n", [Home]),
    forall(( predicate_property(system:Head, defined),
             \+ predicate_property(system:Head, dynamic) ),
           row(always, system, Head)),
    forall(( '$in_library'(Name, Arity, File), file_base_name(File, Library),
             functor(Head, Name, Arity) ),
           row(always, Library, Head)),
    current_prolog_flag(argv, Libraries),
    forall(( member(Library, Libraries), exported(Library, Head) ), row(exported, Library, Head)).

row(Kind, Library, Head) :-
    functor(Head, Name, Arity),
    ( is_internal(Name) -> true ; format("~w\t~w\t~w/~w~n", [Kind, Library, Name, Arity]) ).

is_internal(Name) :- ( sub_atom(Name, 0, _, _, $) ; sub_atom(Name, _, _, _, ' ') ).

exported(Library, Head) :-
    absolute_file_name(library(Library), File, [file_type(prolog), access(read)]),
    setup_call_cleanup(open(File, read, Stream), header(Stream, Exports), close(Stream)),
    member(Export, Exports),
    Export \= op(_, _, _),
    pi_head(Export, Head).

header(Stream, Exports) :-
    read(Stream, Term),
    ( Term = (:- module(_, Exports)) -> true ; header(Stream, Exports) ).
