% The types of constraints' arguments. They are checked when a constraint is posted, as far as the
% arguments are then bound, unless the option `debug` is off.

type_definition(Definition, Type, Meaning) :-
    must_be(callable, Definition),
    (   Definition = (Type ---> Constructors)
    ->  Meaning = one_of(Constructors)
    ;   Definition = (Type == Other)
    ->  Meaning = same_as(Other)
    ;   Type = Definition, Meaning = same_as(any)
    ).

check_type(Module, Type, Term) :-
    (   var(Term)
    ->  true
    ;   has_type(Module, Type, Term)
    ->  true
    ;   throw(error(type_error(Type, Term), context(_, 'CHR Runtime Type Error')))
    ).

has_type(Module, Type, Term) :-
    (   basic_type(Type, Term, Test)
    ->  call(Test)
    ;   type(Module, Type, Meaning)
    ->  has_meaning(Meaning, Module, Term)
    ;   existence_error(chr_type, Type)
    ).

basic_type(any, _, true).
basic_type(int, X, integer(X)).
basic_type(float, X, float(X)).
basic_type(number, X, number(X)).
basic_type(natural, X, is_of_type(nonneg, X)).
basic_type(dense_int, X, is_of_type(nonneg, X)).
basic_type(chr_identifier, _, true).
basic_type(chr_constants(Values), X, memberchk(X, Values)).
basic_type(chr_enum(Values), X, memberchk(X, Values)).

has_meaning(same_as(Type), Module, Term) :- has_type(Module, Type, Term).
has_meaning(one_of(Constructors), Module, Term) :-
    Term =.. [Name|Arguments],
    constructor(Constructors, Constructor),
    Constructor =.. [Name|Types],
    same_length(Types, Arguments),
    maplist(check_type(Module), Types, Arguments).

constructor(Choices, Constructor) :-
    (   Choices = (Left ; Right)
    ->  ( constructor(Left, Constructor) ; constructor(Right, Constructor) )
    ;   Constructor = Choices
    ).
