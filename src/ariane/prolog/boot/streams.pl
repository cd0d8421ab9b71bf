% Streams, over the machine's primitives. Opening files and the rarer properties are Python's.
:- meta_predicate([with_output_to(?, 0)]).

current_input(Stream) :- '$is_current'(current_input, Stream).
current_output(Stream) :- '$is_current'(current_output, Stream).
seeing(Stream) :- '$is_current'(current_input, Stream).
telling(Stream) :- '$is_current'(current_output, Stream).

'$is_current'(Alias, Stream) :-
    '$stream'(Alias, Current),
    ( var(Stream) -> Stream = Current ; '$stream'(Stream, Current) ).

is_stream(Term) :- ground(Term), catch('$stream'(Term, _), error(_, _), fail).

seen :- close(current_input).
told :- close(current_output).

close(Stream, Options) :-
    '$options'(Options, Settings, close/2),
    (   memberchk(force(Value), Settings), '$switch'(Value, true, close/2)
    ->  catch(close(Stream), error(_, _), true)
    ;   close(Stream)
    ).

% Each option as Name(Value), whether it was given so or as Name = Value.
'$options'(Options, Settings, Culprit) :-
    (   Options == []
    ->  Settings = []
    ;   '$skip_list'(_, Options, Tail),
        ( Tail == [] -> '$each_option'(Options, Settings, Culprit) ; '$wrong'(list, Tail, Culprit) )
    ).

'$each_option'([], [], _).
'$each_option'([Option|Options], [Setting|Settings], Culprit) :-
    (   compound(Option), compound_name_arity(Option, _, 1)
    ->  Setting = Option
    ;   nonvar(Option), Option = (Name = Value)
    ->  '$must_be'(atom, Name, Culprit),
        Setting =.. [Name, Value]
    ;   atom(Option), '$is_write_switch'(Option)
    ->  Setting =.. [Option, true]
    ;   '$wrong'(option, Option, Culprit)
    ),
    '$each_option'(Options, Settings, Culprit).

'$switch'(Value, Switch, Culprit) :-
    (   ( Value == true ; Value == on )
    ->  Switch = true
    ;   ( Value == false ; Value == off )
    ->  Switch = false
    ;   '$wrong'(bool, Value, Culprit)
    ).

stream_property(Stream, Property) :-
    ( var(Stream) -> '$open_streams'(Streams) ; '$stream'(Stream, Only), Streams = [Only] ),
    % All are found at once, since the caller may close streams as it goes through them.
    findall(Open-Property, ( '$member'(Open, Streams), '$property'(Property, Open, Stream) ), Found),
    '$member'(Open-Property, Found),
    ( var(Stream) -> Stream = Open ; true ).

'$property'(Property, Open, Asked) :-
    (   '$own_property'(Property, Open)
    ;   ( var(Property) -> true ; \+ memberchk(Property, [input, output, alias(_), position(_)]) ),
        ( nonvar(Asked), nonvar(Property) -> MayWait = true ; MayWait = false ),
        '$device_property'(Open, MayWait, Property)
    ).

'$own_property'(input, Stream) :- '$stream_field'(Stream, is_input, 1).
'$own_property'(output, Stream) :- '$stream_field'(Stream, is_input, 0).
'$own_property'(alias(Alias), Stream) :- '$stream_field'(Stream, aliases, Aliases), '$member'(Alias, Aliases).
'$own_property'(position(Position), Stream) :- '$stream_position'(Stream, Position).

character_count(Stream, Count) :- '$stream_position'(Stream, '$stream_position'(Count, _, _, _)).
line_count(Stream, Line) :- '$stream_position'(Stream, '$stream_position'(_, Line, _, _)).
line_position(Stream, Column) :- '$stream_position'(Stream, '$stream_position'(_, _, Column, _)).
byte_count(Stream, Count) :- '$stream_position'(Stream, '$stream_position'(_, _, _, Count)).

stream_position_data(char_count, '$stream_position'(Count, _, _, _), Count).
stream_position_data(line_count, '$stream_position'(_, Line, _, _), Line).
stream_position_data(line_position, '$stream_position'(_, _, Column, _), Column).
stream_position_data(byte_count, '$stream_position'(_, _, _, Count), Count).

% Input.

at_end_of_stream :- peek_code(-1).
at_end_of_stream(Stream) :- peek_code(Stream, -1).

get0(Code) :- get_code(Code).
get0(Stream, Code) :- get_code(Stream, Code).

get(Code) :- get(current_input, Code).
get(Stream, Code) :-
    get_code(Stream, Next),
    ( Next >= 0, '$unicode'(space, Next) -> get(Stream, Code) ; Code = Next ).

skip(Stop) :- skip(current_input, Stop).
skip(Stream, Stop) :-
    ( '$character'(Stop, _, Char) -> '$take_until'(Stream, Char, _, _) ; '$wrong'(character, Stop, skip/2) ).

read_string(Stream, Length, String) :-
    (   var(Length)
    ->  '$take_until'(Stream, '', _, Text),
        string_length(Text, Length)
    ;   '$must_be'(nonneg, Length, read_string/3),
        '$take'(Stream, Length, Text)
    ),
    String = Text.

read_string(Stream, Stops, Padding, Stop, String) :-
    '$take_until'(Stream, Stops, Stop, Field),
    split_string(Field, "", Padding, [String]).

peek_string(Stream, Length, String) :-
    '$must_be'(nonneg, Length, peek_string/3),
    '$peek'(Stream, Length, String).

read_line_to_string(Stream, Line) :- '$read_line'(Stream, string, Line).
read_line_to_codes(Stream, Line) :- '$read_line'(Stream, codes, Line).

'$read_line'(Stream, Form, Line) :-
    '$take_until'(Stream, '\n', Stop, Text),
    '$text'(Text, text, length, Size),
    Last is Size - 1,
    (   Size == 0, Stop == -1
    ->  Line = end_of_file
    ;   '$slice'(Text, Last-1, codes, [0'\r])
    ->  '$slice'(Text, 0-Last, Form, Line)
    ;   '$text'(Text, text, Form, Line)
    ).

% Output.

put(Character) :- put_char(Character).
put(Stream, Character) :- put_char(Stream, Character).

tab(Width) :- tab(current_output, Width).
tab(Stream, Width) :-
    Count is Width,
    ( integer(Count) -> true ; '$wrong'(integer_expression, Width, tab/2) ),
    Spaces is max(Count, 0),
    format(Stream, '~*c', [Spaces, 32]).

ttyflush :- flush_output(user_output).

with_output_to(Sink, Goal) :-
    setup_call_cleanup('$start_capture'(Sink, Earlier, Memory),
                       '$capture'(Goal, Memory, Sink),
                       '$end_capture'(Earlier, Memory)).

'$capture'(Goal, Memory, Sink) :- call(Goal), !, '$captured'(Memory, Sink).
