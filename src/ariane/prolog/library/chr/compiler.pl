% From rules to clauses. A constraint, when it is posted or woken, tries in turn each head that it
% could match: its occurrences. Each occurrence is a predicate that ends by calling the next one.
%
% A constraint is stored as late as can be: before a body or a guard that could see it, or once it
% has tried every occurrence. Many are removed before that, and never cost a place in the store.
%
% The compiler passes around unit(Program, Module, Symbols, Indexes, Options). Indexes is a list
% with an open end, to which a look-up adds the Symbol-Positions that it needs.

program_clauses(Module, Items) -->
    { findall(Symbol, member(symbol(Symbol, _), Items), Declared),
      list_to_set(Declared, Symbols),
      include(subsumes_term(rule(_, _, _, _, _)), Items, Rules),
      maplist(check_heads(Symbols), Rules),
      findall(Name=Value, member(option(Name, Value), Items), Options)
    },
    findall(chr:type(Module, Type, Meaning), member(type(Type, Meaning), Items)),
    (   { Symbols = [First|_] }
    ->  { format(atom(Program), "$chr ~q:~q", [Module, First]),
          Unit = unit(Program, Module, Symbols, Indexes, Options),
          forall(declares_too(Module, Symbols, Earlier), forget_program(Earlier)),
          nb_setval(Program, [])
        },
        foldl(symbol_clauses(Unit, Items, Rules), Symbols),
        { once(length(Indexes, _)) },
        foldl(storage_clauses(Unit, Rules), Symbols),
        foldl(waking_clause(Program), Symbols),
        { findall(bag, member(_, Symbols), Kinds, Rest), findall(index, member(_, Indexes), Rest) },
        [chr:program(Program, Module, Symbols, Kinds)]
    ;   []
    ).

declares_too(Module, Symbols, Program) :-
    program(Program, Module, Declared, _),
    \+ intersection(Symbols, Declared, []).

% Two programs cannot share a constraint, as each has its own store.
forget_program(Program) :-
    retract(program(Program, Module, Symbols, _)),
    print_message(warning, format("Redefined the CHR constraints ~q, with their rules", [Symbols])),
    findall(Name/Arity,
            ( member(Symbol, Symbols), helper(Symbol, '', [], Prefix),
              current_predicate(Module:Name/Arity), sub_atom(Name, 0, _, _, Prefix) ),
            Helpers),
    append([[Program/3], Symbols, Helpers], Defined),
    forall(member(Indicator, Defined), abolish(Module:Indicator)).

has_option(unit(_, _, _, _, Options), Name, Value) :- memberchk(Name=Value, Options).

is_debugged(Unit) :- \+ has_option(Unit, debug, off), \+ has_option(Unit, optimize, full).

rank(unit(_, _, Symbols, _, _), Symbol, Rank) :- once(nth1(Rank, Symbols, Symbol)).

bag_place(Unit, Symbol, Place) :- rank(Unit, Symbol, Rank), Place is Rank + 1.

index_place(unit(_, _, Symbols, Indexes, _), Index, Place) :-
    once(nth1(Number, Indexes, Index)),
    length(Symbols, Count),
    Place is 1 + Count + Number.

symbol_of(Constraint, Name/Arity) :- functor(Constraint, Name, Arity).

% helper(+Symbol, +Role, +Arguments, -Goal)
helper(Symbol, Role, Arguments, Goal) :-
    format(atom(Name), "$chr ~q ~w", [Symbol, Role]),
    Goal =.. [Name|Arguments].

occurrence_goal(Number, Constraint, Suspension, Store, Goal) :-
    symbol_of(Constraint, Symbol),
    Constraint =.. [_|Arguments],
    helper(Symbol, Number, [Suspension, Store|Arguments], Goal).

conjunction([], true).
conjunction([Goal|Goals], Whole) :-
    conjunction(Goals, Rest),
    ( Goal == true -> Whole = Rest ; Rest == true -> Whole = Goal ; Whole = (Goal, Rest) ).

% Posting and waking.

symbol_clauses(Unit, Items, Rules, Name/Arity) -->
    { Unit = unit(Program, Module, _, _, _),
      functor(Constraint, Name, Arity),
      Constraint =.. [_|Arguments],
      (   is_debugged(Unit)
      ->  memberchk(symbol(Name/Arity, Types), Items),
          maplist(type_check(Module), Types, Arguments, Checks),
          conjunction([chr:show_port('Call', Posted)|Checks], Debugging)
      ;   Debugging = true
      ),
      rank(Unit, Name/Arity, Rank),
      empty_assoc(History),
      occurrence_goal(1, Constraint, Suspension, Store, First),
      findall(Occurrence, occurrence(Rules, Name/Arity, Occurrence), Occurrences)
    },
    [ (Constraint :- Posted = Constraint, Debugging,
                     chr:program_store(Program, Store), chr:next_id(Store, Id),
                     Suspension = suspension(Id, _, _, History, Posted, Program, Rank),
                     First)
    ],
    occurrences_clauses(Occurrences, 1, Name/Arity, Unit).

