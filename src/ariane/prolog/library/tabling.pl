% Tabling by SLG resolution, with answer subsumption, the well-founded semantics and incremental
% tables. The tables themselves are native.
%
% The global variable '$tabling' holds state(Table, Delays). Table is the incremental table that is
% being filled, or `none`. Delays has a pair Literal-Goal for each goal of the derivation so far that
% is not known to be true, newest first. Literal is not(Table) or answer(Table, Index).

:- module(tabling, [
       (table)/1, untable/1, (dynamic)/2, current_table/2, tnot/1, not_exists/1, undefined/0,
       answer_count_restraint/0, radial_restraint/0, abolish_all_tables/0, abolish_private_tables/0,
       abolish_shared_tables/0, abolish_module_tables/1, abolish_table_subgoals/1,
       abolish_nonincremental_tables/0, abolish_nonincremental_tables/1, abolish_monotonic_tables/0
   ]).

:- meta_predicate
    table(:), untable(:), dynamic(:, +), current_table(:, -), tnot(0), not_exists(0),
    abolish_table_subgoals(:).

:- dynamic
    declared/4,     % Head, Module, Method, Kind: absent for a plain table
    condition/4,    % Table, Index, Goal, Delays: one derivation of a conditional answer
    restrained/1,   % Table: it has more answers than max_answers allows
    reads/3,        % Head, Module, Table: the table has called an incremental dynamic predicate
    feeds/2.        % Table, Caller: both are incremental
:- '$uncounted'(tabling).
:- nb_setval('$tabling', state(none, [])).

% Declarations

table(M:Specification) :-
    forall(declaration(Specification, M, [], Head, Options), declare(Head, Options)).

untable(M:Specification) :-
    forall(declaration(Specification, M, [], Module:Written, _),
           (   most_general(Written, Head),
               abolish_table_subgoals(Module:Head),
               retractall(declared(Head, Module, _, _)),
               '$set_wrapper'(Module:Head, tabled, false)
           )).

dynamic(M:Specification, Options) :-
    must_be(list, Options),
    forall(declaration(Specification, M, [], Module:Head, _),
           (   functor(Head, Name, Arity),
               dynamic(Module:Name/Arity),
               forall(member(Option, Options), dynamic_option(Option, Module:Head))
           )).

dynamic_option(Option, M:Head) :-
    (   ( Option == incremental(true) ; Option == monotonic(true) )
    ->  '$set_wrapper'(M:Head, incremental, true)
    ;   Option =.. [Name, true], memberchk(Name, [multifile, discontiguous])
    ->  functor(Head, Functor, Arity),
        call(Name, M:Functor/Arity)
    ;   true
    ).

% declaration(+Specification, +Module, +Outer, -Head, -Options) is nondet.
declaration(Specification, _, _, _, _) :- var(Specification), !, instantiation_error(Specification).
declaration([], _, _, _, _) :- !, fail.
declaration([A|B], M, Outer, Head, Options) :- !, declaration((A, B), M, Outer, Head, Options).
declaration((A, B), M, Outer, Head, Options) :- !,
    ( declaration(A, M, Outer, Head, Options) ; declaration(B, M, Outer, Head, Options) ).
declaration(M:Specification, _, Outer, Head, Options) :- !,
    declaration(Specification, M, Outer, Head, Options).
declaration(Specification as Written, M, Outer, Head, Options) :- !,
    options(Written, Outer, All),
    declaration(Specification, M, All, Head, Options).
