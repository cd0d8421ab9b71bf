% Formatted output as in C-Prolog. A directive that cannot be obeyed is written as it stands.
:- module(writef, [swritef/2, swritef/3, writef/1, writef/2]).

swritef(String, Template) :- swritef(String, Template, []).
swritef(String, Template, Arguments) :- with_output_to(string(String), writef(Template, Arguments)).

writef(Template) :- writef(Template, []).
writef(Template, Arguments) :- string_codes(Template, Codes), fill(Codes, Arguments).

fill([], _).
fill([Code|Codes], Arguments) :-
    (   Code == 0'%, directive(Arguments, Others, Codes, Rest)
    ->  fill(Rest, Others)
    ;   Code == 0'\\, escape(Meant, Codes, Rest)
    ->  put_code(Meant), fill(Rest, Arguments)
    ;   put_code(Code), fill(Codes, Arguments)
    ).

directive([Term|Others], Others) --> "w", { write(Term) }.
directive([Term|Others], Others) --> "q", { writeq(Term) }.
directive([Term|Others], Others) --> ( "p" ; "t" ), { print(Term) }.
directive([Term|Others], Others) --> "d", { write_canonical(Term) }.
directive([Code|Others], Others) --> "n", { put_code(Code) }.
directive([Codes|Others], Others) --> "s", { is_list(Codes), format("~s", [Codes]) }.
directive([Term, Times|Others], Others) --> "r", { forall(between(1, Times, _), write(Term)) }.
directive(Arguments, Arguments) --> "f", { flush_output }.
directive([Term|Others], Others) -->
    decimal(3, Width),
    [Letter],
    { format(string(Text), "~w", [Term]),
      string_length(Text, Length),
      Room is Width - Length,
      char_code(Written, Letter),
      downcase_atom(Written, Side),
      margins(Side, Room, Left, Right),
      format("~*c~w~*c", [Left, 0'\s, Text, Right, 0'\s])
    }.

% A field that is too narrow still gets a space on each side that is padded.
margins(l, Room, 0, Right) :- Right is max(Room, 1).
margins(r, Room, Left, 0) :- Left is max(Room, 1).
margins(c, Room, Left, Right) :- Spare is max(Room, 2), Right is Spare // 2, Left is Spare - Right.

escape(0'\n) --> ( "n" ; "l" ).
escape(0'\r) --> "r".
escape(0'\t) --> "t".
escape(0'\\) --> "\\".
escape(0'%) --> "%".
escape(Code) --> decimal(3, Code).

decimal(MostDigits, Number) --> digit(First), more_digits(MostDigits, First, Number).

more_digits(Most, Before, Number) -->
    (   { Most > 1 }, digit(Digit)
    ->  { Fewer is Most - 1, After is 10 * Before + Digit },
        more_digits(Fewer, After, Number)
    ;   { Number = Before }
    ).

digit(Weight) --> [Code], { between(0'0, 0'9, Code), Weight is Code - 0'0 }.