type_check(Module, Type, Argument, Check) :-
    ( Type == any -> Check = true ; Check = chr:check_type(Module, Type, Argument) ).

waking_clause(Program, Name/Arity) -->
    { functor(Constraint, Name, Arity),
      Head =.. [Program, Constraint, Suspension, Store],
      occurrence_goal(1, Constraint, Suspension, Store, First)
    },
    [(Head :- First)].

% Storing and removing.

storage_clauses(Unit, Rules, Name/Arity) -->
    { Unit = unit(_, _, _, Indexes, _),
      functor(Constraint, Name, Arity),
      findall(Positions, member(Name/Arity-Positions, Indexes), Keys),
      foldl(index_goals(Unit, Constraint, Suspension, Store), Keys, IndexGoals, 1, _),
      maplist(arg(1), IndexGoals, Each), Hashes =.. [hashes|Each],
      maplist(arg(2), IndexGoals, Hashings), conjunction(Hashings, Hash),
      maplist(arg(3), IndexGoals, Addings), conjunction(Addings, Add),
      maplist(arg(4), IndexGoals, Removings), conjunction(Removings, Remove),
      findall(Position, is_tested(Rules, Name/Arity, Position), Tested),
      sort(Tested, Watched),
      key(Watched, Constraint, Key),
      (   Watched == []
      ->  Watch = true, Unwatch = true
      ;   Watch = chr:watch(Key, Suspension), Unwatch = chr:unwatch(Key, Suspension)
      ),
      bag_place(Unit, Name/Arity, Place),
      helper(Name/Arity, store, [Suspension, Store], Storing),
      helper(Name/Arity, remove, [Suspension, Store], Removing)
    },
    [ (Storing :- Suspension = suspension(_, _, Stored, _, Constraint, _, _),
                  (   var(Stored)
                  ->  Hash, Stored = Hashes, arg(Place, Store, Bag), chr:bag_add(Bag, Suspension),
                      Add, Watch
                  ;   true
                  )),
      (Removing :- Suspension = suspension(_, removed, Stored, _, Constraint, _, _),
                   (   var(Stored)
                   ->  true
                   ;   Stored = Hashes, arg(Place, Store, Bag), chr:bag_remove(Bag, Suspension),
                       Remove, Unwatch
                   ))
    ].

index_goals(Unit, Constraint, Suspension, Store, Positions, Goals, Number, Next) :-
    symbol_of(Constraint, Symbol),
    index_place(Unit, Symbol-Positions, Place),
    key(Positions, Constraint, Key),
    Goals = goals(Hash, chr:key_hash(Key, Hash),
                  ( arg(Place, Store, Index), chr:index_add(Index, Number, Hash, Suspension) ),
                  ( arg(Place, Store, Index), chr:index_remove(Index, Hash, Suspension) )),
    Next is Number + 1.

key(Positions, Constraint, Key) :-
    maplist(argument_of(Constraint), Positions, Arguments),
    ( Arguments = [Key] -> true ; Key =.. [key|Arguments] ).

argument_of(Term, Position, Argument) :- arg(Position, Term, Argument).

% Some head or guard looks at this argument, so that binding it may let a rule fire.
is_tested(Rules, Name/Arity, Position) :-
    member(rule(_, Removed, Kept, Guard, _), Rules),
    append(Removed, Kept, Heads),
    member(head(Constraint, _), Heads),
    compound(Constraint), functor(Constraint, Name, Arity),
    arg(Position, Constraint, Pattern),
    \+ ( var(Pattern), occurrences_of_var(Pattern, Heads-Guard, 1) ).

% Occurrences. A head is now at(Pattern, Fate, Suspension), where Fate is `removed` or `kept`.

% Rule by rule, and the removed heads of a rule before its kept ones.
occurrence(Rules, Symbol, occurrence(Active, Partners, firing(Number, Name, Heads, Guard, Body))) :-
    nth1(Number, Rules, rule(Name, Removed, Kept, Guard, Body)),
    maplist(marked_head(removed), Removed, MarkedRemoved),
    maplist(marked_head(kept), Kept, MarkedKept),
    append(MarkedRemoved, MarkedKept, Marked),
    select(active-Active, Marked, Others),
    Active = at(Pattern, _, _),
    symbol_of(Pattern, Symbol),
    pairs_values(Marked, Heads),
    pairs_values(Others, Partners).

