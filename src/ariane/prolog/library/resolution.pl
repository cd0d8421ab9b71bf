% Walks the resolution tree of a query, for resolution.py to report.
%
% The interpreter keeps the goals still to prove as a list of goal(Goal, Module, Cut) and of
% commit(Cut, Symbol), the ends of conditions. A Cut is cut(Barrier, Node). Its place is in the
% global variable '$tree', as at(Tree, Node, Names, Goals), which backtracking restores.
%
% It calls nothing that counts as an inference, so a query counts the same watched or not.

:- module(resolution, [show_tree/1, show_tree/2, show_tree/3]).

:- meta_predicate show_tree(:), show_tree(:, +), show_tree(:, +, +).
:- '$uncounted'(resolution).
:- '$import_trees'.

show_tree(Goal) :- show_tree(Goal, -, []).
show_tree(Goal, File) :- show_tree(Goal, File, []).

% Draws the search for all the answers, as far as the tree has room, and binds nothing.
% Below the tree's depth a branch runs unwatched, perhaps for ever: hence the limit.
show_tree(Qualified, File, Options) :-
    strip_module(Qualified, M, Plain),
    '$checked_body'(Plain, _),
    ( M == user -> Goal = Plain ; Goal = M:Plain ),
    term_variables(Goal, Variables),
    variable_names(Variables, Names),
    '$tree_open'(File, Options, Names, Tree),
    Search = ( watch(Tree, Goal, Names), '$tree_is_full'(Tree) ),
    catch(\+ \+ ignore(call_with_inference_limit(Search, 5000000, _)), Ball, true),
    '$tree_show'(Tree),
    ( var(Ball) -> true ; throw(Ball) ).

% Those of the query that was typed; or else letters.
variable_names(Variables, Names) :-
    (   '$global'('$query_names', Known),
        named(Known, Variables, Names),
        Names \== []
    ->  true
    ;   lettered(Variables, 0, Names)
    ).

named([], _, []).
named([Name = Value|Known], Variables, Names) :-
    ( among(Variables, Value) -> Names = [Name = Value|More] ; Names = More ),
    named(Known, Variables, More).

among([Variable|Variables], Value) :- ( Variable == Value -> true ; among(Variables, Value) ).

lettered([], _, []).
lettered([Variable|Variables], Number, [Name = Variable|Names]) :-
    format(atom(Name), '~W', ['$VAR'(Number), [numbervars(true)]]),
    Next is Number + 1,
    lettered(Variables, Next, Names).

watch(Tree, Goal, Names) :-
    '$count_inferences'(-1),
    setup_call_cleanup(true, answers(Tree, Goal, Names), '$tree_end'(Tree, left)).

answers(Tree, Goal, Names) :-
    '$checked_body'(Goal, Body),
    ( '$global'('$tree', Outer) -> true ; Outer = none ),
    b_setval('$tree', at(Tree, -1, Names, [])),
    (   '$choice'(Before),
        prove('?-', Body, user, []),
        '$choice'(After),
        b_getval('$tree', at(_, Node, _, Shown)),
        ( shown(Shown, 12, []) -> IsShown = true ; IsShown = false ),
        abridged_names(Names, 400, Short),
        '$tree_answer'(Tree, Node, IsShown, Short),
        b_setval('$tree', Outer),
        ( After == Before -> ! ; true )
    ;   '$tree_end'(Tree, exhausted),
        fail
    ).

% Proves a goal, opaque to cuts, under a new node.
prove(Label, Body, M, Facts) :-
    '$choice'(Barrier),
    push(Body, M, cut(Barrier, Node), [], Goals),
    step(Label, Goals, Facts),
    here(Node),
    solve(Goals).

push(true, _, _, Goals, Goals) :- !.
push((A, B), M, Cut, Rest, Goals) :- !, push(B, M, Cut, Rest, More), push(A, M, Cut, More, Goals).
push(Goal, M, Cut, Rest, [goal(Goal, M, Cut)|Rest]).

solve([]).
solve([Item|Rest]) :-
    b_getval('$tree', at(Tree, Node, _, _)),
    (   ( Item = commit(_, _) ; '$tree_descends'(Tree, Node) )
    ->  item(Item, Rest)
    ;   b_getval('$tree', Place),
        b_setval('$tree', none),
        unseen([Item|Rest]),
        b_setval('$tree', Place)
    ).

% Beyond what is shown, goals run compiled.
unseen([]).
unseen([Item|Rest]) :-
    (   Item = goal(Goal, M, cut(Barrier, _))
    ->  '$call'(Goal, M, Barrier)
    ;   Item = commit(cut(Barrier, _), Symbol),
        commit(Symbol, Barrier)
    ),
    unseen(Rest).

commit(->, Barrier) :- '$cut'(Barrier).
commit(*->(State), _) :- nb_setarg(1, State, true).

