% Modules, operators, conditional loading, expansion hooks and the order of initialization.
:- use_module(shapes, [area/2 as surface, op(_, _, _), describe/2]).
:- include(included).
:- initialization(writeln(after_loading)).
:- writeln(while_loading).

:- if(current_predicate(surface/2)).
branch(first).
:- if(fail).
branch(nested) oops.
:- endif.
:- elif(true).
branch(second).
:- else.
branch(third).
:- endif.

term_expansion(twice(Fact), [Fact, Fact]).
goal_expansion(shout(Text), format("~w!~n", [Text])).

twice(echo(hey)).

:- set_prolog_flag(double_quotes, codes).
quoted("ab").
:- set_prolog_flag(double_quotes, string).

sign(N, Sign), N < 0 => Sign = minus.
sign(0, Sign) => Sign = zero.

% A program's own definition wins over the library's, and does not disturb the library.
append(_, _, mine).

:- multifile prolog:message//1.
prolog:message(late(Who)) --> ['~w is late'-[Who], nl, 'again'].

name_of(_, unnamed).

main :-
    forall(branch(B), writeln(B)),
    forall(echo(E), shout(E)),
    surface(3 by 4, Area), writeq(Area-(3 by 4)), nl,
    describe(name_of, 1 by 1),
    catch(area(1 by 1, _), error(Unknown, _), writeln(Unknown)),
    shapes:hidden(H), writeq(H), nl,
    quoted(Q), included(I), print(Q-I), nl,
    sign(-1, S), catch(sign(_, _), error(F, _), true), catch(sign(1, x), error(G, _), true),
    print([S, F, G]), nl,
    append([a], [b], Mine), append([[a], [b]], Theirs), print(Mine-Theirs), nl,
    print_message(warning, late(tom)).