marked_head(Fate, head(Pattern, Mark), Mark-at(Pattern, Fate, _)).

occurrences_clauses([], Number, Name/Arity, _) -->
    { functor(Constraint, Name, Arity),
      occurrence_goal(Number, Constraint, Suspension, Store, Head),
      helper(Name/Arity, store, [Suspension, Store], Storing)
    },
    [(Head :- Storing)].
occurrences_clauses([occurrence(Active, Written, Firing)|Occurrences], Number, Symbol, Unit) -->
    { Active = at(Pattern, Fate, Suspension),
      matching(Pattern, Constraint, [], Known, Match),
      occurrence_goal(Number, Constraint, Suspension, Store, Head),
      Later is Number + 1,
      occurrence_goal(Later, Constraint, Suspension, Store, Next),
      ( is_debugged(Unit) -> Partners = Written ; join_order(Written, Known, Partners) ),
      foldl(partner_step(Unit, Store), Partners, Steps, Known-[Active], _),
      firing_goals(Unit, Store, Active, Firing, Prepare, Test, Fire)
    },
    (   { Fate == removed }
    ->  { maplist(backtracking_step, Steps, Searches), conjunction([Match|Searches], Search) },
        [(Head :- Prepare, ( Search, Test -> Fire ; Next ))]
    ;   { living([Active], IsAlive) },
        [(Head :- Prepare, Loop, ( IsAlive -> Next ; true ))],
        loops(Steps, Match, [Active], Known, Symbol-Number, Store, Test-Fire, Loop, true-true)
    ),
    occurrences_clauses(Occurrences, Later, Symbol, Unit).

% Partners that can be looked up by a key come first.
join_order([], _, []).
join_order([First|Others], Known, [Best|Ordered]) :-
    (   select(Best, [First|Others], Rest),
        Best = at(Pattern, _, _),
        known_positions(Pattern, Known, [_|_])
    ->  true
    ;   Best = First, Rest = Others
    ),
    term_variables(Known-Best, More),
    join_order(Rest, More, Ordered).

known_positions(Pattern, Known, Positions) :-
    findall(Position,
            ( compound(Pattern), arg(Position, Pattern, Argument), is_known(Known, Argument) ),
            Positions).

is_known(Known, Term) :-
    term_variables(Known, Before), term_variables(Known-Term, After), Before == After.

% matching(+Pattern, -Constraint, +Known, -More, -Goal): Goal tests that the arguments of Constraint
% match the pattern, and binds none of their variables.
matching(Pattern, Constraint, Known, More, Goal) :-
    phrase(match_arguments(Pattern, Constraint, Known, More), Goals),
    conjunction(Goals, Goal).

match_arguments(Pattern, Term, Known, More) -->
    { Pattern =.. [Name|Patterns], same_length(Patterns, Terms), Term =.. [Name|Terms] },
    match_each(Patterns, Terms, Known, More).

match_each([], [], Known, Known) --> [].
match_each([Pattern|Patterns], [Term|Terms], Known, Most) -->
    (   { is_known(Known, Pattern) }
    ->  [Term == Pattern], { More = Known }
    ;   { var(Pattern) }
    ->  { Term = Pattern, More = [Term|Known] }
    ;   [nonvar(Term), Term = Skeleton],
        match_arguments(Pattern, Skeleton, Known, More)
    ),
    match_each(Patterns, Terms, More, Most).

% A step is step(Partner, LookUp, Members, Test, Known): Members are the candidates that LookUp
% finds, and Test takes one that is alive, matches, and serves no earlier head.
partner_step(Unit, Store, Partner, step(Partner, LookUp, Members, Test, More),
             Known-Earlier, More-[Partner|Earlier]) :-
    Unit = unit(Program, _, _, _, _),
    Partner = at(Pattern, _, Suspension),
    symbol_of(Pattern, Symbol),
    known_positions(Pattern, Known, Positions),
    (   Positions == []
    ->  bag_place(Unit, Symbol, Place),
        LookUp = ( arg(Place, Store, Bag), Bag = bag(Members, _, _) )
    ;   index_place(Unit, Symbol-Positions, Place),
        key(Positions, Pattern, Key),
        LookUp = ( arg(Place, Store, Index), chr:candidates(Index, Key, Members) )
    ),
    matching(Pattern, Constraint, Known, More, Match),
    convlist(differs_from(Symbol, Id), Earlier, Differences),
    conjunction([ Suspension = suspension(Id, Removed, _, _, Constraint, Program, _), var(Removed),
                  Match
                | Differences
                ], Test).

