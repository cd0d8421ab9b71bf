% Facts, rules and negation. Try:  ariane prolog examples/family.pl
%   ?- ancestor(Who, ariadne).
%   ?- setof(S, sibling(ariadne, S), Siblings).

parent(zeus, minos).
parent(europa, minos).
parent(helios, pasiphae).
parent(minos, ariadne).
parent(pasiphae, ariadne).
parent(minos, phaedra).
parent(pasiphae, phaedra).
parent(pasiphae, asterion).

sibling(One, Other) :- parent(Parent, One), parent(Parent, Other), One \== Other.

half_sibling(One, Other) :-
    sibling(One, Other),
    parent(Parent, One),
    \+ parent(Parent, Other).

ancestor(Elder, Person) :- parent(Elder, Person).
ancestor(Elder, Person) :- parent(Parent, Person), ancestor(Elder, Parent).

main :-
    setof(Elder, ancestor(Elder, ariadne), Elders),
    format("Ancestors of Ariadne: ~w~n", [Elders]),
    forall(half_sibling(ariadne, Half), format("Half sibling: ~w~n", [Half])).
