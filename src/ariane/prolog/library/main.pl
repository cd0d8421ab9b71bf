% The entry point of a script, and the options on its command line.
:- module(prolog_main,
          [ argv_options/3, argv_options/4, argv_usage/1, cli_enable_development_system/0,
            cli_parse_debug_options/2, main/0
          ]).
:- meta_predicate argv_options(:, -, -), argv_options(:, -, -, +), argv_usage(:).
:- multifile prolog:error_message//1.

% It calls main/1 of the module that has one, `user` first.
main :-
    current_prolog_flag(argv, Arguments),
    ( ( Module = user ; true ), current_predicate(Module:main/1) -> true ; Module = user ),
    Module:main(Arguments).

cli_enable_development_system :- set_prolog_flag(toplevel_goal, prolog).

cli_parse_debug_options(Options, Others) :- exclude(debug_option, Options, Others).

debug_option(debug(Text)) :- term_string(Topic, Text), debug(Topic).
debug_option(interactive(true)) :- cli_enable_development_system.

argv_options(Module:Words, Positional, Options) :-
    argv_options(Module:Words, Positional, Options, [on_error(halt(1))]).

argv_options(Module:Words, Positional, Options, Settings) :-
    option(options_after_arguments(Anywhere), Settings, true),
    ( defines(Module, opt_type/3) -> Style = typed(Module) ; Style = untyped ),
    catch(phrase(parsed(Style, Anywhere, Plain, Found), Words), error(opt_error(Problem), _),
          refuse(error(opt_error(Problem), _), Settings)),
    (   Style = typed(_), memberchk(help(true), Found), \+ Module:opt_type(_, help, boolean)
    ->  argv_usage(Module:debug), halt(0)
    ;   Positional = Plain, Options = Found
    ).

defines(Module, Name/Arity) :- current_predicate(Module:Name/Arity).

refuse(Error, Settings) :-
    (   option(on_error(halt(Status)), Settings)
    ->  print_message(error, Error), halt(Status)
    ;   throw(Error)
    ).

problem(Problem) :- throw(error(opt_error(Problem), _)).

parsed(_, _, [], [], [], []) :- !.
parsed(_, _, Plain, [], [--|Plain], []) :- !.
parsed(Style, Anywhere, Plain, Options) -->
    [Word],
    (   options(Style, Word, Options, More)
    ->  parsed(Style, Anywhere, Plain, More)
    ;   { Plain = [Word|Rest] },
        (   { Anywhere == true }
        ->  parsed(Style, Anywhere, Rest, Options)
        ;   { Options = [] }, the_rest(Rest)
        )
    ).

the_rest(Words, Words, []).

options(untyped, Word, [Option|More], More) -->
    { long(Word, Written, Given),
      (   Given = given(Text)
      ->  Name = Written, ( atom_number(Text, Value) -> true ; Value = Text )
      ;   atom_concat(no_, Name, Written)
      ->  Value = false
      ;   Name = Written, Value = true
      ),
      Option =.. [Name, Value]
    }.
options(typed(Module), Word, [Option|More], More) -->
    { long(Word, Flag, Given) },
    (   { declared(Module, Flag, Name, Type) }
    ->  value(Type, Given, Word, Value)
    ;   { Given == none, member(No, [no_, no]), atom_concat(No, Switch, Flag),
          declared(Module, Switch, Name, Type), switch(Type, On) }
    ->  { On == true -> Value = false ; Value = true }
    ;   { problem(unknown_option(Word)) }
    ),
    { Option =.. [Name, Value] }.
options(typed(Module), Word, Options, More) -->
    { atom_chars(Word, [-, First|Letters]) },
    short([First|Letters], Module, Options, More).

long(Word, Name, Given) :-
    atom_concat(--, Body, Word),
    (   once(sub_atom(Body, Before, _, After, =))
    ->  sub_atom(Body, 0, Before, _, Written),
        sub_atom(Body, _, After, 0, Text),
        Given = given(Text)
    ;   Written = Body, Given = none
    ),
    atomic_list_concat(Parts, -, Written),
    atomic_list_concat(Parts, '_', Name).

short([], _, More, More) --> [].
short([Letter|Letters], Module, [Option|Options], More) -->
    { atom_concat(-, Letter, Word),
      ( declared(Module, Letter, Name, Type) -> true ; problem(unknown_option(Word)) ),
      (   ( switch(Type, _) ; Letters == [] )
      ->  Given = none, Rest = Letters
      ;   atom_chars(Text, Letters), Given = given(Text), Rest = []
      )
    },
    value(Type, Given, Word, Value),
    { Option =.. [Name, Value] },
    short(Rest, Module, Options, More).

declared(Module, Flag, help, boolean) :-
    \+ Module:opt_type(_, help, boolean),
    member(Flag, [h, ?, help]),
    \+ Module:opt_type(Flag, _, _).
