% Asking which dialect and which files there are. Only SWI-Prolog's dialect is spoken.
:- module(prolog_dialect, [exists_source/1, expects_dialect/1, source_exports/2]).

expects_dialect(Dialect) :-
    (   memberchk(Dialect, [swi, iso])
    ->  true
    ;   print_message(warning, format("The dialect ~q is not supported by ariane", [Dialect]))
    ).

source_exports(Source, Export) :-
    exists_source(Source, File),
    setup_call_cleanup(open(File, read, Stream), read(Stream, (:- module(_, Exports))),
                       close(Stream)),
    ( ground(Export) -> memberchk(Export, Exports) ; member(Export, Exports) ).
