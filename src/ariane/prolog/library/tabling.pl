% Tabling by SLG resolution, with answer subsumption. The tables themselves are native.

:- module(tabling, [(table)/1, abolish_all_tables/0]).

:- meta_predicate table(:).
:- dynamic modes/3.
:- '$uncounted'(tabling).

table(Qualified) :-
    strip_module(Qualified, M, Specification),
    declare(Specification, M).

declare(Specification, _) :- var(Specification), !, instantiation_error(Specification).
declare([], _) :- !.
declare([A|B], M) :- !, declare(A, M), declare(B, M).
declare((A, B), M) :- !, declare(A, M), declare(B, M).
declare(M:Specification, _) :- !, declare(Specification, M).
declare(Specification as Options, M) :- !, check_options(Options), declare(Specification, M).
declare(Name//Arity, M) :- !, must_be(nonneg, Arity), Full is Arity + 2, declare(Name/Full, M).
declare(Name/Arity, M) :- !,
    must_be(atom, Name),
    must_be(nonneg, Arity),
    functor(Head, Name, Arity),
    declare_modes(Head, M).
declare(Head, M) :- compound(Head), !, declare_modes(Head, M).
declare(Specification, _) :- type_error(table_declaration, Specification).

% Those that change nothing here are let through; any other would give wrong answers in silence.
check_options(Options) :-
    (   nonvar(Options), Options = (A, B)
    ->  check_options(A), check_options(B)
    ;   must_be(oneof([variant, subsumptive, shared, private]), Options)
    ).

declare_modes(Head, M) :-
    Head =.. [Name|Written],
    maplist(mode(M), Written, Modes),
    functor(Head, _, Arity),
    functor(Skeleton, Name, Arity),
    retractall(modes(Skeleton, M, _)),
    ( maplist(==(index), Modes) -> true ; assertz(modes(Skeleton, M, Modes)) ),
    '$tabled'(M:Skeleton).

mode(_, Written, index) :- var(Written), !.
mode(_, +, index) :- !.
mode(_, -, first) :- !.
mode(_, Mode, Mode) :- memberchk(Mode, [index, first, last, min, max, sum]), !.
mode(M, lattice(Join), lattice(Closure)) :- !, closure(Join, M, Closure).
mode(M, po(Order), po(Closure)) :- !, closure(Order, M, Closure).
mode(_, Written, _) :- domain_error(tabled_mode, Written).

closure(Written, M, Closure) :-
    must_be(callable, Written),
    (   Written = Module:Inner
    ->  closure(Inner, Module, Closure)
    ;   Written = Name/_
    ->  Closure = M:Name
    ;   functor(Written, Name, _),
        Closure = M:Name
    ).

abolish_all_tables :- '$abolish_tables'.

% The machine sends here each call to a tabled predicate.
call_tabled(M:Goal) :-
    (   modes(Goal, M, Modes)
    ->  Goal =.. [Name|Arguments],
        split(Modes, Arguments, Opened, Kept, Wanted, Found),
        General =.. [Name|Opened],
        variables(Opened, Modes, Key),
        solve(M:General, aggregate(M:General, Table, Key, Kept, Found), Table, Key-Best),
        Wanted = Best
    ;   term_variables(Goal, Variables),
        Answer =.. [answer|Variables],
        solve(M:Goal, produce(M:Goal, Table, Answer), Table, Answer)
    ).

solve(Call, Producer, Table, Answer) :-
    '$table'(Call, Table, Before),
    (   Before == fresh
    ->  ( '$delimit'(Producer) ; '$complete'(Table, Status) )
    ;   Status = Before
    ),
    (   Status == complete
    ->  '$table_answer'(Table, Answer, 0)
    ;   '$await'(Table, Answer)
    ).

produce(Goal, Table, Answer) :-
    '$call_clauses'(Goal),
    '$add_answer'(Table, Answer).

% The arguments that are aggregated are left open in the call, and unified at the end.
split([], [], [], [], [], []).
split([Mode|Modes], [Argument|Arguments], [Opened|More], Kept, Wanted, Found) :-
    (   Mode == index
    ->  Opened = Argument,
        split(Modes, Arguments, More, Kept, Wanted, Found)
    ;   Kept = [Mode|Kept1], Wanted = [Argument|Wanted1], Found = [Opened|Found1],
        split(Modes, Arguments, More, Kept1, Wanted1, Found1)
    ).

variables(Arguments, Modes, Variables) :-
    indexed(Modes, Arguments, Indexed),
    term_variables(Indexed, Variables).

indexed([], [], []).
indexed([Mode|Modes], [Argument|Arguments], Indexed) :-
    ( Mode == index -> Indexed = [Argument|More] ; Indexed = More ),
    indexed(Modes, Arguments, More).

aggregate(Goal, Table, Key, Modes, Found) :-
    '$call_clauses'(Goal),
    (   '$best_answer'(Table, Key, Key-Old)
    ->  combine(Modes, Old, Found, New),
        New \=@= Old
    ;   New = Found
    ),
    '$replace_answer'(Table, Key, Key-New).

combine([], [], [], []).
combine([Mode|Modes], [Old|Olds], [Found|Founds], [New|News]) :-
    combine_one(Mode, Old, Found, New),
    combine(Modes, Olds, Founds, News).

combine_one(first, Old, _, Old).
combine_one(last, _, Found, Found).
combine_one(min, Old, Found, New) :- ( Found @< Old -> New = Found ; New = Old ).
combine_one(max, Old, Found, New) :- ( Found @> Old -> New = Found ; New = Old ).
combine_one(sum, Old, Found, New) :- New is Old + Found.
combine_one(lattice(Join), Old, Found, New) :- once(call(Join, Old, Found, New)).
combine_one(po(Order), Old, Found, New) :- ( call(Order, Old, Found) -> New = Old ; New = Found ).
