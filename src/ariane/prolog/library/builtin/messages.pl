% The words of a message or an exception, as print_message_lines/3 takes them.
:- module('$messages', [translate_message//1]).

translate_message(Message) -->
    { message_to_string(Message, Text), split_string(Text, "\n", "", [First|Rest]) },
    ['~w'-[First]],
    foldl(next_line, Rest).

next_line(Line) --> [nl, '~w'-[Line]].
