% Operators that hold for a while, and then get their former meaning back.
:- module(prolog_operator,
          [ pop_operators/0, pop_operators/1, push_op/3, push_operators/1, push_operators/2
          ]).
:- meta_predicate push_op(+, +, :), push_operators(:), push_operators(:, -).
:- dynamic saved/1.

push_operators(Operators) :- push_operators(Operators, Undo), asserta(saved(Undo)).
push_operators(Module:Operators, Undo) :- foldl(declare(Module), Operators, [], Undo).

push_op(Priority, Type, Module:Names) :-
    ( retract(saved(Earlier)) -> true ; Earlier = [] ),
    declare(Module, op(Priority, Type, Names), Earlier, Undo),
    asserta(saved(Undo)).

pop_operators :- once(retract(saved(Undo))), pop_operators(Undo).
pop_operators(Undo) :- maplist(call, Undo).

declare(Module, op(Priority, Type, Names), Earlier, Undo) :-
    ( is_list(Names) -> Each = Names ; Each = [Names] ),
    maplist(former(Module, Type), Each, Restoring),
    append(Restoring, Earlier, Undo),
    op(Priority, Type, Module:Names).

former(Module, Type, Name, op(Priority, Kin, Module:Name)) :-
    member(Types, [[fx, fy], [xf, yf], [xfx, xfy, yfx]]),
    memberchk(Type, Types),
    !,
    ( member(Kin, Types), current_op(Priority, Kin, Name) -> true ; Priority = 0, Kin = Type ).