item(commit(cut(Barrier, Top), Symbol), Rest) :-
    commit(Symbol, Barrier),
    ( Symbol == (->) -> pruned(Top, ->) ; untried(Top, []) ),
    solve(Rest).
item(goal(Goal, M, Cut), Rest) :- goal(Goal, M, Cut, Rest).

goal($, M, Cut, Rest) :- !, goal(!, M, Cut, Rest).
goal(!, _, cut(Barrier, Top), Rest) :- !,
    '$cut'(Barrier),
    pruned(Top, !),
    continue(!, Rest).
goal(M:Goal, _, Cut, Rest) :- atom(M), nonvar(Goal), !,
    '$checked_body'(Goal, Body),
    push(Body, M, Cut, Rest, Goals),
    solve(Goals).
goal('|'(A, B), M, Cut, Rest) :- !, goal((A ; B), M, Cut, Rest).
goal((If -> Then ; Else), M, Cut, Rest) :- !,
    here(Node),
    untried(Node, [else]),
    '$choice'(Barrier),
    (   condition(If, commit(cut(Barrier, Node), ->), Then, M, Cut, Rest)
    ;   untried(Node, []),
        branch(else, Else, M, Cut, Rest)
    ).
goal((If *-> Then ; Else), M, Cut, Rest) :- !,
    here(Node),
    State = succeeded(false),
    '$choice'(Barrier),
    (   condition(If, commit(cut(Barrier, Node), *->(State)), Then, M, Cut, Rest)
    ;   State = succeeded(false),
        branch(else, Else, M, Cut, Rest)
    ).
goal((A ; B), M, Cut, Rest) :- !,
    here(Node),
    (   untried(Node, [or]),
        branch(either, A, M, Cut, Rest)
    ;   untried(Node, []),
        branch(or, B, M, Cut, Rest)
    ).
goal((If -> Then), M, Cut, Rest) :- !,
    here(Node),
    '$choice'(Barrier),
    condition(If, commit(cut(Barrier, Node), ->), Then, M, Cut, Rest).
goal((If *-> Then), M, Cut, Rest) :- !, branch(if, (call(If), Then), M, Cut, Rest).
goal(\+ Goal, M, _, Rest) :- !,
    (   \+ ( prove(\+, Goal, M, [negation = true]), proved )
    ->  continue((\+)/1, Rest)
    ;   failed((\+)/1, \+ Goal, 'the goal inside was proved')
    ).
goal(Goal, M, _, Rest) :-
    '$definition'(M:Goal, Home, Kind, Modes),
    functor(Goal, Name, Arity),
    (   Kind == user, \+ '$is_chr_constraint'(Home, Goal)
    ->  '$qualified'(Goal, Modes, M, Qualified),
        resolve(Qualified, Home, Name, Arity, Rest)
    ;   Home == system, Name == call, called(Goal, M, Called)
    ->  here(Node),
        '$choice'(Barrier),
        branch(Name/Arity, Called, M, cut(Barrier, Node), Rest)
    ;   Home == system, Name/Arity == not/1, Goal = not(Inner), callable(Inner)
    ->  '$checked_body'(Inner, Body),
        goal(\+ Body, M, _, Rest)
    ;   watched(Modes, Goal, M, Name, Watched),
        (   Watched == Goal
        ->  library_call(M:Goal, Name/Arity)
        ;   library_call(M:Watched, Name/Arity)
        *-> true
        ;   failed(Name/Arity, Goal, 'it has no answer')
        ),
        continue(Name/Arity, Rest)
    ).

% A goal with sub-trees is no leaf, so its failure gets a node of its own.
failed(Label, Goal, Reason) :-
    step(Label, [goal(Goal, _, _)], [reason = Reason]),
    fail.

branch(Label, Body, M, Cut, Rest) :-
    push(Body, M, Cut, Rest, Goals),
    continue(Label, Goals).

continue(Label, Goals) :-
    step(Label, Goals, []),
    solve(Goals).

condition(If, Commit, Then, M, Cut, Rest) :-
    push(Then, M, Cut, Rest, After),
    '$choice'(Barrier),
    push(If, M, cut(Barrier, Node), [Commit|After], Goals),
    step(if, Goals, []),
    here(Node),
    solve(Goals).

called(Call, M, Body) :-
    Call =.. [call, Closure|Extra],
    strip_module(M:Closure, Module, Plain),
    callable(Plain),
    Plain =.. Parts,
    '$reverse'(Parts, [], Reversed),
    '$reverse'(Reversed, Extra, All),
    Goal =.. All,
    '$checked_body'(Goal, Checked),
    ( Module == M -> Body = Checked ; Body = Module:Checked ).

