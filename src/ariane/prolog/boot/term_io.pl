% Reading and writing terms: the options and the errors around the machine's reader and writer.

read(Term) :- read(current_input, Term).
read(Stream, Term) :- '$read_from'(stream(Stream), Outcome), '$term_read'(Outcome, stream(Stream), Term).

read_term(Term, Options) :- '$read_with'(stream(current_input), Term, Options, read_term/2).
read_term(Stream, Term, Options) :- '$read_with'(stream(Stream), Term, Options, read_term/3).
read_clause(Stream, Term, Options) :- '$read_with'(stream(Stream), Term, Options, read_clause/3).
read_term_from_atom(Text, Term, Options) :- '$read_with'(text(Text), Term, Options, read_term_from_atom/3).
atom_to_term(Text, Term, Names) :- '$read_with'(text(Text), Term, [variable_names(Names)], atom_to_term/3).

term_to_atom(Term, Atom) :-
    (   var(Atom)
    ->  '$term_text'(Term, [quoted(true)], atom, Atom)
    ;   '$read_from'(text(Atom), Outcome),
        '$term_read'(Outcome, text(Atom), Term)
    ).

term_string(Term, String) :- term_string(Term, String, []).
term_string(Term, String, Options) :-
    (   var(String)
    ->  '$written'(Term, [quoted(true)|Options], String, term_string/3)
    ;   '$read_with'(text(String), Term, Options, term_string/3)
    ).

'$term_read'(term(Term, _, _, _, _), _, Term).
'$term_read'(end(_), _, end_of_file).
'$term_read'(fault(Problem, Position), Source, _) :-
    '$syntax_error'(Source, Problem, Position, Error),
    throw(Error).

'$syntax_error'(Source, Problem, '$stream_position'(Count, Line, Column, _), error(syntax_error(Problem), Place)) :-
    ( Count > 0 -> Offset is Count - 1 ; Offset = 0 ),
    (   Source = text(Text)
    ->  '$text'(Text, any, string, String),
        '$join'([String, ' . '], '', string, Shown),
        Place = string(Shown, Offset)
    ;   Source = stream(Stream), stream_property(Stream, file_name(File))
    ->  Place = file(File, Line, Column, Offset)
    ;   Source = stream(Alias), '$stream'(Alias, Stream),
        Place = stream(Stream, Line, Column, Offset)
    ).

'$read_with'(Source, Term, Options, Culprit) :-
    '$options'(Options, Settings, Culprit),
    '$read_under'(Settings, Source, Outcome, Culprit),
    (   Outcome = fault(Problem, Position),
        memberchk(syntax_errors(Action), Settings),
        Action \== error
    ->  '$syntax_error'(Source, Problem, Position, Error),
        ( Action == quiet -> true ; print_message(error, Error) ),
        Action == dec10,
        Source = stream(_),
        '$read_with'(Source, Term, Options, Culprit)
    ;   '$term_read'(Outcome, Source, Read),
        '$tell_about'(Settings, Outcome, Read),
        Term = Read
    ).

% Reads with the quotes and the operators that the options ask for.
'$read_under'([], Source, Outcome, _) :- '$read_from'(Source, Outcome).
'$read_under'([Setting|Settings], Source, Outcome, Culprit) :-
    (   '$notation_option'(Setting, Name, Value, Choices)
    ->  '$must_be'(atom, Value, Culprit),
        ( memberchk(Value, Choices) -> true ; '$error'(domain_error(Name, Value), Culprit) ),
        setup_call_cleanup('$notation'(Name, Value, Old),
                           '$read_under'(Settings, Source, Outcome, Culprit),
                           '$notation'(Name, Old, _))
    ;   '$read_under'(Settings, Source, Outcome, Culprit)
    ).

'$notation_option'(double_quotes(Form), double_quotes, Form, [string, codes, chars, atom]).
'$notation_option'(back_quotes(Form), back_quotes, Form, [string, codes, chars]).
'$notation_option'(module(Module), module, Module, [Module]).

'$read_from'(Source, Outcome) :-
    (   '$global'('$char_conversions', [_|_]), current_prolog_flag(char_conversion, true)
    ->  '$read_converted'(Source, Outcome)
    ;   Source = text(Text)
    ->  '$read_text'(Text, Outcome)
    ;   Source = stream(Stream),
        '$read'(Stream, true, Outcome)
    ).

'$tell_about'([], _, _).
'$tell_about'([Setting|Settings], Outcome, Term) :-
    ( Outcome = term(_, Position, Names, Singletons, _) -> true ; Outcome = end(Position), Names = [], Singletons = [] ),
    (   Setting = variable_names(Wanted) -> Wanted = Names
    ;   Setting = singletons(Wanted) -> Wanted = Singletons
    ;   Setting = variables(Wanted) -> term_variables(Term, Wanted)
    ;   Setting = term_position(Wanted) -> Wanted = Position
    ;   true
    ),
    '$tell_about'(Settings, Outcome, Term).

