% The constraint store. Backtracking undoes every change to it.
%
% A constraint in the store is suspension(Id, Removed, Hashes, History, Constraint, Program, Rank).
% Removed is unbound while it is alive, and Hashes until it is stored. Rank is the place of its
% symbol among the declarations.
%
% A program's store is store(Counter, Table...). It has a bag for each symbol, then an index for
% each set of arguments by which a rule looks for a partner. A variable's attribute is the bag of the
% constraints that its binding wakes.
%
% Copying a variable copies its suspensions, with their Ids. So a suspension is known by its address,
% or removing a copy would take the original out of the store.

program_store(Program, Store) :-
    (   nb_current(Program, Store), Store \== []
    ->  true
    ;   program(Program, _, _, Kinds),
        maplist(new_table, Kinds, Tables),
        counter(Counter),
        Store =.. [store, Counter|Tables],
        b_setval(Program, Store)
    ).

new_table(bag, Bag) :- new_bag([], Bag).
new_table(index, index(Buckets, Open, 0)) :- functor(Buckets, buckets, 8), new_bag([], Open).

% Programs share it, since their constraints meet in the bags of variables.
counter(Counter) :-
    (   nb_current('$chr_counter', Counter), Counter \== []
    ->  true
    ;   Counter =.. [last_id, 0], b_setval('$chr_counter', Counter)
    ).

% For a query that begins while another is open.
empty_stores :- findall(Program, program(Program, _, _, _), Programs), maplist(empty, Programs).

empty(Program) :- b_setval(Program, []).

next_id(Store, Id) :-
    arg(1, Store, Counter), arg(1, Counter, Last), Id is Last + 1, setarg(1, Counter, Id).

% The bags of the symbols come first among the tables.
program_bags(Module, Symbols, Tables) :-
    program(Program, Module, Symbols, _),
    nb_current(Program, Store),
    Store =.. [store, _|Tables].

% By declaration, then newest first, as in SWI-Prolog.
stored_constraints(Pairs) :-
    findall(in(Program, Module, Symbols), program(Program, Module, Symbols, _), Programs),
    foldl(program_constraints, Programs, Pairs, []).

program_constraints(in(Program, Module, Symbols), Pairs, Rest) :-
    (   nb_current(Program, Store), Store =.. [store, _|Tables]
    ->  same_length(Symbols, Bags),
        append(Bags, _, Tables),
        foldl(bag_constraints(Module), Bags, Pairs, Rest)
    ;   Pairs = Rest
    ).

bag_constraints(Module, bag(Members, _, _), Pairs, Rest) :-
    alive(Members, Alive),
    foldl(qualified_constraint(Module), Alive, Pairs, Rest).

qualified_constraint(Module, Suspension, [Module:Constraint|Rest], Rest) :-
    arg(5, Suspension, Constraint).

% A bag is bag(Members, Length, Dead), newest first. A member far from the front is left there when
% it is removed, until half of the members are dead.

new_bag(Members, bag(Members, Length, 0)) :- length(Members, Length).

bag_add(Bag, Suspension) :-
    Bag = bag(Members, Length, _),
    Longer is Length + 1,
    setarg(1, Bag, [Suspension|Members]),
    setarg(2, Bag, Longer).

bag_remove(Bag, Suspension) :-
    Bag = bag(Members, Length, Dead),
    (   unlinked(Members, Suspension, 8, Others)
    ->  Shorter is Length - 1,
        setarg(1, Bag, Others),
        setarg(2, Bag, Shorter)
    ;   2 * Dead < Length
    ->  More is Dead + 1,
        setarg(3, Bag, More)
    ;   alive(Members, Alive),
        length(Alive, Count),
        setarg(1, Bag, Alive),
        setarg(2, Bag, Count),
        setarg(3, Bag, 0)
    ).

unlinked([Member|Members], Suspension, Reach, Others) :-
    (   same_term(Member, Suspension)
    ->  Others = Members
    ;   Reach > 0,
        Nearer is Reach - 1,
        Others = [Member|Rest],
        unlinked(Members, Suspension, Nearer, Rest)
    ).

alive([], []).
alive([Member|Members], Alive) :-
    arg(2, Member, Removed),
    ( var(Removed) -> Alive = [Member|Rest] ; Alive = Rest ),
    alive(Members, Rest).

% Joins two lists that are newest first.
merged([], Members, Members).
merged([A|As], Bs, Members) :-
    (   Bs = [B|Rest]
    ->  arg(1, A, IdA), arg(1, B, IdB), compare(Order, IdA, IdB),
        (   Order == (>)
        ->  Members = [A|More], merged(As, Bs, More)
        ;   Order == (<)
        ->  Members = [B|More], merged([A|As], Rest, More)
        ;   same_term(A, B)
        ->  merged(As, Bs, Members)
        ;   Members = [A|More], merged(As, Bs, More)
        )
    ;   Members = [A|As]
    ).

% An index is index(Buckets, Open, Count). A constraint whose key is ground when it is stored goes
% to the bucket of the key's hash. Any other stays in the bag Open, whatever is bound later.

key_hash(Key, Hash) :- term_hash(Key, Found), ( var(Found) -> Hash = open ; Hash = Found ).

