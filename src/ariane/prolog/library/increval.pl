% XSB's names for incremental tabling. A table that is out of date is discarded, not kept as invalid.

:- module(increval, [
       incr_assert/1, incr_asserta/1, incr_assertz/1, incr_retract/1, incr_retractall/1,
       is_incremental_subgoal/1, incr_directly_depends/2, incr_trans_depends/2,
       incr_invalid_subgoals/1, incr_is_invalid/1, incr_invalidate_call/1, incr_invalidate_calls/1,
       incr_table_update/0, incr_propagate_calls/1
   ]).

:- use_module(library(tabling)).

:- meta_predicate
    incr_assert(:), incr_asserta(:), incr_assertz(:), incr_retract(:), incr_retractall(:),
    is_incremental_subgoal(:), incr_directly_depends(:, :), incr_trans_depends(:, :),
    incr_is_invalid(:), incr_invalidate_call(:), incr_invalidate_calls(:), incr_propagate_calls(:).

incr_assert(Clause) :- assertz(Clause).
incr_asserta(Clause) :- asserta(Clause).
incr_assertz(Clause) :- assertz(Clause).
incr_retract(Clause) :- retract(Clause).
incr_retractall(Head) :- retractall(Head).

is_incremental_subgoal(Call) :- tabling:existing(Call, _), tabling:is_incremental(Call).

% A change to the first goal affects the second.
incr_directly_depends(Callee, Caller) :-
    tabling:existing(Caller, Table),
    (   tabling:feeds(Source, Table),
        '$table_call'(Source, Callee)
    ;   Callee = M:Head,
        tabling:reads(Head, M, Table),
        predicate_property(Callee, dynamic)
    ).

incr_trans_depends(Callee, Caller) :-
    abolish_table_subgoals(affects(_, _)),
    affects(Callee, Caller).

:- table affects/2.

affects(Callee, Caller) :- incr_directly_depends(Callee, Caller).
affects(Callee, Caller) :- affects(Callee, Between), incr_directly_depends(Between, Caller).

incr_invalid_subgoals([]).
incr_is_invalid(_) :- fail.
incr_table_update :- tabling:take_in_changes.

incr_invalidate_call(Call) :- incr_invalidate_calls(Call).
incr_propagate_calls(Call) :- incr_invalidate_calls(Call).

incr_invalidate_calls(M:Goal) :-
    abolish_table_subgoals(M:Goal),
    forall(retract(tabling:reads(Goal, M, Table)), tabling:discard(Table)).
