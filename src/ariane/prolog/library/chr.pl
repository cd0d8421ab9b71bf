% Constraint Handling Rules, under the refined operational semantics (Duck and others, 2004).
%
% The rules and declarations of a file are gathered as it is read (rules.pl), and become clauses at
% its end (compiler.pl). Those clauses keep their constraints in store.pl.

:- module(chr,
          [ op(1200, xfx, @), op(1190, xfx, pragma), op(1180, xfx, ==>), op(1180, xfx, <=>),
            op(1150, fx, chr_constraint), op(1150, fx, chr_type), op(1150, fx, chr_declaration),
            op(1150, fx, chr_preprocessor), op(1150, fx, constraints), op(1150, fx, handler),
            op(1150, fx, rules), op(1150, fx, ?), op(1130, xfx, --->), op(1100, xfx, \),
            op(500, yfx, #),

            find_chr_constraint/1, current_chr_constraint/1, chr_show_store/1,
            chr_trace/0, chr_notrace/0, chr_leash/1
          ]).

:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(pairs)).

:- meta_predicate current_chr_constraint(:).

% program(?Name, ?Module, ?Symbols, ?Tables) describes the store of each file that has rules.
:- multifile program/4, type/3, system:term_expansion/2.
:- dynamic program/4, type/3, tracing/0.

:- include(chr/rules).
:- include(chr/compiler).
:- include(chr/store).
:- include(chr/types).

:- residual_goals(store_goals).

find_chr_constraint(Constraint) :- current_chr_constraint(_:Constraint).

current_chr_constraint(Module:Constraint) :-
    program_bags(Module, Symbols, Bags),
    ( nonvar(Constraint) -> symbol_of(Constraint, Symbol) ; true ),
    nth1(Rank, Symbols, Symbol),
    nth1(Rank, Bags, bag(Members, _, _)),
    member(suspension(_, Removed, _, _, Stored, _, _), Members),
    var(Removed),
    Constraint = Stored.

chr_show_store(Module) :-
    forall(current_chr_constraint(Module:Constraint), ( print(Constraint), nl )).

store_goals(Goals, Rest) :-
    stored_constraints(Pairs),
    maplist(unless_user, Pairs, Shown),
    append(Shown, Rest, Goals).

unless_user(Module:Constraint, Goal) :-
    ( Module == user -> Goal = Constraint ; Goal = Module:Constraint ).

% The store is shown whole, so a variable adds nothing.
attribute_goals(_) --> [].

chr_trace :- ( tracing -> true ; assertz(tracing) ).

chr_notrace :- retractall(tracing).

% The tracer never stops at a port, so there is nothing to set.
chr_leash(Ports) :- must_be(nonvar, Ports).

show_port(Port, Term) :-
    (   tracing
    ->  format(user_error, "CHR: ~w: ~p~n", [Port, Term])
    ;   true
    ).

system:term_expansion(Term, Clauses) :- chr:expansion(Term, Clauses).
