% Functional notation on dicts, and a program's own arithmetic functions.
:- use_module(library(arithmetic)).

P.scaled(F) := user{x: X, y: Y} :- X is P.x * F, Y is P.y * F.
P.area() := A :- A is P.x * P.y.
P.first() := P.x.

name_of(Person, Person.name).
greeting(Person) --> [hello, Person.name], { Person.age > 1 }.
size(Person, Size), Person.age > 17 => Size = Person.name.
size(_, Size) => Size = small.

:- arithmetic_function(twice/1).
:- arithmetic_function(answer/0).
twice(X, Y) :- Y is 2 * X.
answer(42).

case(X) :- name_of(_{name: ann}, X).
case(X) :- phrase(greeting(_{name: ann, age: 3}), X).
case(X) :- member(Age, [3, 30]), size(_{name: ann, age: Age}, X).
case(X) :- X = user{x: 1, y: 2}.scaled(3).area().
case(X) :- X = user{x: 1, y: 2}.first().
case(K-X) :- X = t{a: 1, b: 2}.K.
case(X) :- X = t{a: 1}.b.
case(X) :- X = t{a: 1}.get(b).
case(X) :- X = [t{a: 1}.get(b, none), t{a: 1}.get(a, none), t{a: u{b: 1}}.get(a/b)].
case(A-B-X) :- X = t{a: u{b: 1, c: 2}}.get(A/B).
case(X) :- X = t{a: 1}.get(a/c).
case(X) :- X = t{a: u{z: 1}}.put(a/c, 1).put(b/c/d, 2).
case(X) :- X = t{a: 1}.put([b = 1]).put(_{a: 2}).put(c, 3).
case(X) :- X = t{a: 1}.missing(1).
case(X) :- member(D, [[a = 1], foo]), X = D.a.
case(X) :- X = _.a.
case(X) :- findall(A, ( member(D, [_{a: 1}, _{a: 2}]), A = D.a ), X).
case(X) :- setof(A, D^( member(D, [t{a: 2}, t{a: 1}]), A = D.a ), X).
case(yes) :- forall(member(D, [_{a: 1}, _{a: 2}]), D.a > 0), \+ _{a: 1}.get(b) = _.
case(X) :- D = _{a: 1}, ( D.get(b) == 1 -> X = D.b ; X = D.a ).
case(X) :- D = _{a: 1}, catch(X = D.b, error(X, _), true).
case(X) :- D = _{goal: succ(1, X)}, D.goal.
case(X) :- X is 1 + twice(4 + answer).
case(X) :- member(X, [1, 2, 3]), twice(X) > twice(twice(1)) - 1.
case(X) :- arithmetic_expression_value(twice(1 + 2) * 2, X).
case(X) :- E = twice(2), X is E.

:- D = _{a: directive}, writeln(D.a).

main :-
    forall(clause(case(X), Body), forall(catch(Body, error(X, _), true), shown(X))).

shown(X) :- \+ \+ ( numbervars(X, 0, _), print(X), nl ).
