% char_type/2 and code_type/2. Either takes characters and codes, and answers in its own form.

char_type(Char, Type) :- '$char_type'(Char, Type, char).
code_type(Code, Type) :- '$char_type'(Code, Type, code).

'$char_type'(Subject, Type, Form) :-
    (   '$character'(Subject, Code, _)
    ->  ( var(Type) -> '$classes'(Types), '$member'(Type, Types) ; true ),
        '$class'(Type, Code, Form)
    ;   ( Subject == -1 ; Subject == end_of_file )
    ->  Type = end_of_file
    ;   ( nonvar(Subject) ; var(Type) )
    ->  '$wrong_char_type'(Form, character, Subject)
    ;   Type == end_of_file
    ->  ( Form == char -> Subject = end_of_file ; Subject = -1 )
    ;   '$candidate'(Type, Form, Code),
        '$in_form'(Form, Code, Subject)
    ).

'$wrong_char_type'(char, Type, Term) :- '$wrong'(Type, Term, char_type/2).
'$wrong_char_type'(code, Type, Term) :- '$wrong'(Type, Term, code_type/2).

'$in_form'(char, Code, Char) :- '$character'(Code, _, Char).
'$in_form'(code, Code, Code).

% The characters of a class. Its argument, if that is given, leads straight to the only one.
'$candidate'(Type, Form, Code) :-
    (   compound(Type), compound_name_arguments(Type, Name, [Argument]), nonvar(Argument),
        '$inverse'(Name, Argument, Form, Found)
    ->  Found = [Code]
    ;   between(0, 0x10FFFF, Code),
        '$class'(Type, Code, Form)
    ).

'$inverse'(digit, Weight, _, Found) :- '$digit_of'(Weight, 10, Found).
'$inverse'(xdigit, Weight, _, Found) :- '$digit_of'(Weight, 16, Found).
'$inverse'(lower, Upper, Form, Found) :- '$other_cases'(Upper, Form, Own, Lower, _), '$unless'(Own, Lower, Found).
'$inverse'(upper, Lower, Form, Found) :- '$other_cases'(Lower, Form, Own, _, Upper), '$unless'(Own, Upper, Found).
'$inverse'(to_lower, Other, Form, [Lower]) :- '$other_cases'(Other, Form, _, Lower, _).
'$inverse'(to_upper, Other, Form, [Upper]) :- '$other_cases'(Other, Form, _, _, Upper).

'$digit_of'(Weight, Base, Found) :-
    '$must_be'(integer, Weight, char_type/2),
    (   ( Weight < 0 ; Weight >= Base )
    ->  Found = []
    ;   ( Weight < 10 -> Code is 0'0 + Weight ; Code is 0'a + Weight - 10 ),
        Found = [Code]
    ).

'$other_cases'(Character, Form, Code, Lower, Upper) :-
    ( '$character'(Character, Code, _) -> '$cases'(Code, Lower, Upper) ; '$wrong_char_type'(Form, character, Character) ).

'$unless'(Own, Code, Found) :- ( Own == Code -> Found = [] ; Found = [Code] ).

'$classes'([ alnum, alpha, csym, csymf, prolog_var_start, prolog_atom_start, prolog_identifier_continue,
             prolog_symbol, decimal, ascii, white, cntrl, digit, print, space, graph, lower, upper, punct,
             end_of_line, newline, period, quote, paren, lower(_), upper(_), to_lower(_), to_upper(_),
             digit(_), xdigit(_)
           ]).

'$class'(alnum, C, _) :- !, '$unicode'(alnum, C).
'$class'(alpha, C, _) :- !, '$unicode'(alpha, C).
'$class'(csym, C, _) :- !, ( C == 0'_ -> true ; '$unicode'(alnum, C) ).
'$class'(csymf, C, _) :- !, ( C == 0'_ -> true ; '$unicode'(alpha, C) ).
'$class'(prolog_var_start, C, _) :- !, ( C == 0'_ -> true ; '$unicode'(upper, C) ).
'$class'(prolog_atom_start, C, _) :- !, '$unicode'(alpha, C), \+ '$unicode'(upper, C).
'$class'(prolog_identifier_continue, C, F) :- !, '$class'(csym, C, F).
'$class'(prolog_symbol, C, _) :- !, '$unicode'(symbol, C), '$unicode'(print, C).
'$class'(decimal, C, _) :- !, '$unicode'(decimal, C).
'$class'(ascii, C, _) :- !, C < 128.
'$class'(white, C, _) :- !, ( C == 32 -> true ; C == 0'\t ).
'$class'(cntrl, C, _) :- !, ( C < 32 -> true ; C >= 0x7F, C =< 0x9F ).
'$class'(digit, C, _) :- !, C >= 0'0, C =< 0'9.
'$class'(print, C, _) :- !, '$unicode'(print, C).
'$class'(space, C, _) :- !, '$unicode'(space, C), C \== 0xA0, ( C < 0x1C -> true ; C > 0x1F ).
'$class'(graph, C, _) :- !, C \== 32, '$unicode'(print, C).
'$class'(lower, C, _) :- !, '$unicode'(lower, C).
'$class'(upper, C, _) :- !, '$unicode'(upper, C).
'$class'(punct, C, _) :- !, C \== 32, '$unicode'(print, C), \+ '$unicode'(alnum, C).
'$class'(end_of_file, _, _) :- !, fail.
'$class'(end_of_line, C, _) :- !, C >= 0'\n, C =< 0'\r.
'$class'(newline, C, _) :- !, C == 0'\n.
'$class'(period, C, _) :- !, memberchk(C, `.!?`).
'$class'(quote, C, _) :- !, memberchk(C, `'"\``).
'$class'(paren, C, _) :- !, memberchk(C, `()[]{}`).
'$class'(lower(Other), C, F) :- !, '$unicode'(lower, C), '$cases'(C, _, Upper), '$partner'(Other, Upper, F).
'$class'(upper(Other), C, F) :- !, '$unicode'(upper, C), '$cases'(C, Lower, _), '$partner'(Other, Lower, F).
'$class'(to_lower(Other), C, F) :- !, '$cases'(C, _, Upper), '$case_partner'(Other, Upper, to_lower, C, F).
'$class'(to_upper(Other), C, F) :- !, '$cases'(C, Lower, _), '$case_partner'(Other, Lower, to_upper, C, F).
'$class'(digit(Weight), C, _) :- !, C >= 0'0, C =< 0'9, Weight is C - 0'0.
'$class'(xdigit(Weight), C, _) :-
    !,
    ( C =< 0'9 -> C >= 0'0, Weight is C - 0'0 ; Small is C \/ 32, Small >= 0'a, Small =< 0'f, Weight is Small - 0'a + 10 ).
'$class'(Type, _, Form) :- '$wrong_char_type'(Form, char_type, Type).

'$partner'(Other, Code, Form) :-
    ( var(Other) -> '$in_form'(Form, Code, Other) ; '$other_cases'(Other, Form, Code0, _, _), Code0 == Code ).

% With both given, `char_type(a, to_lower(a))` holds as well as `char_type(a, to_lower('A'))`.
'$case_partner'(Other, Code, Name, Own, Form) :-
    ( '$partner'(Other, Code, Form) -> true ; '$inverse'(Name, Other, Form, [Own]) ).
