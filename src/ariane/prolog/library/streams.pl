% Capturing what is written to the standard streams too.
:- module(streams, [with_output_to/3]).
:- meta_predicate with_output_to(?, 0, +).

with_output_to(Sink, Goal, Options) :-
    option(capture(Aliases), Options, []),
    maplist(alias_of, Aliases, Streams),
    with_output_to(Sink, ( current_output(Capture),
                           setup_call_cleanup(maplist(give_alias(Capture), Aliases), once(Goal),
                                              maplist(give_alias, Streams, Aliases)) )).

alias_of(Alias, Stream) :- once(stream_property(Stream, alias(Alias))).
give_alias(Stream, Alias) :- set_stream(Stream, alias(Alias)).
