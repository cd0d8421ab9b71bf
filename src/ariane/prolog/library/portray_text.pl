% Makes print/1 and the toplevel show lists of codes as text in back quotes.
:- module(portray_text, [portray_text/1, set_portray_text/2, set_portray_text/3]).
:- dynamic setting/2, user:portray/1.
:- multifile user:portray/1.

setting(enabled, true).
setting(min_length, 3).
setting(ellipsis, 30).

portray_text(IsOn) :- must_be(boolean, IsOn), set_portray_text(enabled, IsOn).

set_portray_text(Name, New) :- set_portray_text(Name, _, New).
set_portray_text(Name, Old, New) :-
    must_be(oneof([enabled, min_length, ellipsis]), Name),
    retract(setting(Name, Old)),
    assertz(setting(Name, New)),
    !.

user:portray(Term) :- portray_text:as_text(Term).

as_text(Codes) :-
    setting(enabled, true),
    is_of_type(codes, Codes),
    length(Codes, Length),
    setting(min_length, Least),
    Length >= Least,
    forall(member(Code, Codes), ( code_type(Code, graph) ; code_type(Code, space) )),
    setting(ellipsis, Most),
    string_codes(Whole, Codes),
    (   Length =< Most
    ->  Text = Whole
    ;   Kept is max(0, Most - 5),
        sub_string(Whole, 0, Kept, _, Front),
        sub_string(Whole, _, 2, 0, Back),
        atomics_to_string([Front, ..., Back], Text)
    ),
    format(string(Quoted), "~q", [Text]),
    sub_string(Quoted, 1, _, 1, Escaped),
    format("`~w`", [Escaped]).
