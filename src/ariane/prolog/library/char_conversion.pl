% ISO's conversion of characters. While the flag char_conversion is on, read/1 and its kin apply it
% outside quotes. The global variable '$char_conversions' holds the pairs of codes.
:- module('$char_conversion', ['$set_conversion'/2, '$conversion'/2, '$read_converted'/2]).

'$set_conversion'(In, Out) :-
    code_of(In, From, char_conversion/2),
    code_of(Out, To, char_conversion/2),
    conversions(Earlier),
    exclude(subsumes_term(From-_), Earlier, Others),
    ( From == To -> Pairs = Others ; Pairs = [From-To|Others] ),
    nb_setval('$char_conversions', Pairs).

'$conversion'(In, Out) :-
    ( var(Out) -> true ; code_of(Out, To, current_char_conversion/2) ),
    conversions(Pairs),
    (   var(In)
    ->  ( between(0, 255, From) ; member(From-_, Pairs), From > 255 ),
        char_code(In, From)
    ;   code_of(In, From, current_char_conversion/2)
    ),
    converted(From, Pairs, To),
    ( var(Out) -> char_code(Out, To) ; true ).

code_of(Character, Code, Culprit) :-
    ( '$character'(Character, Code, _) -> true ; '$wrong'(character, Character, Culprit) ).

conversions(Pairs) :- ( '$global'('$char_conversions', Found) -> Pairs = Found ; Pairs = [] ).

converted(From, Pairs, To) :- ( memberchk(From-Other, Pairs) -> To = Other ; To = From ).

'$read_converted'(stream(Stream), Outcome) :-
    conversions(Pairs),
    clause_codes(Stream, Pairs, 32, Codes),
    '$read_text'(Codes, Outcome).
'$read_converted'(text(Text), Outcome) :-
    setup_call_cleanup(open_string(Text, Stream), '$read_converted'(stream(Stream), Outcome), close(Stream)).

% Up to the full stop. A conversion may make or unmake quotes and comments, so they are followed here.
clause_codes(Stream, Pairs, Last, Codes) :-
    get_code(Stream, Given),
    converted(Given, Pairs, Code),
    (   Given == -1
    ->  Codes = []
    ;   Code == 0'., \+ code_type(Last, prolog_symbol), peek_code(Stream, Next), ends_token(Next)
    ->  Codes = `.`
    ;   Code == 0'%
    ->  skip(Stream, 0'\n),
        Codes = [32|Rest],
        clause_codes(Stream, Pairs, 32, Rest)
    ;   Codes = [Code|Inside],
        (   Code == 0'\', Last == 0'0
        ->  copy_code(Stream, _, Inside, Rest)
        ;   memberchk(Code, `'"\``)
        ->  quoted(Stream, Code, Inside, Rest)
        ;   Code == 0'*, Last == 0'/
        ->  comment(Stream, 32, Inside, Rest)
        ;   Inside = Rest
        ),
        clause_codes(Stream, Pairs, Code, Rest)
    ).

ends_token(Code) :- ( memberchk(Code, [-1, 0'%]) -> true ; code_type(Code, space) ).

copy_code(Stream, Code, Codes, Rest) :- get_code(Stream, Code), ( Code == -1 -> Codes = Rest ; Codes = [Code|Rest] ).

quoted(Stream, Quote, Codes, Rest) :-
    copy_code(Stream, Code, Codes, After),
    (   memberchk(Code, [-1, Quote])
    ->  After = Rest
    ;   ( Code == 0'\\ -> copy_code(Stream, _, After, More) ; More = After ),
        quoted(Stream, Quote, More, Rest)
    ).

comment(Stream, Last, Codes, Rest) :-
    copy_code(Stream, Code, Codes, After),
    ( ( Code == -1 ; [Last, Code] == `*/` ) -> After = Rest ; comment(Stream, Code, After, Rest) ).
