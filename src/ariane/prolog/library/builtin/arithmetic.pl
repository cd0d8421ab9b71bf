% Built-ins that take numbers apart, or report on arithmetic.
:- module('$arithmetic',
          [rational/3, float_class/2, bounded_number/3, current_arithmetic_function/1]).

rational(Number, Numerator, Denominator) :-
    rational(Number),
    Numerator is numerator(Number),
    Denominator is denominator(Number).

float_class(Float, Class) :-
    must_be(float, Float),
    (   Float =\= Float
    ->  Class = nan
    ;   abs(Float) =:= inf
    ->  Class = infinite
    ;   Float =:= 0
    ->  Class = zero
    ;   abs(Float) < 2.2250738585072014e-308
    ->  Class = subnormal
    ;   Class = normal
    ).

bounded_number(Low, High, Number) :-
    must_be(number, Number),
    abs(Number) < inf,
    bound(Number, -1, Low),
    bound(Number, 1, High),
    Low < Number,
    Number < High.

bound(Number, Direction, Bound) :-
    (   nonvar(Bound)
    ->  true
    ;   integer(Number)
    ->  Bound is Number + Direction
    ;   Bound is nexttoward(Number, Direction * inf)
    ).

current_arithmetic_function(Head) :-
    '$evaluables'(Known),
    (   var(Head)
    ->  member(Name/Arity, Known),
        functor(Head, Name, Arity)
    ;   must_be(callable, Head),
        functor(Head, Name, Arity),
        memberchk(Name/Arity, Known)
    ).
