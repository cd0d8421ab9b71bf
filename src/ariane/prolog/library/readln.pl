% Reading a line as a list of words, numbers and punctuation marks.
:- module(readln, [readln/1, readln/2, readln/5]).

readln(Words) :- readln(Words, _).
readln(Words, Last) :- readln(Words, Last, _, _, uppercase).

% Stops and Letters are lists of codes: those that end the line, and those that a word may have
% besides letters. Case is `lowercase` to convert the words.
readln(Words, Last, Stops, Letters, Case) :-
    ( var(Stops) -> Stops = `\n` ; true ),
    ( var(Letters) -> Letters = `_0123456789` ; must_be(list, Letters) ),
    line(Stops, Read, Last),
    ( Case == lowercase -> maplist(to_lower, Read, Codes) ; Codes = Read ),
    phrase(words(Letters, Found), Codes),
    Words = Found.

line(Stops, Codes, Last) :-
    get_code(Code),
    (   Code =:= -1
    ->  Codes = [], Last = Code
    ;   memberchk(Code, Stops)
    ->  Codes = [Code], Last = Code
    ;   Codes = [Code|Rest], line(Stops, Rest, Last)
    ).

words(Letters, Words) --> [Code], { Code =< 0'\s }, !, words(Letters, Words).
words(Letters, [Word|Words]) --> word(Letters, Word), !, words(Letters, Words).
words(_, []) --> [].

word(_, Number) -->
    run(is_digit, Whole),
    (   ".", run(is_digit, Decimals)
    ->  { append(Whole, [0'.|Decimals], Codes) }
    ;   { Codes = Whole }
    ),
    { number_codes(Number, Codes) }.
word(Letters, Atom) --> run(is_letter(Letters), Codes), { atom_codes(Atom, Codes) }.
word(_, Mark) --> [Code], { char_code(Mark, Code) }.

run(Test, [Code|Codes]) -->
    [Code],
    { call(Test, Code) },
    ( run(Test, Codes) -> [] ; { Codes = [] } ).

is_letter(Letters, Code) :-
    ( memberchk(Code, Letters) -> true ; code_type(Code, csymf), Code \== 0'_ ).
