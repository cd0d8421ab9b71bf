% Built-in relations on integers that programs seldom need.
:- module('$numbers', [divmod/4, nth_integer_root_and_remainder/4]).

divmod(Dividend, Divisor, Quotient, Remainder) :-
    Quotient is Dividend div Divisor,
    Remainder is Dividend mod Divisor.

nth_integer_root_and_remainder(Degree, Integer, Root, Remainder) :-
    must_be(positive_integer, Degree),
    must_be(integer, Integer),
    (   Integer < 0, Degree mod 2 =:= 0
    ->  throw(error(evaluation_error(undefined), _))
    ;   Integer =:= 0
    ->  Root = 0
    ;   Size is abs(Integer),
        Above is 1 << (msb(Size) // Degree + 1),
        newton_root(Degree, Size, Above, Found),
        Root is sign(Integer) * Found
    ),
    Remainder is Integer - Root^Degree.

newton_root(Degree, Size, Guess, Root) :-
    Better is ((Degree - 1) * Guess + Size // Guess^(Degree - 1)) // Degree,
    ( Better < Guess -> newton_root(Degree, Size, Better, Root) ; Root = Guess ).
