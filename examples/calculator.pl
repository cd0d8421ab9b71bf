% A grammar that reads arithmetic, as a script:
%   ariane prolog examples/calculator.pl "2 * (3 + 4)" "10 / 4 - 1"
:- use_module(library(dcg/basics)).
:- initialization(main, main).

sum(Tree) --> product(First), chain([+, -], product, First, Tree).
product(Tree) --> factor(First), chain([*, /], factor, First, Tree).

% Operators of one priority group to the left.
chain(Operators, Operand, Left, Tree) -->
    [Code],
    { char_code(Operator, Code), memberchk(Operator, Operators) },
    !,
    call(Operand, Right),
    { Both =.. [Operator, Left, Right] },
    chain(Operators, Operand, Both, Tree).
chain(_, _, Tree, Tree) --> [].

factor(Tree) --> blanks, ( "(" -> sum(Tree), ")" ; number(Tree) ), blanks.

calculate(Text) :-
    atom_codes(Text, Codes),
    (   phrase(sum(Tree), Codes)
    ->  Value is Tree,
        format("~w = ~w~n", [Tree, Value])
    ;   format(user_error, "Not arithmetic: ~w~n", [Text]),
        fail
    ).

main([]) :- !, calculate('2 * (3 + 4)').
main(Texts) :- maplist(calculate, Texts).