resolve(Goal, M, Name, Arity, Rest) :-
    '$candidates'(M:Goal, Candidates),
    '$count_inferences'(1),
    matching(Candidates, Goal, Name, Arity, Clauses),
    here(Node),
    '$choice'(Barrier),
    pick(Clauses, Node, clause(Name, Arity, Number, Head, Module-Body)),
    ( Body == true -> Clause = Head ; Clause = (Head :- Body) ),
    '$abridge'([Clause], 400, [Short]),
    term_variables(Short, Variables),
    copy_term(Short, Written),
    Head = Goal,
    '$abridge'(Variables, 40, Values),
    push(Body, Module, cut(Barrier, Node), Rest, Goals),
    continue(clause(Name, Arity, Number, Written, Values), Goals).

matching([], _, _, _, []).
matching([clause(Number, Head, Module, Body)|Candidates], Goal, Name, Arity, Clauses) :-
    (   '$differ'(Head, Goal)
    ->  Clauses = More
    ;   Clauses = [clause(Name, Arity, Number, Head, Module-Body)|More]
    ),
    matching(Candidates, Goal, Name, Arity, More).

pick([Clause|Clauses], Node, Picked) :-
    labels(Clauses, 20, Labels),
    untried(Node, Labels),
    ( Clauses == [] -> Picked = Clause ; ( Picked = Clause ; pick(Clauses, Node, Picked) ) ).

labels([], _, []).
labels([clause(Name, Arity, Number, _, _)|Clauses], Room, Labels) :-
    (   Room =:= 0
    ->  Labels = ['…']
    ;   Labels = [clause(Name, Arity, Number)|More],
        Left is Room - 1,
        labels(Clauses, Left, More)
    ).

% A library predicate is one step for each of its answers.
library_call(Goal, Label) :-
    here(Node),
    untried(Node, []),
    '$choice'(Before),
    call(Goal),
    '$choice'(After),
    ( After == Before -> untried(Node, []) ; untried(Node, [Label]) ).

% The goals that a library predicate is given are drawn as sub-trees.
watched([], Goal, _, _, Goal).
watched([Mode|Modes], Goal, M, Name, Watched) :-
    Goal =.. [Name|Arguments],
    watched_arguments([Mode|Modes], Arguments, M, Name, Passed),
    Watched =.. [Name|Passed].

watched_arguments([], [], _, _, []).
watched_arguments([Mode|Modes], [Argument|Arguments], M, Name, [Passed|More]) :-
    (   ( Mode == '0' ; Mode == (^) ), runs_now(Name)
    ->  watched_goal(Argument, M, Name, Passed)
    ;   Passed = Argument
    ),
    watched_arguments(Modes, Arguments, M, Name, More).

runs_now(Name) :- Name \== freeze, Name \== when.

watched_goal(Goal, M, Name, Watched) :-
    (   \+ callable(Goal)
    ->  Watched = Goal
    ;   Goal = Variables^Inner
    ->  Watched = Variables^More,
        watched_goal(Inner, M, Name, More)
    ;   Goal = Module:Inner, atom(Module)
    ->  watched_goal(Inner, Module, Name, Watched)
    ;   Watched = resolution:subtree(Name, M, Goal)
    ).

subtree(Label, M, Goal) :-
    (   '$tree_active'
    ->  b_getval('$tree', Outer),
        '$checked_body'(Goal, Body),
        prove(Label, Body, M, [subproof = true]),
        proved,
        b_setval('$tree', Outer)
    ;   call(M:Goal)
    ).

proved :-
    b_getval('$tree', at(Tree, Node, _, Shown)),
    ( shown(Shown, 12, []) -> '$tree_proved'(Tree, Node) ; true ).

library_step(Label, Facts) :-
    b_getval('$tree', at(_, _, _, Goals)),
    step(term(Label), Goals, Facts).

here(Node) :- b_getval('$tree', at(_, Node, _, _)).

untried(Node, Labels) :-
    b_getval('$tree', at(Tree, _, _, _)),
    '$tree_untried'(Tree, Node, Labels).

pruned(Top, Symbol) :-
    b_getval('$tree', at(Tree, Node, _, _)),
    '$tree_cut'(Tree, Node, Top, Symbol).

step(Label, Goals, Facts) :-
    b_getval('$tree', at(Tree, Parent, Names, _)),
    shown(Goals, 12, Shown),
    '$abridge'(Shown, 60, Short),
    abridged_names(Names, 40, Known),
    '$tree_node'(Tree, Parent, Label, Short, Known, Facts, Node, Unbound),
    b_setval('$tree', at(Tree, Node, Unbound, Goals)).

shown([], _, []).
shown([Item|Items], Room, Shown) :-
    (   Room =:= 0
    ->  Shown = ['...']
    ;   ( Item = goal(Goal, _, _) -> Shown = [Goal|More] ; Shown = More ),
        Left is Room - 1,
        shown(Items, Left, More)
    ).

abridged_names([], _, []).
abridged_names([Name = Value|Names], Size, [Name = Short|More]) :-
    '$abridge'([Value], Size, [Short]),
    abridged_names(Names, Size, More).
