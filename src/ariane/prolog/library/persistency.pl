% Dynamic predicates that are kept in a journal file, in SWI-Prolog's format.
% `:- persistent fact(name:atom).` defines fact/1, assert_fact/1, retract_fact/1 and their kin.
:- module(persistency,
          [ current_persistent_predicate/1, db_attach/2, db_attached/1, db_detach/0, db_sync/1,
            db_sync_all/1, (persistent)/1, op(1150, fx, persistent)
          ]).
:- meta_predicate
    current_persistent_predicate(:), db_attach(:, +), db_attached(:), db_sync(:), persistent(:).
:- dynamic attached/2, declared/2.

persistent(Module:Declarations) :- comma_list(Declarations, Terms), maplist(declare(Module), Terms).

declare(Module, Term) :-
    Term =.. [Name|Fields],
    maplist(check, Fields, Arguments, Checks),
    Fact =.. [Name|Arguments],
    functor(Fact, _, Arity),
    dynamic(Module:Name/Arity),
    retractall(declared(Module, Fact)),
    assertz(declared(Module, Fact)),
    forall(( accessor(Fact, Verb, Head),
             ( memberchk(Verb, [assert, asserta]) -> Needed = Checks ; Needed = [] ) ),
           compile_aux_clauses([Module:(Head :- maplist(call, Needed),
                                        persistency:change(Verb, Module, Fact))])).

check(Field, Value, must_be(Type, Value)) :- ( Field = _:Type -> true ; Type = any ).

accessor(Fact, Verb, Head) :-
    Fact =.. [Name|Arguments],
    member(Verb, [assert, asserta, retract, retractall]),
    atomic_list_concat([Verb, Name], '_', Accessor),
    Head =.. [Accessor|Arguments].

current_persistent_predicate(Module:Name/Arity) :-
    declared(Module, Fact),
    ( Head = Fact ; accessor(Fact, _, Head) ),
    functor(Head, Name, Arity).

% The journal is closed after each change, so nothing is lost if the program stops.
change(retract, Module, Fact) :-
    !,
    journal(Module, File),
    retract(Module:Fact),
    append_entry(File, retract(Fact)).
change(Verb, Module, Fact) :-
    journal(Module, File),
    (   Verb == retractall
    ->  aggregate_all(count, Module:Fact, Count), Entry = retractall(Fact, Count)
    ;   Entry =.. [Verb, Fact]
    ),
    append_entry(File, Entry),
    replay(Entry, Module).

journal(Module, File) :- ( attached(Module, File) -> true ; existence_error(db_file, Module) ).

append_entry(File, Entry) :-
    ( exists_file(File) -> Entries = [Entry] ; get_time(Now), Entries = [created(Now), Entry] ),
    write_entries(File, append, Entries).

write_entries(File, Mode, Entries) :-
    setup_call_cleanup(open(File, Mode, Stream),
                       forall(member(Entry, Entries), format(Stream, "~k.~n", [Entry])),
                       close(Stream)).

replay(created(_), _) :- !.
replay(retractall(Fact, _), Module) :- !, retractall(Module:Fact).
replay(Entry, Module) :-
    (   Entry =.. [Verb, Fact], memberchk(Verb, [assert, asserta, retract])
    ->  ignore(call(Verb, Module:Fact))
    ;   domain_error(journal_entry, Entry)
    ).

db_attach(Module:Name, _) :-
    absolute_file_name(Name, File),
    (   attached(Module, Other)
    ->  ( Other == File -> true ; permission_error(attach, db, Name) )
    ;   load(Module, File),
        assertz(attached(Module, File))
    ).

load(Module, File) :-
    ( exists_file(File) -> read_file_to_terms(File, Entries, []) ; Entries = [] ),
    forget(Module),
    forall(member(Entry, Entries), replay(Entry, Module)).

forget(Module) :- forall(declared(Module, Fact), retractall(Module:Fact)).

db_attached(Module:File) :- attached(Module, File).

% It has no argument to tell its caller's module, so it serves only while one module is attached.
db_detach :-
    findall(Module, attached(Module, _), Modules),
    (   Modules = [_, _|_]
    ->  throw(error(permission_error(detach, db, Modules),
                    context(db_detach/0,
                            'not supported by ariane with several modules: use db_sync(detach)')))
    ;   db_sync_all(detach)
    ).

db_sync_all(What) :- forall(attached(Module, _), db_sync(Module:What)).
db_sync(Module:What) :- forall(attached(Module, File), sync(What, Module, File)).

sync(What, Module, File) :-
    (   ( var(What) ; memberchk(What, [reload, update]) )
    ->  load(Module, File)
    ;   memberchk(What, [gc, gc(_)])
    ->  findall(assert(Fact), ( declared(Module, Fact), Module:Fact ), Entries),
        get_time(Now),
        atom_concat(File, '.new', Draft),
        write_entries(Draft, write, [created(Now)|Entries]),
        rename_file(Draft, File)
    ;   What == detach
    ->  retractall(attached(Module, _)), forget(Module)
    ;   must_be(oneof([close, nop]), What)
    ).
