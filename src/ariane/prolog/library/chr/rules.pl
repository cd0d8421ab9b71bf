% Reads rules and declarations. A rule becomes rule(Name, Removed, Kept, Guard, Body), whose heads
% are head(Constraint, Mark). Mark is `passive` for a head that never starts the rule.

expansion(end_of_file, Clauses) :-
    !,
    '$gathered'(Items),
    Items \== [],
    prolog_load_context(module, Module),
    program_clauses(Module, Items, Clauses, [end_of_file]).
expansion(Term, []) :-
    is_chr(Term),
    prolog_load_context(module, Module),
    current_op(_, fx, Module:(chr_constraint)),
    prolog_load_context(source, _),
    phrase(items(Term), Items),
    forall(member(Item, Items), '$gather'(Item)).

is_chr(_ @ _).
is_chr(_ pragma _).
is_chr(_ <=> _).
is_chr(_ ==> _).
is_chr((:- Declaration)) :- nonvar(Declaration), is_declaration(Declaration).
is_chr((constraints _)).
is_chr((handler _)).
is_chr((rules _)).

is_declaration((chr_constraint _)).
is_declaration((constraints _)).
is_declaration((chr_type _)).
is_declaration((chr_declaration _)).
is_declaration(chr_option(_, _)).
is_declaration((handler _)).

items((:- Declaration)) --> !, items(Declaration).
items((chr_constraint Symbols)) --> !, { conjuncts(Symbols, List, []) }, foldl(symbol_item, List).
items((constraints Symbols)) --> !, items((chr_constraint Symbols)).
items((chr_type Definition)) -->
    !, { type_definition(Definition, Type, Meaning) }, [type(Type, Meaning)].
items(chr_option(Name, Value)) --> !, [option(Name, Value)].
items((chr_declaration _)) --> !.
items((handler _)) --> !.
items((rules _)) --> !.
items(Term) --> { read_rule(Term, Rule) }, [Rule].

conjuncts(Term) -->
    (   { nonvar(Term), Term = (First, Others) }
    ->  conjuncts(First), conjuncts(Others)
    ;   [Term]
    ).

% Modes are only hints to a compiler, and the indexes here work without them.
symbol_item(Declared) -->
    { must_be(callable, Declared) },
    (   { Declared = Name/Arity }
    ->  { must_be(atom, Name), must_be(nonneg, Arity),
          length(Types, Arity), maplist(=(any), Types)
        },
        [symbol(Name/Arity, Types)]
    ;   { Declared = Annotated # _ }
    ->  symbol_item(Annotated)
    ;   { Declared =.. [Name|Modes], length(Modes, Arity), maplist(mode_type, Modes, Types) },
        [symbol(Name/Arity, Types)]
    ).

mode_type(Declared, Type) :-
    must_be(callable, Declared),
    (   Declared =.. [Mode|Given], memberchk(Mode, [+, -, ?]), append(Given, [any], [Type|_])
    ->  true
    ;   domain_error(chr_mode, Declared)
    ).

read_rule(Term, rule(Name, Removed, Kept, Guard, Body)) :-
    ( Term = (Name @ Unnamed) -> true ; Unnamed = Term, line_name(Name) ),
    must_be(callable, Unnamed),
    (   Unnamed = (Plain pragma Pragma)
    ->  conjuncts(Pragma, Pragmas, [])
    ;   Plain = Unnamed, Pragmas = []
    ),
    (   nonvar(Plain), rule_parts(Plain, RemovedHeads, KeptHeads, Guarded)
    ->  maplist(read_head(Pragmas), RemovedHeads, Removed),
        maplist(read_head(Pragmas), KeptHeads, Kept),
        ( nonvar(Guarded), Guarded = '|'(Guard, Body) -> true ; Guard = true, Body = Guarded )
    ;   domain_error(chr_rule, Term)
    ).

line_name(Name) :-
    ( source_location(_, Line) -> format(atom(Name), "on line ~d", [Line]) ; Name = unnamed ).

rule_parts((Heads ==> Guarded), [], Kept, Guarded) :- conjuncts(Heads, Kept, []).
rule_parts((Heads <=> Guarded), Removed, Kept, Guarded) :-
    (   nonvar(Heads), Heads = (Left \ Right)
    ->  conjuncts(Left, Kept, []), conjuncts(Right, Removed, [])
    ;   Kept = [], conjuncts(Heads, Removed, [])
    ).

read_head(Pragmas, Written, head(Constraint, Mark)) :-
    ( nonvar(Written), Written = Constraint # Label -> true ; Constraint = Written ),
    must_be(callable, Constraint),
    (   ( Label == passive ; member(Pragma, Pragmas), Pragma == passive(Label) )
    ->  Mark = passive
    ;   Mark = active
    ).

check_heads(Symbols, rule(Name, Removed, Kept, _, _)) :-
    (   ( member(head(Constraint, _), Removed) ; member(head(Constraint, _), Kept) ),
        functor(Constraint, Functor, Arity),
        \+ memberchk(Functor/Arity, Symbols)
    ->  format(atom(Hint), "it heads the rule ~w; declare it with chr_constraint", [Name]),
        throw(error(existence_error(chr_constraint, Functor/Arity), context(_, Hint)))
    ;   true
    ).
