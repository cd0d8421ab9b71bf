% Grammar rules for the common parts of a text, over codes. Those that test the
% class of a character also accept characters, as in SWI-Prolog.
% The rules for numbers and atoms also generate, when their argument is known.
:- module(dcg_basics,
          [ alpha_to_lower//1, atom//1, blank//0, blanks//0, blanks_to_nl//0, csym//1, csymf//1,
            digit//1, digits//1, eol//0, eos//0, float//1, integer//1, nonblank//1, nonblanks//1,
            number//1, prolog_var_name//1, remainder//1, string//1, string_without//2, white//0,
            whites//0, xdigit//1, xdigits//1, xinteger//1
          ]).

eos([], []).

remainder(Rest, Rest, []).

eol --> "\n", !.
eol --> "\r\n", !.
eol --> eos.

% The shortest first.
string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

string_without(Stops, Codes) -->
    { string(Stops) -> string_codes(Stops, Ends) ; Ends = Stops },
    longest(other_than(Ends), Codes).

other_than(Ends, Code) --> [Code], { \+ memberchk(Code, Ends) }.

longest(Rule, [Item|Items]) --> call(Rule, Item), !, longest(Rule, Items).
longest(_, []) --> [].

of_type(Type, Code) --> [Code], { nonvar(Code), code_type(Code, Type) }.

% ASCII codes are decided here, which is faster than code_type/2.
is_ascii_code(Code) :- integer(Code), Code < 127.

blank -->
    [Code],
    { nonvar(Code),
      (   \+ is_ascii_code(Code)
      ->  code_type(Code, space)
      ;   Code =:= 0'\s
      ->  true
      ;   Code >= 0'\t, Code =< 0'\r
      )
    }.

blanks --> blank, !, blanks.
blanks --> [].

blanks_to_nl --> eol, !.
blanks_to_nl --> blank, blanks_to_nl.

white -->
    [Code],
    { is_ascii_code(Code) -> memberchk(Code, `\s\t`) ; nonvar(Code), code_type(Code, white) }.

whites --> white, !, whites.
whites --> [].

nonblank(Code) --> [Code], { is_ascii_code(Code) -> Code > 0'\s ; code_type(Code, graph) }.
nonblanks(Codes) --> longest(nonblank, Codes).

csym(Code) --> of_type(csym, Code).
csymf(Code) --> of_type(csymf, Code).

alpha_to_lower(Lower) -->
    [Code],
    { nonvar(Code)
    ->  code_type(Code, alpha),
        code_of(Code, Letter),
        ( code_type(Letter, upper(Small)) -> Lower = Small ; Lower = Letter )
    ;   Code = Lower
    }.

code_of(Item, Code) :- ( atom(Item) -> char_code(Item, Code) ; Code = Item ).

digit(Code) --> [Code], { atom(Code) -> code_type(Code, digit) ; between(0'0, 0'9, Code) }.
digits(Codes) --> longest(digit, Codes).

atom(Atom) --> { nonvar(Atom) }, written("~w", Atom).

written(Format, Value, Codes, Rest) :- format(codes(Codes, Rest), Format, [Value]).

integer(Integer) --> { nonvar(Integer) }, !, written("~d", Integer).
integer(Integer) --> signed_digits(Codes, []), { number_codes(Integer, Codes) }.

float(Float) --> { nonvar(Float) }, !, { float(Float) }, written("~w", Float).
float(Float) --> number(Float), { float(Float) }.

number(Number) --> { nonvar(Number) }, !, { must_be(number, Number) }, written("~w", Number).
number(Number) -->
    signed_digits(Codes, Fraction),
    (   ".", some_digits(Decimals, Exponent)
    ->  { Fraction = [0'.|Decimals] }
    ;   { Fraction = Exponent }
    ),
    (   ( "e" ; "E" )
    ->  signed_digits(Power, []),
        { Exponent = [0'e|Power] }
    ;   { Exponent = [] }
    ),
    { number_codes(Number, Codes) }.

signed_digits([0'-|Codes], Tail) --> "-", !, some_digits(Codes, Tail).
signed_digits(Codes, Tail) --> ( "+" -> [] ; [] ), some_digits(Codes, Tail).

some_digits([Code|Codes], Tail) -->
    digit(First),
    { code_of(First, Code) },
    ( some_digits(Codes, Tail) -> [] ; { Codes = Tail } ).

xdigit(Weight) --> [Code], { code_type(Code, xdigit(Weight)) }.
xdigits(Weights) --> longest(xdigit, Weights).

xinteger(Integer) --> { integer(Integer) }, !, written("~16r", Integer).
xinteger(Integer) -->
    ( "-" -> { Sign = -1 } ; "+" -> { Sign = 1 } ; { Sign = 1 } ),
    xdigit(First),
    xdigits(Rest),
    { foldl(hexadecimal, Rest, First, Size), Integer is Sign * Size }.

hexadecimal(Weight, Old, New) :- New is 16 * Old + Weight.

prolog_var_name(Name) -->
    of_type(prolog_var_start, First),
    longest(of_type(prolog_identifier_continue), Rest),
    { atom_codes(Name, [First|Rest]) }.
