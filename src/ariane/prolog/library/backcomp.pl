% Names from earlier versions of SWI-Prolog, which textbooks and courses still use.
:- module(backward_compatibility,
          [ 'C'/3, at_initialization/1, checklist/2, concat/3, concat_atom/2, concat_atom/3,
            convert_time/2, convert_time/8, current_module/2, current_mutex/3, current_thread/2,
            displayq/1, displayq/2, eval_license/0, export_list/2, feature/2, flush/0,
            free_variables/2, hash/1, hash_term/2, index/1, lock_predicate/2, merge/3, merge_set/3,
            message_queue_size/2, proper_list/1, read_clause/1, read_clause/2, read_history/6,
            read_pending_input/3, read_variables/2, read_variables/3, set_base_module/1,
            set_feature/2, setup_and_call_cleanup/3, setup_and_call_cleanup/4, sformat/2, sformat/3,
            string_to_atom/2, string_to_list/2, sublist/3, substring/4, sumlist/2, thread_at_exit/1,
            trie_insert_new/3, unlock_predicate/2, write_ln/1
          ]).
:- meta_predicate
    at_initialization(0), checklist(1, +), set_base_module(:), setup_and_call_cleanup(0, 0, 0),
    setup_and_call_cleanup(0, 0, ?, 0), sformat(-, +, :), sublist(1, +, -), thread_at_exit(0).

% Lists and terms
'C'([Item|Rest], Item, Rest).
checklist(Test, Items) :- maplist(Test, Items).
sublist(Test, Items, Passed) :- include(Test, Items, Passed).
sumlist(Numbers, Sum) :- sum_list(Numbers, Sum).
proper_list(Term) :- is_list(Term).
merge_set(These, Those, Set) :- ord_union(These, Those, Set).
free_variables(Term, Variables) :- term_variables(Term, Variables).
hash_term(Term, Hash) :- term_hash(Term, Hash).
trie_insert_new(Trie, Key, Key) :- trie_insert(Trie, Key).

merge([], Those, Those) :- !.
merge(These, [], These) :- !.
merge([This|These], [That|Those], [First|Merged]) :-
    (   This @=< That
    ->  First = This, merge(These, [That|Those], Merged)
    ;   First = That, merge([This|These], Those, Merged)
    ).

% Text
concat(Front, Back, Whole) :- atom_concat(Front, Back, Whole).
concat_atom(Parts, Atom) :-
    (   nonvar(Atom), Parts = [Front, Back]
    ->  atom_concat(Front, Back, Atom)
    ;   atomic_list_concat(Parts, Atom)
    ).
concat_atom(Parts, Separator, Atom) :- atomic_list_concat(Parts, Separator, Atom).
string_to_list(String, Codes) :- string_codes(String, Codes).
substring(String, Start, Length, Part) :-
    Before is Start - 1,
    sub_string(String, Before, Length, _, Part).
sformat(String, Format) :- format(string(String), Format, []).
sformat(String, Format, Arguments) :- format(string(String), Format, Arguments).

convert_time(Stamp, Text) :- format_time(string(Text), '%+', Stamp).
convert_time(Stamp, Year, Month, Day, Hour, Minute, Second, Millisecond) :-
    stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Seconds, _, _, _), local),
    Second is truncate(Seconds),
    Millisecond is round(1000 * (Seconds - Second)).

% Input and output
flush :- flush_output.
write_ln(Term) :- writeln(Term).
displayq(Term) :- display(Term).
displayq(Stream, Term) :- display(Stream, Term).
read_clause(Clause) :- read(Clause).
read_clause(Stream, Clause) :- read(Stream, Clause).
read_variables(Term, Variables) :- read_term(Term, [variables(Variables)]).
read_variables(Stream, Term, Variables) :- read_term(Stream, Term, [variables(Variables)]).
read_pending_input(Stream, Codes, Tail) :- read_pending_codes(Stream, Codes, Tail).
read_history(_, _, _, Prompt, Term, Names) :-
    prompt1(Prompt),
    read_term(Term, [variable_names(Names)]).

% The system
feature(Flag, Value) :- current_prolog_flag(Flag, Value).
set_feature(Flag, Value) :- set_prolog_flag(Flag, Value).
at_initialization(Goal) :- initialization(Goal).
current_module(Module, File) :- module_property(Module, file(File)).
export_list(Module, Exports) :- module_property(Module, exports(Exports)).
set_base_module(Module:Base) :- set_module(Module:base(Base)).
setup_and_call_cleanup(Setup, Goal, Cleanup) :- setup_call_cleanup(Setup, Goal, Cleanup).
setup_and_call_cleanup(Setup, Goal, Catcher, Cleanup) :-
    setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup).

current_thread(Thread, Status) :- thread_property(Thread, status(Status)).
current_mutex(Mutex, Owner, Count) :-
    mutex_property(Mutex, status(Status)),
    ( Status = locked(Owner, Count) -> true ; Status == unlocked, Owner = [], Count = 0 ).
message_queue_size(Queue, Size) :- message_queue_property(Queue, size(Size)).
thread_at_exit(Goal) :- at_halt(Goal).

% These have no effect in SWI-Prolog 9 either, or only on its debugger.
eval_license.
hash(_).
index(_).
lock_predicate(_, _).
unlock_predicate(_, _).