char_conversion(In, Out) :- '$set_conversion'(In, Out).
current_char_conversion(In, Out) :- '$conversion'(In, Out).

% Writing.

display(Term) :- display(current_output, Term).
display(Stream, Term) :- write_term(Stream, Term, [quoted(true), ignore_ops(true)]).

write_canonical(Term) :- write_canonical(current_output, Term).
write_canonical(Stream, Term) :-
    '$output_stream'(Stream, Open),
    '$canonical_text'(Term, Text),
    write(Open, Text).

'$canonical_text'(Term, Text) :-
    term_singletons(Term, Singletons),
    term_variables(Term, Variables),
    '$letter_names'(Variables, Singletons, 0, Names),
    '$term_text'(Term, [quoted(true), ignore_ops(true), no_braces(true), names(Names)], string, Text).

'$letter_names'([], _, _, []).
'$letter_names'([Variable|Variables], Singletons, N, [Name = Variable|Names]) :-
    (   Singletons = [First|Others], First == Variable
    ->  Name = '_',
        '$letter_names'(Variables, Others, N, Names)
    ;   '$term_text'('$VAR'(N), [numbervars(true)], atom, Name),
        Next is N + 1,
        '$letter_names'(Variables, Singletons, Next, Names)
    ).

% In order of occurrence. A cyclic term is taken to have none.
term_singletons(Term, Singletons) :-
    term_variables(Term, Variables),
    (   ( Variables == [] ; cyclic_term(Term) )
    ->  Singletons = []
    ;   copy_term_nat(Variables-Term, Marks-Copy),
        '$mark_occurrences'(Copy, _Key),
        '$marked_once'(Marks, Variables, Singletons)
    ).

% A variable becomes '$seen'(Key, Again) where it first occurs. Key tells marks from other terms.
'$mark_occurrences'(Term, Key) :-
    (   var(Term)
    ->  Term = '$seen'(Key, _)
    ;   Term = '$seen'(Own, Again), Own == Key
    ->  Again = true
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        '$mark_each'(Arguments, Key)
    ;   true
    ).

'$mark_each'([], _).
'$mark_each'([Term|Terms], Key) :-
    ( Terms == [] -> '$mark_occurrences'(Term, Key) ; '$mark_occurrences'(Term, Key), '$mark_each'(Terms, Key) ).

'$marked_once'([], [], []).
'$marked_once'(['$seen'(_, Again)|Marks], [Variable|Variables], Singletons) :-
    ( var(Again) -> Singletons = [Variable|Rest] ; Singletons = Rest ),
    '$marked_once'(Marks, Variables, Rest).

numbervars(Term, Start, End, Options) :-
    '$options'(Options, Settings, numbervars/4),
    '$must_be'(integer, Start, numbervars/4),
    ( memberchk(functor_name(Name), Settings) -> '$must_be'(atom, Name, numbervars/4) ; Name = '$VAR' ),
    ( memberchk(attvar(Action), Settings) -> true ; Action = bind ),
    (   memberchk(singletons(Value), Settings), '$switch'(Value, true, numbervars/4)
    ->  term_singletons(Term, Singletons)
    ;   Singletons = []
    ),
    term_variables(Term, Variables),
    '$number_variables'(Variables, Singletons, Name, Action, Start, End).

'$number_variables'([], _, _, _, End, End).
'$number_variables'([Variable|Variables], Singletons, Name, Action, N, End) :-
    (   Singletons = [First|Others], First == Variable
    ->  Mark =.. [Name, '_'], Numbered = N
    ;   Mark =.. [Name, N], Numbered is N + 1, Others = Singletons
    ),
    (   ( \+ attvar(Variable) ; Action == bind )
    ->  del_attrs(Variable), Variable = Mark, Next = Numbered
    ;   Action == skip
    ->  Next = N
    ;   '$error'(type_error(free_of_attvar, Variable), numbervars/4)
    ),
    '$number_variables'(Variables, Others, Name, Action, Next, End).

write_term(Term, Options) :- '$written'(Term, Options, Text, write_term/2), write(Text).
write_term(Stream, Term, Options) :-
    '$output_stream'(Stream, Open),
    '$written'(Term, Options, Text, write_term/3),
    write(Open, Text).

write_length(Term, Length, Options) :-
    '$written'(Term, Options, Text, write_length/3),
    string_length(Text, Size),
    ( memberchk(max_length(Most), Options) -> Size =< Most ; true ),
    Length = Size.