differs_from(Symbol, Id, at(Pattern, _, Other), ( arg(1, Other, OtherId), Id \== OtherId )) :-
    symbol_of(Pattern, Symbol).

% When the active constraint is removed the rule fires once at most, so backtracking can search.
backtracking_step(step(at(_, _, Suspension), LookUp, Members, Test, _),
                  ( LookUp, lists:member(Suspension, Members), Test )).

% When it is kept, the rule fires for each choice of partners. Each partner has a loop, which ends
% early if a body removes one of the earlier heads.
% loops(+Steps, +Condition, +Earlier, +Known, +Name, +Store, +Firing, -Goal, +Then-Else)//
loops([], Condition, _, _, _, _, Test-Fire, Goal, Then-Else) -->
    { Goal = ( Condition, Test -> Fire, Then ; Else ) }.
loops([Step|Steps], Condition, Earlier, Known, Symbol-Role, Store, Firing, Goal, Then-Else) -->
    { Step = step(Partner, LookUp, Members, Test, More),
      Partner = at(_, _, Suspension),
      maplist(arg(3), Earlier, Suspensions),
      append([[Store], Suspensions, Known], Carried),
      same_length(Carried, Ignored),
      Inner = Role+1,
      helper(Symbol, Inner, [Members|Carried], Start),
      helper(Symbol, Inner, [[]|Ignored], End),
      helper(Symbol, Inner, [[Suspension|Rest]|Carried], Head),
      helper(Symbol, Inner, [Rest|Carried], Again),
      living(Earlier, AreAlive),
      Goal = ( Condition -> LookUp, Start, Then ; Else )
    },
    [End, (Head :- Body)],
    loops(Steps, Test, [Partner|Earlier], More, Symbol-Inner, Store, Firing, Body,
          ( AreAlive -> Again ; true )-Again).

living(Heads, Goal) :- maplist(living_goal, Heads, Goals), conjunction(Goals, Goal).

living_goal(at(_, _, Suspension), ( arg(2, Suspension, Removed), var(Removed) )).

% Firing.

firing_goals(Unit, Store, Active, firing(Number, Name, Heads, Guard, Body), Prepare, Test, Fire) :-
    Active = at(Pattern, Fate, Suspension),
    symbol_of(Pattern, Symbol),
    helper(Symbol, store, [Suspension, Store], Storing),
    maplist(arg(1), Heads, Patterns),
    (   is_plain_test(Guard)
    ->  Prepare = true, Ask = Guard
    ;   Prepare = Storing, asking(Unit, Patterns, Guard, Ask)
    ),
    convlist(removal(Store), Heads, Removals),
    ( Removals == [] -> novelty(Number, Heads, IsNew) ; IsNew = true ),
    conjunction([IsNew, Ask], Test),
    (   is_debugged(Unit)
    ->  Show = ( chr:tracing -> chr:show_port('Apply', Name:Patterns) ; true )
    ;   Show = true
    ),
    ( Fate == kept -> Keep = Storing ; Keep = true ),
    append([[Show], Removals, [Keep, Body]], Goals),
    conjunction(Goals, Fire).

removal(Store, at(Pattern, removed, Suspension), Goal) :-
    symbol_of(Pattern, Symbol),
    helper(Symbol, remove, [Suspension, Store], Goal).

novelty(Number, [at(_, _, First)|Others], Goal) :-
    maplist(id_goal, Others, Ids, Goals),
    Firing =.. [firing, Number|Ids],
    append(Goals, [chr:first_firing(First, Firing)], All),
    conjunction(All, Goal).

id_goal(at(_, _, Suspension), Id, arg(1, Suspension, Id)).

asking(Unit, Patterns, Guard, Ask) :-
    term_variables(Guard, Variables),
    include(is_known(Patterns), Variables, Shared),
    (   ( Shared == [] ; has_option(Unit, check_guard_bindings, off) )
    ->  Ask = Guard
    ;   Ask = ( chr:lock(Shared, Locked), Guard, chr:unlock(Locked) )
    ).

% It binds nothing, and cannot see the store.
is_plain_test(Guard) :-
    nonvar(Guard),
    (   ( Guard = (A, B) ; Guard = (A ; B) ; Guard = (A -> B) ; Guard = (\+ A), B = true )
    ->  is_plain_test(A), is_plain_test(B)
    ;   functor(Guard, Name, Arity),
        plain_tests(Arity, Names),
        memberchk(Name, Names)
    ).

plain_tests(0, [true, fail, false]).
plain_tests(1, [var, nonvar, ground, atom, atomic, number, integer, float, compound, is_list]).
plain_tests(2, [==, \==, <, >, =<, >=, =:=, =\=, @<, @>, @=<, @>=]).
