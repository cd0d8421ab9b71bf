% Colours, emphasis and links, which go to terminals only.
:- module(ansi_term, [ansi_format/3, ansi_get_color/2, ansi_hyperlink/2, ansi_hyperlink/3]).

% Attributes that are not known are left out.
ansi_format(Attributes, Format, Arguments) :-
    (   current_output(Output),
        stream_property(Output, tty(true)),
        flatten(Attributes, List),
        convlist(ansi_code, List, Codes),
        Codes \== []
    ->  atomic_list_concat(Codes, ;, Style),
        format("\e[~wm~@\e[0m", [Style, format(Format, Arguments)])
    ;   format(Format, Arguments)
    ).

ansi_code(Emphasis, Code) :- nth1(Code, [bold, faint, italic, underline], Emphasis).
ansi_code(Attribute, Code) :-
    member(Attribute-Black, [fg(Colour)-30, bg(Colour)-40, hfg(Colour)-90, hbg(Colour)-100]),
    nth0(Offset, [black, red, green, yellow, blue, magenta, cyan, white], Colour),
    Code is Black + Offset.
ansi_code(Attribute, Code) :-
    member(Attribute-Parts, [ fg8(N)-[38, 5, N], bg8(N)-[48, 5, N],
                              fg(R, G, B)-[38, 2, R, G, B], bg(R, G, B)-[48, 2, R, G, B] ]),
    atomic_list_concat(Parts, ;, Code).

% The terminal is never asked, so its colours are unknown, and a link is written as its label.
ansi_get_color(_, _) :- fail.

ansi_hyperlink(Stream, Location) :- write(Stream, Location).
ansi_hyperlink(Stream, _, Label) :- write(Stream, Label).
