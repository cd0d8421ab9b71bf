% Reading flags. Python holds them, and deletes '$flags' when one changes.

current_prolog_flag(Name, Value) :-
    ( '$global'('$flags', Known) -> true ; Known = [] ),
    (   atom(Name), '$seek'(Name-_, Known, [Name-Found|_])
    ->  true
    ;   atom(Name)
    ->  '$prolog_flag'(Name, Found),
        nb_setval('$flags', [Name-Found|Known])
    ;   '$prolog_flag'(Name, Found)
    ),
    ( Value == on, Found == true -> true ; Value == off, Found == false -> true ; Value = Found ).
