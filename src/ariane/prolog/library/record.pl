% Named fields of a term. `:- record point(x:integer=0, y).` defines point_x/2, make_point/2,
% set_x_of_point/3 and their kin.
:- module(record, [current_record/2, current_record_predicate/2, op(1150, fx, record), record/1]).
:- meta_predicate current_record(?, :), current_record_predicate(?, :), record(:).

record(Module:Declarations) :-
    comma_list(Declarations, Terms),
    forall(member(Term, Terms),
           ( findall(Module:Clause, clause_of(Term, Clause), Clauses),
             multifile(Module:'$record'/1),
             compile_aux_clauses([Module:'$record'(Term)|Clauses])
           )).

current_record(Name, Module:Term) :-
    current_predicate(_, Module:'$record'(_)),
    Module:'$record'(Term),
    functor(Term, Name, _).

current_record_predicate(Record, Module:Name/Arity) :-
    current_record(Record, Module:Term),
    distinct(Name/Arity, ( clause_of(Term, (Head :- _)), functor(Head, Name, Arity) )).

clause_of(Term, (Head :- Body)) :-
    must_be(compound, Term),
    Term =.. [Name|Declared],
    maplist(field, Declared, Fields),
    rule(Name, Fields, Call, Goals),
    goal(Call, Head),
    maplist(goal, Goals, Plain),
    comma_list(Body, [true|Plain]).

% `Parts - Arguments` stands for a goal whose name is made of Parts.
goal(Call, Goal) :-
    (   Call = Parts-Arguments
    ->  atomic_list_concat(Parts, '_', Name), Goal =.. [Name|Arguments]
    ;   Goal = Call
    ).

field(Declared, field(Name, Type, Default)) :-
    must_be(nonvar, Declared),
    ( Declared = (Typed = Default) -> true ; Typed = Declared ),
    ( Typed = Name:Type -> true ; Name = Typed, Type = any ),
    must_be(atom, Name).

% Record has Value for one field, whose Type is checked by the goals of Check.
slot(Name, Fields, slot(Field, Index, Record, Value), Check) :-
    nth1(Index, Fields, field(Field, Type, _)),
    same_length(Fields, Values),
    Record =.. [Name|Values],
    arg(Index, Record, Value),
    check(Type, Value, Check).

check(Type, Value, Check) :- ( Type == any -> Check = [] ; Check = [must_be(Type, Value)] ).

% Old differs from Record only in the field at Index.
replaced(Record, Index, Old) :-
    Record =.. [Name|Values],
    nth1(Index, Values, _, Others),
    nth1(Index, Olds, _, Others),
    Old =.. [Name|Olds].

rule(Name, Fields, [default, Name]-[Record], []) :-
    maplist(arg(3), Fields, Values),
    Record =.. [Name|Values].
rule(Name, Fields, [is, Name]-[Term], [nonvar(Term), Term = Record|Tests]) :-
    maplist(type_test, Fields, Values, Tests),
    Record =.. [Name|Values].
rule(Name, Fields, [Name, Field]-[Record, Value], []) :-
    slot(Name, Fields, slot(Field, _, Record, Value), _).
rule(Name, Fields, [Name, data]-[Field, Record, Value], []) :-
    slot(Name, Fields, slot(Field, _, Record, Value), _).
rule(Name, Fields, [set, Field, of, Name]-[Value, Old, Record], Check) :-
    slot(Name, Fields, slot(Field, Index, Record, Value), Check),
    replaced(Record, Index, Old).
rule(Name, Fields, [Verb, Field, of, Name]-[Value, Record], Goals) :-
    member(Verb-Change, [set-setarg(Index, Record, Value), nb_set-nb_setarg(Index, Record, Value)]),
    slot(Name, Fields, slot(Field, Index, _, Value), Check),
    append(Check, [Change], Goals).
rule(Name, Fields, [set, Name, field]-[Option, Old, Record], Check) :-
    slot(Name, Fields, slot(Field, Index, Record, Value), Check),
    replaced(Record, Index, Old),
    Option =.. [Field, Value].
rule(Name, _, [set, Name, fields]-[Options, Old, New],
     [[set, Name, fields]-[Options, Old, New, []]]).
rule(Name, _, [set, Name, fields]-[[], Record, Record, []], []).
rule(Name, _, [set, Name, fields]-[[Option|Options], Old, New, Unknown],
     [( Set -> Unknown = Rest ; Next = Old, Unknown = [Option|Rest] ),
      [set, Name, fields]-[Options, Next, New, Rest]]) :-
    goal([set, Name, field]-[Option, Old, Next], Set).
rule(Name, _, [make, Name]-[Options, Record], [[make, Name]-[Options, Record, []]]).
rule(Name, _, [make, Name]-[Options, Record, Unknown],
     [[default, Name]-[Default], [set, Name, fields]-[Options, Default, Record, Unknown]]).

type_test(field(_, Type, _), Value, ( var(Value) -> true ; is_of_type(Type, Value) )).
