% Assertions, and messages that are switched on by topic.
:- module(prolog_debug,
          [ assertion/1, debug/1, debug/3, debug_message_context/1, debugging/1, debugging/2,
            list_debug_topics/0, list_debug_topics/1, nodebug/1
          ]).
:- meta_predicate assertion(0), debug(+, +, :).
:- dynamic topic/2.
:- multifile prolog:assertion_failed/2.
:- dynamic prolog:assertion_failed/2.

assertion(Goal) :-
    (   \+ \+ catch(Goal, error(Formal, Context), refuted(error(Formal, Context), Goal))
    ->  true
    ;   refuted(fail, Goal)
    ).

refuted(Reason, Goal) :- prolog:assertion_failed(Reason, Goal), !.
refuted(Reason, Goal) :- throw(error(assertion_error(Reason, Goal), _)).

% topic(Topic, Outputs): it is on if there are any. An output is a stream, or `message`.
debug(Topic > Output) :-
    !,
    ( is_stream(Output) -> Stream = Output ; open(Output, append, Stream) ),
    switch(Topic, [Stream]).
debug(Topic) :- switch(Topic, [message]).

nodebug(Topic > _) :- !, switch(Topic, []).
nodebug(Topic) :- switch(Topic, []).

switch(Topic, Outputs) :- retractall(topic(Topic, _)), assertz(topic(Topic, Outputs)).

debugging(Topic) :- topic(Topic, [_|_]).
debugging(Topic, IsOn) :- topic(Topic, Outputs), ( Outputs == [] -> IsOn = false ; IsOn = true ).

debug(Topic, Format, Qualified) :-
    (   \+ \+ topic(Topic, [_|_])
    ->  strip_module(Qualified, _, Arguments),
        forall(once(topic(Topic, [Output])), report(Output, Format, Arguments))
    ;   true
    ).

report(message, Format, Arguments) :- !, print_message(debug, format(Format, Arguments)).
report(Stream, Format, Arguments) :-
    format(Stream, "% ~@~n", [format(Format, Arguments)]),
    flush_output(Stream).

list_debug_topics :- list_debug_topics([]).
list_debug_topics(Options) :-
    option(active(IsOn), Options, _),
    forall(debugging(Topic, IsOn), print_message(information, format("~q~t~30|~w", [Topic, IsOn]))).

% Messages never carry a time or a thread.
debug_message_context(_).