% Place says which of the suspension's hashes is for this index.
index_add(Index, Place, Hash, Suspension) :-
    Index = index(Buckets, Open, Count),
    (   Hash == open
    ->  bag_add(Open, Suspension)
    ;   bucket_add(Buckets, Hash, Suspension),
        More is Count + 1,
        setarg(3, Index, More),
        functor(Buckets, _, Size),
        ( More > Size -> grow(Index, Place, Size) ; true )
    ).

index_remove(Index, Hash, Suspension) :-
    Index = index(Buckets, Open, Count),
    (   Hash == open
    ->  bag_remove(Open, Suspension)
    ;   bucket(Buckets, Hash, Bag),
        ( var(Bag) -> true ; bag_remove(Bag, Suspension) ),
        Fewer is Count - 1,
        setarg(3, Index, Fewer)
    ).

bucket(Buckets, Hash, Bag) :-
    functor(Buckets, _, Size),
    Place is Hash /\ (Size - 1) + 1,
    arg(Place, Buckets, Bag).

bucket_add(Buckets, Hash, Suspension) :-
    bucket(Buckets, Hash, Bag),
    ( var(Bag) -> new_bag([Suspension], Bag) ; bag_add(Bag, Suspension) ).

% Each new bucket is filled from one old bucket, so it stays newest first.
grow(Index, Place, Size) :-
    arg(1, Index, Old),
    Larger is 4 * Size,
    functor(Buckets, buckets, Larger),
    Old =.. [_|Bags],
    maplist(spread(Buckets, Place), Bags),
    setarg(1, Index, Buckets).

spread(Buckets, Place, Bag) :-
    (   nonvar(Bag), Bag = bag(Members, _, _)
    ->  alive(Members, Alive),
        reverse(Alive, OldestFirst),
        maplist(rehash(Buckets, Place), OldestFirst)
    ;   true
    ).

rehash(Buckets, Place, Suspension) :-
    arg(3, Suspension, Hashes),
    arg(Place, Hashes, Hash),
    bucket_add(Buckets, Hash, Suspension).

% candidates(+Index, +Key, -Members): every constraint that has the key, among others.
candidates(index(Buckets, bag(Open, _, _), _), Key, Members) :-
    term_hash(Key, Hash),
    (   var(Hash)
    ->  term_variables(Key, [X|_]),
        ( get_attr(X, chr, bag(Found, _, _)) -> Members = Found ; Members = [] )
    ;   bucket(Buckets, Hash, Bag),
        ( var(Bag) -> Members = Open ; Bag = bag(Hashed, _, _), merged(Open, Hashed, Members) )
    ).

% Variables.

watch(Term, Suspension) :- term_variables(Term, Xs), watch_each(Xs, Suspension).

watch_each([], _).
watch_each([X|Xs], Suspension) :-
    (   get_attr(X, chr, Bag)
    ->  bag_add(Bag, Suspension)
    ;   new_bag([Suspension], Bag), put_attr(X, chr, Bag)
    ),
    watch_each(Xs, Suspension).

unwatch(Term, Suspension) :- term_variables(Term, Xs), unwatch_each(Xs, Suspension).

unwatch_each([], _).
unwatch_each([X|Xs], Suspension) :-
    (   get_attr(X, chr, Bag), Bag = bag(_, _, _)
    ->  bag_remove(Bag, Suspension),
        ( Bag = bag([], _, _) -> del_attr(X, chr) ; true )
    ;   true
    ),
    unwatch_each(Xs, Suspension).

% It has no clause for a locked variable, whose binding therefore fails.
attr_unify_hook(bag(Members, _, _), Other) :-
    alive(Members, Own),
    term_variables(Other, Xs),
    maplist(inherit(Own), Xs),
    ( var(Other) -> get_attr(Other, chr, bag(Woken, _, _)) ; Woken = Own ),
    reverse(Woken, OldestFirst),
    sort(7, @=<, OldestFirst, ByDeclaration),
    wake_each(ByDeclaration).

inherit(Members, X) :-
    (   get_attr(X, chr, Attribute)
    ->  Attribute = bag(Known, _, _),
        alive(Known, Alive),
        merged(Members, Alive, All)
    ;   All = Members
    ),
    new_bag(All, Bag),
    put_attr(X, chr, Bag).

wake_each([]).
wake_each([Suspension|Suspensions]) :-
    Suspension = suspension(_, Removed, _, _, Constraint, Program, _),
    (   var(Removed), program(Program, Module, _, _)
    ->  show_port('Wake', Constraint),
        program_store(Program, Store),
        call(Module:Program, Constraint, Suspension, Store)
    ;   true
    ),
    wake_each(Suspensions).

% A guard only asks. While it runs, the variables of the heads cannot be bound.
lock(Term, Xs) :- term_variables(Term, Xs), maplist(lock, Xs).

lock(X) :- ( get_attr(X, chr, Old) -> true ; Old = none ), put_attr(X, chr, locked(Old)).

unlock(Xs) :- maplist(unlock_one, Xs).

unlock_one(X) :-
    get_attr(X, chr, locked(Old)),
    ( Old == none -> del_attr(X, chr) ; put_attr(X, chr, Old) ).

% The propagation history, which the first head of a firing keeps. Fails if it has fired before.
first_firing(Suspension, Firing) :-
    arg(4, Suspension, History),
    \+ get_assoc(Firing, History, _),
    put_assoc(Firing, History, true, Longer),
    setarg(4, Suspension, Longer).
