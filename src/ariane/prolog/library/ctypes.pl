% Classes of character codes, by their names in Quintus Prolog.
:- module(ctypes,
          [ is_alnum/1, is_alpha/1, is_ascii/1, is_cntrl/1, is_csym/1, is_csymf/1, is_digit/1,
            is_digit/3, is_endfile/1, is_endline/1, is_graph/1, is_lower/1, is_newline/1,
            is_newpage/1, is_paren/2, is_period/1, is_print/1, is_punct/1, is_quote/1, is_space/1,
            is_upper/1, is_white/1, to_lower/2, to_upper/2, upper_lower/2
          ]).

is_alnum(Code) :- code_type(Code, alnum).
is_alpha(Code) :- code_type(Code, alpha).
is_ascii(Code) :- code_type(Code, ascii).
is_cntrl(Code) :- code_type(Code, cntrl).
is_csym(Code) :- code_type(Code, csym).
is_csymf(Code) :- code_type(Code, csymf).
is_digit(Code) :- code_type(Code, digit).
is_graph(Code) :- code_type(Code, graph).
is_lower(Code) :- code_type(Code, lower).
is_newline(Code) :- code_type(Code, newline).
is_period(Code) :- code_type(Code, period).
is_print(Code) :- code_type(Code, print).
is_punct(Code) :- code_type(Code, punct).
is_quote(Code) :- code_type(Code, quote).
is_space(Code) :- code_type(Code, space).
is_upper(Code) :- code_type(Code, upper).
is_white(Code) :- code_type(Code, white).

is_endfile(-1).
is_endline(Code) :- between(10, 13, Code).
is_newpage(12).

is_paren(0'(, 0')).
is_paren(0'[, 0']).
is_paren(0'{, 0'}).

is_digit(Code, Base, Weight) :-
    between(2, 36, Base),
    ( nonvar(Code) -> once(digit_weight(Code, Weight)) ; digit_weight(Code, Weight) ),
    Weight < Base.

digit_weight(Code, Weight) :-
    member(First-Last-Least, [0'0-0'9-0, 0'a-0'z-10, 0'A-0'Z-10]),
    between(First, Last, Code),
    Weight is Code - First + Least.

upper_lower(Upper, Lower) :- code_type(Upper, upper(Lower)).

to_lower(Char, Lower) :- in_case(downcase_atom, Char, Lower).
to_upper(Char, Upper) :- in_case(upcase_atom, Char, Upper).

in_case(Convert, Given, Code) :-
    ( var(Given) -> between(0, 255, Given) ; true ),
    ( integer(Given) -> char_code(Char, Given) ; Char = Given ),
    call(Convert, Char, Converted),
    ( atom_length(Converted, 1) -> char_code(Converted, Code) ; char_code(Char, Code) ).