'$written'(Term, Options, Text, Culprit) :-
    '$options'(Options, Given, Culprit),
    '$style'(Given, Settings, ending(Portray, FullStop, Line), Culprit),
    ( Portray == true -> Style = [numbervars(true)|Settings] ; Style = Settings ),
    '$term_text'(Term, Style, string, Body),
    (   FullStop == true
    ->  ( sub_atom(Body, _, 1, 0, Last), '$unicode'(symbol, Last) -> Stop = ' .' ; Stop = '.' ),
        ( Line == true -> After = '\n' ; After = ' ' ),
        '$join'([Body, Stop, After], '', string, Text)
    ;   Line == true
    ->  string_concat(Body, '\n', Text)
    ;   Text = Body
    ).

% The writer's settings for write_term/2's options. It ignores those that it does not know.
'$style'([], [], _, _).
'$style'([Option|Options], [Setting|Settings], Ending, Culprit) :-
    Option =.. [Name, Value],
    (   '$is_write_switch'(Name)
    ->  '$switch'(Value, Switch, Culprit),
        '$switch_setting'(Name, Switch, Setting, Ending)
    ;   '$setting'(Name, Value, Setting, Culprit)
    ),
    '$style'(Options, Settings, Ending, Culprit).

'$is_write_switch'(quoted).
'$is_write_switch'(numbervars).
'$is_write_switch'(ignore_ops).
'$is_write_switch'(no_lists).
'$is_write_switch'(dotlists).
'$is_write_switch'(character_escapes).
'$is_write_switch'(portray).
'$is_write_switch'(portray_clause).
'$is_write_switch'(portrayed).
'$is_write_switch'(fullstop).
'$is_write_switch'(nl).

'$switch_setting'(Name, On, portray(On), Ending) :-
    ( Name == portray ; Name == portray_clause ; Name == portrayed ),
    !,
    ignore(Ending = ending(On, _, _)).
'$switch_setting'(fullstop, On, none(On), Ending) :- !, ignore(Ending = ending(_, On, _)).
'$switch_setting'(nl, On, none(On), Ending) :- !, ignore(Ending = ending(_, _, On)).
'$switch_setting'(character_escapes, On, no_escapes(Off), _) :- !, ( On == true -> Off = false ; Off = true ).
'$switch_setting'(Name, On, Setting, _) :- Setting =.. [Name, On].

'$setting'(max_depth, Depth, max_depth(Depth), Culprit) :- !, '$must_be'(integer, Depth, Culprit).
'$setting'(priority, Priority, priority(Priority), Culprit) :- !, '$must_be_priority'(Priority, Culprit).
'$setting'(spacing, Kind, spacing(On), Culprit) :-
    !,
    '$must_be'(atom, Kind, Culprit),
    ( Kind == standard -> On = false ; Kind == next_argument -> On = true ; '$error'(domain_error(spacing, Kind), Culprit) ).
'$setting'(variable_names, Names, names(Names), Culprit) :-
    !,
    '$must_be_list'(Names, Culprit),
    '$check_names'(Names, Culprit).
'$setting'(_, Value, none(Value), _).

'$check_names'([], _).
'$check_names'([Binding|Bindings], Culprit) :-
    ( nonvar(Binding), Binding = (Name = _) -> true ; '$wrong'(variable_assignment, Binding, Culprit) ),
    '$must_be'(atom, Name, Culprit),
    (   '$term_text'('$VAR'(Name), [numbervars(true)], atom, Name)
    ->  '$check_names'(Bindings, Culprit)
    ;   '$error'(domain_error(variable_name, Name), Culprit)
    ).

'$must_be_priority'(Priority, Culprit) :-
    '$must_be'(integer, Priority, Culprit),
    ( between(0, 1200, Priority) -> true ; '$error'(domain_error(operator_priority, Priority), Culprit) ).

current_op(Priority, Kind, Qualified) :-
    ( var(Priority) -> true ; '$must_be_priority'(Priority, current_op/3) ),
    (   var(Kind)
    ->  true
    ;   '$must_be'(atom, Kind, current_op/3), memberchk(Kind, [xfx, xfy, yfx, fy, fx, xf, yf])
    ->  true
    ;   '$error'(domain_error(operator_specifier, Kind), current_op/3)
    ),
    (   nonvar(Qualified), Qualified = Module:Name, atom(Module)
    ->  '$notation'(module, Module, Old), '$operators'(Name, All), '$notation'(module, Old, _)
    ;   Name = Qualified, '$operators'(Name, All)
    ),
    ( var(Name) -> true ; '$must_be'(atom, Name, current_op/3) ),
    '$matching_operators'(All, op(Priority, Kind, Name), Matching),
    '$member'(op(Priority, Kind, Name), Matching).

'$matching_operators'([], _, []).
'$matching_operators'([Operator|Operators], Wanted, Matching) :-
    ( Operator \= Wanted -> Matching = Rest ; Matching = [Operator|Rest] ),
    '$matching_operators'(Operators, Wanted, Rest).
