% Built-in predicates on modules and source files that programs seldom need.
:- module('$modules',
          [ add_import_module/3, compile_aux_clauses/1, compile_predicates/1, compiling/0,
            context_module/1, dcg_translate_rule/4, default_module/2, delete_import_module/2,
            exists_source/2, expand_goal/4, expand_term/4, import_module/2, license/2,
            module_property/2, module_transparent/1, predicate_options/3, prolog_file_type/2,
            redefine_system_predicate/1, require/1, set_module/1, source_file/2,
            source_file_property/2
          ]).
:- meta_predicate
    compile_aux_clauses(:), compile_predicates(:), context_module(:), module_transparent(:),
    require(:), set_module(:), source_file(:, ?).
:- '$extension'(modules).

% The caller's module arrives as the qualifier of the argument.
context_module(Qualified) :- strip_module(Qualified, Module, Module).

% In `user` it changes nothing for a program of one module.
module_transparent(Module:Predicates) :-
    (   Module == user
    ->  true
    ;   throw(error(permission_error(declare, transparent, Module:Predicates),
                    context(_, 'not supported by ariane: use meta_predicate/1')))
    ).

module_property(Module, Property) :-
    current_module(Module),
    findall(Fact, '$module_fact'(Module, Fact), Facts),
    ( var(Property) -> member(Property, Facts) ; memberchk(Property, Facts) ).

import_module(Module, Base) :- '$module_bases'(Module, Bases, _), member(Base, Bases).

default_module(Module, Module).
default_module(Module, Default) :- import_module(Module, Base), default_module(Base, Default).

add_import_module(Module, Base, End) :-
    must_be(oneof([start, end]), End),
    ( default_module(Base, Module) -> permission_error(add_import, module, Base) ; true ),
    '$module_bases'(Module, Old, _),
    delete(Old, Base, Others),
    ( End == start -> New = [Base|Others] ; append(Others, [Base], New) ),
    '$module_bases'(Module, _, New).

delete_import_module(Module, Base) :-
    '$module_bases'(Module, Old, _),
    selectchk(Base, Old, New),
    '$module_bases'(Module, _, New).

set_module(Module:Property) :-
    ( Property = base(Base) -> add_import_module(Module, Base, start) ; true ).

source_file(Head, File) :- predicate_property(Head, file(File)).

exists_source(Specification, File) :-
    exists_source(Specification),
    '$source_path'(Specification, File).

prolog_file_type(pl, prolog).
prolog_file_type(prolog, prolog).

compile_aux_clauses(Module:Clauses) :-
    (   is_list(Clauses)
    ->  forall(member(Clause, Clauses), compile_aux_clauses(Module:Clause))
    ;   Clauses = (:- Directive)
    ->  once(Module:Directive)
    ;   '$add_to_source'(Module, Clauses)
    ).

% The predicates stay dynamic, which a program can tell only by trying to change them.
compile_predicates(_:Indicators) :- must_be(list, Indicators).

% Nothing is ever compiled to a file, libraries load when they are called, and a program may
% define any built-in that is not in the ISO standard without asking.
compiling :- fail.
require(_:Indicators) :- must_be(nonvar, Indicators).
redefine_system_predicate(Head) :- must_be(callable, Head).

% Declarations that only SWI-Prolog's own tools read.
license(_, _).
predicate_options(_, _, _).

source_file_property(File, Property) :-
    source_file(File),
    (   Property = modified(Time), time_file(File, Time)
    ;   Property = module(Module), module_property(Module, file(File))
    ).

% The positions of the new term's parts are left unknown.
expand_term(Term, _, Expanded, _) :- expand_term(Term, Expanded).
expand_goal(Goal, _, Expanded, _) :- expand_goal(Goal, Expanded).
dcg_translate_rule(Rule, _, Clause, _) :- dcg_translate_rule(Rule, Clause).
