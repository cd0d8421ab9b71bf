% XSB's names for looking into tables.

:- module(tables, [
       abolish_all_tables/0, abolish_module_tables/1, abolish_table_pred/1, abolish_table_call/1,
       abolish_table_call/2, abolish_table_subgoals/2, tfindall/3, 't not'/1, get_call/3, get_calls/3,
       get_returns/2, get_returns/3, get_returns_and_dls/3, get_returns_and_tvs/3,
       get_returns_for_call/2, get_residual/2, set_pil_on/0, set_pil_off/0, op(900, fy, tnot)
   ]).

:- use_module(library(tabling)).
:- use_module(library(wfs), []).

:- meta_predicate
    abolish_table_pred(:), abolish_table_call(:), abolish_table_call(:, +),
    abolish_table_subgoals(:, +), tfindall(?, 0, -), 't not'(0), get_call(:, -, -), get_calls(:, -, -),
    get_returns_and_dls(+, -, :), get_returns_for_call(:, -), get_residual(:, -).

abolish_table_pred(M:Predicate) :-
    ( Predicate = Name/Arity -> true ; functor(Predicate, Name, Arity) ),
    functor(Head, Name, Arity),
    abolish_table_subgoals(M:Head).

abolish_table_call(Goal) :- abolish_table_subgoals(Goal).
abolish_table_call(Goal, _) :- abolish_table_subgoals(Goal).
abolish_table_subgoals(Goal, _) :- abolish_table_subgoals(Goal).

tfindall(Template, Goal, Answers) :- findall(Template, Goal, Answers).
't not'(Goal) :- tnot(Goal).
set_pil_on.
set_pil_off.

get_call(M:Goal, Table, Return) :-
    current_table(M:Goal, Table),
    return_for(Goal, Return).

get_calls(Qualified, Table, Return) :-
    tabling:tabled_call(Qualified, Call),
    tabling:existing(Variant, Table),
    return_for(Variant, Return),
    Variant = Call.

return_for(Goal, Return) :-
    term_variables(Goal, Variables),
    Return =.. [ret|Variables].

get_returns(Table, Return) :- stored(Table, Return, _).
get_returns(Table, Return, Number) :- call_nth(stored(Table, Found, _), Number), Return = Found.

get_returns_and_tvs(Table, Return, Truth) :-
    stored(Table, Return, Condition),
    ( Condition == true -> Truth = t ; Truth = u ).

get_returns_and_dls(Table, Return, M:Lists) :-
    stored(Table, Return, Condition),
    '$table_call'(Table, Call),
    return_for(Call, Return),
    delay_lists(Table, Condition, Call, M, Lists).

get_returns_for_call(M:Goal, Answer) :-
    copy_term(Goal, Copy),
    get_call(M:Copy, Table, Return),
    get_returns(Table, Return),
    Answer = Copy.

get_residual(M:Goal, Delays) :-
    get_calls(M:Goal, Table, Return),
    get_returns_and_dls(Table, Return, M:Lists),
    ( Lists == [] -> Delays = [] ; member(Delays, Lists) ).

stored(Table, Return, Condition) :-
    '$table_answer'(Table, Answer, Condition, 0),
    ( Answer = Key-Best -> Key =.. [_|Indexed], append(Indexed, Best, Values) ; Answer =.. [_|Values] ),
    Return =.. [ret|Values].

delay_lists(_, true, _, _, []) :- !.
delay_lists(Table, Index, Call, M, Lists) :-
    wfs:bodies(Table, Index, Call, Bodies),
    maplist(maplist(literal(M)), Bodies, Lists).

literal(M, Delay, Goal) :- wfs:conjunction([Delay], M, M, Goal).