declaration(Name//Arity, M, Outer, Head, Options) :- !,
    must_be(nonneg, Arity),
    Full is Arity + 2,
    declaration(Name/Full, M, Outer, Head, Options).
declaration(Qualified/Arity, Outer, Options, M:Head, Options) :- !,
    strip_module(Outer:Qualified, M, Name),
    must_be(atom, Name),
    must_be(nonneg, Arity),
    functor(Head, Name, Arity).
declaration(Head, M, Options, M:Head, Options) :- compound(Head), !.
declaration(Specification, _, _, _, _) :- type_error(table_declaration, Specification).

options(Option, _, _) :- var(Option), !, instantiation_error(Option).
options((A, B), Before, After) :- !, options(A, Before, Between), options(B, Between, After).
options(monotonic, Options, [incremental|Options]) :- !.
options(Option, Options, [Option|Options]) :- memberchk(Option, [incremental, dynamic]), !.
options(max_answers(N), Options, [max_answers(N)|Options]) :- !, must_be(positive_integer, N).
% These change how SWI-Prolog stores answers or when it finds them, but not the answers.
options(Option, Options, Options) :-
    memberchk(Option, [variant, subsumptive, shared, private, opaque, lazy]), !.
options(Option, _, _) :-
    (   memberchk(Option, [subgoal_abstract(_), answer_abstract(_)])
    ->  throw(error(domain_error(table_option, Option), context((table)/1, 'not supported by ariane')))
    ;   domain_error(table_option, Option)
    ).

declare(M:Written, Options) :-
    Written =.. [Name|Arguments],
    maplist(mode(M), Arguments, Modes),
    most_general(Written, Head),
    (   \+ maplist(==(index), Modes)
    ->  Head =.. [_|Given],
        split(Modes, Given, Opened, Indexed, Kept, Wanted, Found),
        General =.. [Name|Opened],
        Method = moded(General, Indexed, Kept, Wanted, Found)
    ;   memberchk(max_answers(Most), Options)
    ->  Method = at_most(Most)
    ;   Method = all
    ),
    ( memberchk(incremental, Options) -> Kind = incremental ; Kind = opaque ),
    (   memberchk(dynamic, Options)
    ->  length(Arguments, Arity),
        ( Kind == incremental -> Flags = [incremental(true)] ; Flags = [] ),
        dynamic(M:Name/Arity, Flags)
    ;   true
    ),
    % The program may be being loaded again, with other clauses.
    abolish_table_subgoals(M:Head),
    retractall(declared(Head, M, _, _)),
    ( Method-Kind == all-opaque -> true ; assertz(declared(Head, M, Method, Kind)) ),
    '$set_wrapper'(M:Head, tabled, true).

% The arguments that are aggregated are left open in the call, and unified at the end.
split([], [], [], [], [], [], []).
split([Mode|Modes], [Given|Givens], [Opened|More], Indexed, Kept, Wanted, Found) :-
    (   Mode == index
    ->  Opened = Given, Indexed = [Given|Indexed1],
        split(Modes, Givens, More, Indexed1, Kept, Wanted, Found)
    ;   Kept = [Mode|Kept1], Wanted = [Given|Wanted1], Found = [Opened|Found1],
        split(Modes, Givens, More, Indexed, Kept1, Wanted1, Found1)
    ).

most_general(Term, General) :-
    functor(Term, Name, Arity),
    functor(General, Name, Arity).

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

% Evaluation

% The machine sends here each call to a tabled predicate.
call_tabled(Call) :-
    Call = M:Goal,
    (   declared(Goal, M, Method, Kind)
    ->  call_declared(Method, Call, Kind)
    ;   '$answer_template'(Goal, Answer),
        evaluate(Call, all, opaque, Answer, Table, Status),
        answer(Status, Table, Answer)
    ).

call_declared(moded(General, Indexed, Modes, Wanted, Found), M:_, Kind) :- !,
    '$answer_template'(Indexed, Key),
    evaluate(M:General, best(Modes, Found), Kind, Key, Table, Status),
    answer(Status, Table, Key-Best),
    Wanted = Best.
call_declared(Method, Call, Kind) :-
    '$answer_template'(Call, Answer),
    evaluate(Call, Method, Kind, Answer, Table, Status),
    answer(Status, Table, Answer).

% Status is `complete`, or `incomplete` if the table depends on one that is still being filled.
evaluate(Call, Method, Kind, Answer, Table, Status) :-
    (   Kind == incremental
    ->  take_in_changes,
        '$table'(Call, Table, Before),
        note_caller(Table)
    ;   '$table'(Call, Table, Before)
    ),
    (   Before == fresh
    ->  (   '$delimit'(tabling:produce(Method, Call, Table, Answer, Kind))
        ;   complete(Table, Status),
            ( Method == all -> true ; add_restraint(Method, Table, Answer) )
        )
    ;   Status = Before
    ).

complete(Table, Status) :-
    '$complete'(Table, Reached),
    ( atom(Reached) -> Status = Reached ; settle(Reached), complete(Table, Status) ).

% A consumer copies the variables that this clause and produce/5 keep, so they keep few.
answer(complete, Table, Answer) :-
    '$table_answer'(Table, Answer, Condition, 0),
    ( Condition == true -> true ; delay_answer(Table, Condition, Answer) ).
answer(incomplete, Table, Answer) :-
    b_getval('$tabling', State),
    '$await'(Table, Answer, Condition),
    b_setval('$tabling', State),
    ( Condition == true -> true ; delay_answer(Table, Condition, Answer) ).

produce(Method, Call, Table, Answer, Kind) :-
    (   Kind == incremental
    ->  b_setval('$tabling', state(Table, [])),
        note_read(Call)
    ;   b_setval('$tabling', state(none, []))
    ),
    '$call_clauses'(Call),
    b_getval('$tabling', State),
    State = state(_, Delays),
    (   Method \== all
    ->  add_by(Method, Table, Answer, Delays, Last),
        ( Last == true -> ! ; true )
    ;   Delays == []
    ->  '$add_answer'(Table, Answer),
        ( atom(Answer) -> ! ; true )  % a ground call has no other answer to find
    ;   add_answer(Delays, Table, Answer)
    ).

add_answer([], Table, Answer) :- '$add_answer'(Table, Answer).
add_answer([Delay|Delays], Table, Answer) :-
    '$add_conditional_answer'(Table, Answer, Index),
    instance(Table, Answer, Call),
    assertz(condition(Table, Index, Call, [Delay|Delays])).

delay_answer(Table, Index, Answer) :-
    instance(Table, Answer, Call),
    delay(answer(Table, Index), Call).

instance(Table, Answer, Call) :-
    '$table_call'(Table, Call),
    '$answer_template'(Call, Open),
    Open = Answer.

add_by(best(Modes, Found), Table, Key, Delays, false) :-
    (   Delays == []
    ->  true
    ;   '$table_call'(Table, Call),
        permission_error(aggregate, conditional_answer, Call)
    ),
    (   '$best_answer'(Table, Key, Key-Old)
    ->  combine(Modes, Old, Found, New),
        New \=@= Old
    ;   New = Found
    ),
    '$replace_answer'(Table, Key, Key-New).
add_by(at_most(Most), Table, Answer, Delays, Last) :-
    Final is Most - 1,
    (   '$table_answer'(Table, _, _, Final),
        \+ ( '$table_answer'(Table, Known, _, 0), Known =@= Answer )
    ->  assertz(restrained(Table)),
        Last = true
    ;   add_answer(Delays, Table, Answer)
    ).

% An answer that is undefined, and binds nothing, stands for those that were left out.
add_restraint(best(_, _), _, _).
add_restraint(at_most(_), Table, Answer) :-
    forall(retract(restrained(Table)),
           (   b_setval('$tabling', state(none, [])),
               answer_count_restraint,
               b_getval('$tabling', state(_, Delays)),
               ignore(add_answer(Delays, Table, Answer))
           )).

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

% The well-founded semantics. A negation that is on a cycle is delayed: it succeeds, and the answers
% that follow from it are conditional. They are settled when their tables are complete.

tnot(Qualified) :-
    (   tabled_call(Qualified, M:Goal)
    ->  true
    ;   strip_module(Qualified, _, Plain),
        functor(Plain, Name, Arity),
        permission_error(tnot, non_tabled_procedure, Name/Arity)
    ),
    ( declared(Goal, M, Method, Kind) -> true ; Method = all, Kind = opaque ),
    (   Method = moded(_, _, _, _, _)
    ->  tnot(provable(M:Goal))
    ;   '$answer_template'(Goal, Answer),
        evaluate(M:Goal, Method, Kind, Answer, Table, Status),
        '$truth'(Table, any, Truth),
        Truth \== true,
        negate(Status, Truth, Table, M:Goal)
    ).

negate(complete, Truth, Table, Call) :-
    ( Truth == false -> true ; delay(not(Table), Call) ).
negate(incomplete, _, Table, Call) :-
    b_getval('$tabling', State),
    '$await_negation'(Table),
    b_setval('$tabling', State),
    '$truth'(Table, any, Truth),
    Truth \== true,
    delay(not(Table), Call).

not_exists(Goal) :- ( tabled_call(Goal, _) -> tnot(Goal) ; tnot(provable(Goal)) ).

provable(Goal) :- call(Goal).

undefined :- tnot(undefined).
answer_count_restraint :- tnot(answer_count_restraint).
radial_restraint :- tnot(radial_restraint).

% The call as its table knows it, in the module that defines it.
tabled_call(Qualified, M:Goal) :-
    strip_module(Qualified, _, Goal),
    (   is_tabled(Qualified, M)
    ->  true
    ;   '$definition'(Qualified, _, _, _),  % which autoloads it
        is_tabled(Qualified, M)
    ).

is_tabled(Qualified, M) :- '$predicate'(Qualified, predicate(M, _, _, _, _, true, _, _, _)).

delay(Literal, Call) :-
    b_getval('$tabling', state(Table, Delays)),
    b_setval('$tabling', state(Table, [Literal-Call|Delays])).

truth(answer(Table, Index), Truth) :- '$truth'(Table, Index, Truth).
truth(not(Table), Truth) :-
    '$truth'(Table, any, Opposite),
    ( Opposite == true -> Truth = false ; Opposite == false -> Truth = true ; Truth = undefined ).

% The conditions become a propositional program. Its atoms are integers: one for each answer, and
% one for each table, which holds if any of its answers does.
settle(Tables) :-
    findall(Rule, ( member(Table, Tables), rule(Table, Rule) ), Rules),
    '$well_founded'(Rules, True, False),
    forall(member(Atom, True), decide(Atom, true)),
    forall(member(Atom, False), decide(Atom, false)).

rule(Table, Rule) :-
    condition(Table, Index, _, Delays),
    atom_for(Table, Index, Head),
    (   ( '$truth'(Table, Index, true) -> Body = [] ; body(Delays, Body) ),
        Rule = [Head|Body]
    ;   atom_for(Table, -1, Any),
        Rule = [Any, Head]
    ).

% A literal that is false becomes 0.
body([], []).
body([Literal-_|Delays], Body) :-
    truth(Literal, Truth),
    (   Truth == true
    ->  Body = Rest
    ;   Truth == false
    ->  Body = [0|Rest]
    ;   Literal = answer(Table, Index)
    ->  atom_for(Table, Index, Atom), Body = [Atom|Rest]
    ;   Literal = not(Table),
        atom_for(Table, -1, Atom), Negated is -Atom, Body = [Negated|Rest]
    ),
    body(Delays, Rest).

atom_for(Table, Index, Atom) :- Atom is (Table << 32) + Index + 1.

decide(Atom, Truth) :-
    Table is Atom >> 32,
    Index is (Atom /\ 0xFFFFFFFF) - 1,
    ( Index < 0 -> true ; '$set_truth'(Table, Index, Truth), retractall(condition(Table, Index, _, _)) ).

% Incremental tables. A change discards the tables that have made a call which it matches, and the
% tables that have called those. Each is filled again when it is next called.

% The machine sends here each call to an incremental dynamic predicate, and clause/2 on one.
call_incremental(Call) :- note_read(Call), '$call_clauses'(Call).
incremental_clause(Head, Body, Reference) :-
    note_read(Head),
    '$untracked_clause'(Head, Body, Reference).

note_read(M:Goal) :-
    b_getval('$tabling', state(Table, _)),
    (   Table \== none,
        copy_term_nat(Goal, Head),
        '$is_new_dependency'(Table, M:Head)
    ->  take_in_changes,
        assertz(reads(Head, M, Table))
    ;   true
    ).

note_caller(Table) :-
    b_getval('$tabling', state(Caller, _)),
    ( Caller \== none, '$is_new_dependency'(Caller, Table) -> assertz(feeds(Table, Caller)) ; true ).

take_in_changes :-
    (   '$changes'(Changes)
    ->  forall(( changed(Changes, M, Head), retract(reads(Head, M, Table)) ), discard(Table))
    ;   true
    ).

changed(true, _, _).
changed([Change|Changes], M, Head) :-
    member(M:Clause, [Change|Changes]),
    ( Clause = (Head :- _) -> true ; Head = Clause ).

discard(Table) :- discard_all([Table]).

discard_all([]).
discard_all([Table|Tables]) :-
    findall(Caller, retract(feeds(Table, Caller)), Pending, Tables),
    '$discard_table'(Table, Freed),
    forall(member(Gone, Freed), forget(Gone)),
    discard_all(Pending).

forget(Table) :-
    retractall(condition(Table, _, _, _)),
    retractall(reads(_, _, Table)),
    retractall(feeds(_, Table)).

% Looking at tables, and abolishing them

% existing(?Call, -Table): each current table whose call unifies with Call.
existing(Call, Table) :-
    take_in_changes,
    '$tables'(Tables),
    member(Table, Tables),
    '$table_call'(Table, Call).

current_table(M:Variant, Table) :-
    (   var(Variant)
    ->  existing(M:Variant, Table)
    ;   tabled_call(M:Variant, Call),
        existing(Found, Table),
        Found =@= Call
    ->  true
    ).

abolish_all_tables :- '$abolish_tables', forget(_).
abolish_private_tables :- abolish_all_tables.
abolish_shared_tables :- abolish_all_tables.

abolish_module_tables(M) :- must_be(atom, M), abolish_tables(M:_, true).

abolish_table_subgoals(Qualified) :-
    ( is_tabled(Qualified, M) -> true ; strip_module(Qualified, M, _) ),
    strip_module(Qualified, _, Goal),
    abolish_tables(M:Goal, true).

abolish_nonincremental_tables :- abolish_tables(Call, \+ is_incremental(Call)).
abolish_nonincremental_tables(_) :- abolish_nonincremental_tables.
abolish_monotonic_tables :- abolish_tables(Call, is_incremental(Call)).

abolish_tables(Call, Test) :- forall(( existing(Call, Table), call(Test) ), discard(Table)).

is_incremental(M:Goal) :- declared(Goal, M, _, incremental).

:- table((undefined/0, answer_count_restraint/0, radial_restraint/0, provable/1 as incremental)).
