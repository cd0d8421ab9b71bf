% The screen of a terminal.
:- module(tty, [menu/3, tty_clear/0, tty_flash/0]).

tty_clear :- to_terminal("\e[H\e[2J").
tty_flash :- to_terminal("\a").

to_terminal(Text) :-
    (   stream_property(user_output, tty(true))
    ->  write(user_output, Text), flush_output(user_output)
    ;   true
    ).

% Each option is Choice:Label, or a label that is its own choice. It is picked by its number.
menu(Title, Options, Choice) :-
    format("~w~n~n", [Title]),
    forall(( nth1(Number, Options, Option), choice_and_label(Option, _, Label) ),
           format("~t~d~4| ~w~n", [Number, Label])),
    repeat,
    format("Your choice? "),
    flush_output,
    read_line_to_string(current_input, Line),
    (   Line == end_of_file
    ->  !, fail
    ;   number_string(Picked, Line), integer(Picked), nth1(Picked, Options, Chosen)
    ->  !, choice_and_label(Chosen, Choice, _)
    ).

choice_and_label(Option, Choice, Label) :-
    ( Option = Value:Label -> Choice = Value ; Choice = Option, Label = Option ).
