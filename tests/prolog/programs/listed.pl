:- dynamic cache/1, empty/0.

walk(From, To, _Via) :-
    step(From), \+ ( wall, door ), ( left ; right ), ( lit -> go ),
    ( near *-> stop ; far -> run, rest ; wait ),
    findall(X, ( step(X), link(X, To) ), Found), Found = [_|_], !,
    catch(climb, Fall, ( print(Fall), fail )), X is 1 + 2 * -3, maps:look(X), \+ \+ jump,
    call(( up ; down )), Sign = "s", Sign \== 'B'.

long([aaaaaaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbbbbbbbbbbb, cccccccccccccccccccccccc, ddddddddddddddddd]).
long(X) :-
    pass(X, [aaaaaaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbbbbbbbbbbb, cccccccccccccccccccccccc, ddddd], g(x)).

cache(Key) :- lookup(Key, Slot, Slot).

greeting --> [hello], subject.

subject(Name-Rest) --> [Name], subject(Rest).

attempt(Goal, Otherwise) :- ( Goal -> true ; Otherwise ).

main :-
    assertz((cache(f(X, _)) :- X > 0, !)),
    forall(member(Name, [walk, long/1, cache, empty, greeting//0, subject//1, attempt]), listing(Name)).
