% ISO's conversion of characters. While the flag char_conversion is on, read/1 and its kin apply it
% outside quotes. The global variable '$char_conversions' holds the pairs of codes.
:- module('$char_conversion', [char_conversion/2, current_char_conversion/2]).

char_conversion(In, Out) :-
    code_of(In, From, char_conversion/2),
    code_of(Out, To, char_conversion/2),
    conversions(Earlier),
    exclude(subsumes_term(From-_), Earlier, Others),
    ( From == To -> Pairs = Others ; Pairs = [From-To|Others] ),
    nb_setval('$char_conversions', Pairs).

current_char_conversion(In, Out) :-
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

read_converted(Source, Outcome) :-
    ( Source = stream(Stream) -> '$clause_text'(Stream, Text-_) ; Source = text(Text) ),
    string_codes(Text, Codes),
    conversions(Pairs),
    outside_quotes(Codes, Pairs, Converted),
    '$read_text'(Converted, Outcome).

outside_quotes([], _, []).
outside_quotes([Code|Codes], Pairs, [New|Rest]) :-
    (   memberchk(Code, `'"\``)
    ->  New = Code,
        inside_quotes(Codes, Code, Pairs, Rest)
    ;   converted(Code, Pairs, New),
        outside_quotes(Codes, Pairs, Rest)
    ).

inside_quotes([], _, _, []).
inside_quotes([Code|Codes], Quote, Pairs, [Code|Rest]) :-
    (   Code == Quote
    ->  outside_quotes(Codes, Pairs, Rest)
    ;   Code == 0'\\, Codes = [Escaped|After]
    ->  Rest = [Escaped|More],
        inside_quotes(After, Quote, Pairs, More)
    ;   inside_quotes(Codes, Quote, Pairs, Rest)
    ).
