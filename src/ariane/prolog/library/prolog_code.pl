% Taking goals, heads and bodies apart, and putting them together.
:- module(prolog_code,
          [ body_term_calls/2, comma_list/2, extend_goal/3, head_name_arity/3, is_control_goal/1,
            is_predicate_indicator/1, mkconj/3, mkdisj/3, most_general_goal/2, pi_head/2,
            predicate_label/2, predicate_sort_key/2, semicolon_list/2
          ]).
:- meta_predicate body_term_calls(:, -).

comma_list(Term, List) :- joined(',', Term, List).
semicolon_list(Term, List) :- joined(;, Term, List).

joined(Operator, Term, List) :-
    (   var(Term), is_list(List)
    ->  List = [First|Rest], chain(Rest, First, Operator, Term)
    ;   phrase(operands(Operator, Term), List)
    ).

chain([], Last, _, Last).
chain([Next|Rest], First, Operator, Term) :-
    Term =.. [Operator, First, Tail],
    chain(Rest, Next, Operator, Tail).

operands(Operator, Term) -->
    (   { compound(Term), compound_name_arguments(Term, Operator, [Left, Right]) }
    ->  operands(Operator, Left), operands(Operator, Right)
    ;   [Term]
    ).

mkconj(This, That, Both) :-
    ( This == true -> Both = That ; That == true -> Both = This ; Both = (This, That) ).
mkdisj(This, That, Either) :-
    ( fails(This) -> Either = That ; fails(That) -> Either = This ; Either = (This ; That) ).

fails(Goal) :- ( Goal == false -> true ; Goal == fail ).

is_control_goal(Goal) :-
    nonvar(Goal),
    memberchk(Goal, [(_, _), (_ ; _), (_ -> _), (_ *-> _), '|'(_, _), \+ _]).

is_predicate_indicator(Term) :-
    strip_module(Term, _, Plain),
    nonvar(Plain),
    memberchk(Plain, [Name/Arity, Name//Arity]),
    atom(Name),
    is_of_type(nonneg, Arity).

pi_head(Indicator, Head) :-
    (   ( subsumes_term(_:_, Indicator) ; subsumes_term(_:_, Head) )
    ->  Indicator = Module:Plain, Head = Module:Goal, pi_head(Plain, Goal)
    ;   subsumes_term(_//_, Indicator)
    ->  Indicator = Name//Count, Arity is Count + 2, functor(Head, Name, Arity)
    ;   Indicator = Name/Arity, functor(Head, Name, Arity)
    ).

head_name_arity(Head, Name, Arity) :-
    (   ( subsumes_term(_:_, Head) ; subsumes_term(_:_, Name) )
    ->  Head = Module:Goal, Name = Module:Plain, head_name_arity(Goal, Plain, Arity)
    ;   functor(Head, Name, Arity)
    ).

most_general_goal(Goal, General) :- pi_head(Indicator, Goal), pi_head(Indicator, General).

extend_goal(Goal, Extra, Extended) :-
    (   var(Goal)
    ->  Extended =.. [call, Goal|Extra]
    ;   Goal = Module:Plain
    ->  Extended = Module:Longer, extend_goal(Plain, Extra, Longer)
    ;   Goal =.. Parts, append(Parts, Extra, All), Extended =.. All
    ).

predicate_label(Predicate, Label) :-
    indicator(Predicate, Module, Indicator),
    ( memberchk(Module, [user, system]) -> Shown = Indicator ; Shown = Module:Indicator ),
    format(string(Label), "~q", [Shown]).

predicate_sort_key(Predicate, Key) :-
    indicator(Predicate, _, Indicator),
    format(string(Key), "~q", [Indicator]).

indicator(Predicate, Module, Indicator) :-
    strip_module(user:Predicate, Module, Plain),
    ( is_predicate_indicator(Plain) -> Indicator = Plain ; pi_head(Indicator, Plain) ).

body_term_calls(Qualified, Goal) :-
    strip_module(Qualified, Module, Body),
    Body \= _:_,
    (   \+ is_control_goal(Body),
        ( Module == user -> Goal = Body ; Goal = Module:Body )
    ;   predicate_property(Module:Body, meta_predicate(Modes)),
        arg(Index, Modes, Count),
        integer(Count),
        arg(Index, Body, Closure),
        callable(Closure),
        length(Extra, Count),
        extend_goal(Closure, Extra, Called),
        body_term_calls(Module:Called, Goal)
    ).