declared(Module, Flag, Name, Type) :- Module:opt_type(Flag, Name, Type).

switch(boolean, true).
switch(boolean(On), On).

value(Type, none, _, Value) --> { switch(Type, Value) }, !.
value(Type, Given, Word, Value) -->
    ( { Given = given(Text) } -> [] ; [Text] -> [] ; { problem(missing_value(Word, Type)) } ),
    { converted(Type, Text, Value) -> true ; problem(value_type(Word, Type, Text)) }.

converted('|'(This, That), Text, Value) :-
    ( converted(This, Text, Value) ; converted(That, Text, Value) ).
converted(Type, Text, Value) :-
    switch(Type, _),
    downcase_atom(Text, Word),
    member(Value-Words, [true-[true, on, '1', yes], false-[false, off, '0', no]]),
    memberchk(Word, Words).
converted(number, Text, Number) :- atom_number(Text, Number).
converted(integer, Text, Number) :- atom_number(Text, Number), integer(Number).
converted(nonneg, Text, Number) :- converted(between(0, inf), Text, Number).
converted(natural, Text, Number) :- converted(between(1, inf), Text, Number).
converted(float, Text, Float) :- atom_number(Text, Number), Float is float(Number).
converted(between(Low, High), Text, Number) :-
    (   ( float(Low) ; float(High) )
    ->  converted(float, Text, Number)
    ;   converted(integer, Text, Number)
    ),
    Low =< Number, Number =< High.
converted(atom, Text, Text).
converted(oneof(Choices), Text, Text) :- memberchk(Text, Choices).
converted(string, Text, String) :- atom_string(Text, String).
converted(file, Text, Text).
converted(file(Access), Text, Text) :- ( Text == (-) -> true ; access_file(Text, Access) ).
converted(term, Text, Term) :- term_string(Term, Text).
converted(term(Options), Text, Value) :-
    term_string(Term, Text, Options),
    ( option(variable_names(Names), Options) -> Value = Term-Names ; Value = Term ).

prolog:error_message(opt_error(unknown_option(Word))) -->
    ['Unknown option: ~w (-h for help)'-[Word]].
prolog:error_message(opt_error(missing_value(Word, Type))) -->
    ['Option ~w requires an argument (of type ~p)'-[Word, Type]].
prolog:error_message(opt_error(value_type(Word, Type, Text))) -->
    ['Option ~w requires a value of type ~p (found ~w)'-[Word, Type, Text]].

argv_usage(Module:Level) :-
    with_output_to(string(Text), usage(Module)),
    split_string(Text, "", "\n", [Trimmed]),
    (   Level == debug
    ->  format(user_error, "~w~n", [Trimmed])
    ;   print_message(Level, format("~w", [Trimmed]))
    ).

usage(Module) :-
    forall(help(Module, help(header), Header), format("~w~n~n", [Header])),
    ( help(Module, help(usage), Usage) -> true ; Usage = " [options]" ),
    ( current_prolog_flag(associated_file, Path) -> file_base_name(Path, Script) ; Script = '' ),
    format("Usage: ariane prolog ~w~w~n~nOptions:~n", [Script, Usage]),
    findall(Flags-Help, described(Module, Flags, Help), Rows),
    aggregate_all(max(Length + 1), ( member(Flags-_, Rows), atom_length(Flags, Length) ), Column),
    forall(member(Flags-Help, Rows), format("~w~t~*|~w~n", [Flags, Column, Help])),
    forall(help(Module, help(footer), Footer), format("~n~w~n", [Footer])).

described(Module, Flags, Help) :-
    distinct(Name, declared(Module, _, Name, _)),
    findall(Shown, ( declared(Module, Flag, Name, Type), shown(Module, Flag, Name, Type, Shown) ),
            Each),
    atomic_list_concat(Each, ', ', Flags),
    (   help(Module, Name, Help)
    ->  true
    ;   ( Name == help -> Help = "Show this help message and exit" ; Help = "" )
    ).

shown(Module, Flag, Name, Type, Shown) :-
    ( atom_length(Flag, 1) -> Dashes = (-), Gap = ' ' ; Dashes = (--), Gap = (=) ),
    (   switch(Type, _)
    ->  atom_concat(Dashes, Flag, Shown)
    ;   (   defines(Module, opt_meta/2), Module:opt_meta(Name, Meta)
        ->  true
        ;   functor(Type, Kind, _), upcase_atom(Kind, Meta)
        ),
        atomic_list_concat([Dashes, Flag, Gap, Meta], Shown)
    ).

help(Module, Topic, Text) :-
    defines(Module, opt_help/2),
    once(Module:opt_help(Topic, Help)),
    (   is_list(Help)
    ->  with_output_to(string(Lines), print_message_lines(current_output, '', Help)),
        split_string(Lines, "", "\n", [Text])
    ;   Text = Help
    ).
