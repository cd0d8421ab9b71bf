% Code points and the bytes of UTF-8, in either direction.
:- module(utf8, [utf8_codes//1]).

utf8_codes([Code|Codes]) --> code(Code), !, utf8_codes(Codes).
utf8_codes([]) --> [].

code(Code) -->
    [First],
    (   { nonvar(Code) }
    ->  { once(( form(More, Mark, Limit), Code < Limit )), First is Mark \/ Code >> (6 * More) },
        written(More, Code)
    ;   { nonvar(First), once(( form(More, Mark, _), First - Mark < 0x80 >> More >> sign(More) )),
          First >= Mark, Top is First - Mark },
        read_on(More, Top, Code)
    ).

% form(BytesAfterTheFirst, BitsOfTheFirst, CodesAreBelow)
form(0, 0x00, 0x80).
form(1, 0xC0, 0x800).
form(2, 0xE0, 0x10000).
form(3, 0xF0, 0x200000).

written(0, _) --> !.
written(More, Code) -->
    { Fewer is More - 1, Byte is 0x80 \/ (Code >> (6 * Fewer) /\ 0x3F) },
    [Byte],
    written(Fewer, Code).

read_on(0, Code, Code) --> !.
read_on(More, Top, Code) -->
    [Byte],
    { Byte /\ 0xC0 =:= 0x80, Fewer is More - 1, Bits is Top << 6 \/ (Byte /\ 0x3F) },
    read_on(Fewer, Bits, Code).
