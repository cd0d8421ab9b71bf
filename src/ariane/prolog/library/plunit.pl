% Unit tests: clauses of test/1 and test/2 between :- begin_tests(Unit) and :- end_tests(Unit).
% Each unit has a module of its own, which sees the predicates of the module around it.
:- module(plunit, [begin_tests/1, begin_tests/2, end_tests/1, run_tests/0, run_tests/1]).
:- dynamic unit/4.

begin_tests(Unit) :- begin_tests(Unit, []).
begin_tests(Unit, Options) :-
    atom_concat(plunit_, Unit, Module),
    prolog_load_context(module, Outer),
    retractall(unit(Unit, _, _, _)),
    assertz(unit(Unit, Module, Outer, Options)),
    '$set_source_module'(Module),
    discontiguous(Module:[test/1, test/2]),
    forall(( Outer \== user, current_predicate(Outer:Predicate) ), import(Outer:Predicate)).

end_tests(Unit) :-
    (   unit(Unit, _, Outer, _)
    ->  '$set_source_module'(Outer)
    ;   existence_error(unit_test, Unit)
    ).

run_tests :- findall(Unit, unit(Unit, _, _, _), Units), run_tests(Units).

run_tests(Units) :-
    flatten(Units, Names),
    maplist(run_unit, Names, Nested),
    append(Nested, Verdicts),
    partition(==(passed), Verdicts, Passed, Failed),
    length(Passed, Good),
    length(Failed, Bad),
    (   Bad =:= 0
    ->  print_message(informational, format("All ~D tests passed", [Good]))
    ;   print_message(error, format("~D tests failed, ~D passed", [Bad, Good])),
        fail
    ).

run_unit(Unit, Verdicts) :-
    ( unit(Unit, Module, _, Options) -> true ; existence_error(unit_test, Unit) ),
    (   is_active(Module, Options)
    ->  prepared(Module, Options, findall(Verdict, verdict(Unit, Module, Verdict), Verdicts))
    ;   Verdicts = []
    ).

verdict(Unit, Module, Verdict) :-
    ( clause(Module:test(Name), Body), Given = [] ; clause(Module:test(Name, Given), Body) ),
    flatten([Given], Options),
    is_active(Module, Options),
    ( memberchk(forall(Generator), Options) -> call(Module:Generator) ; true ),
    catch(prepared(Module, Options, fault(Module, Body, Options, Fault)), Ball, Fault = raised(Ball)),
    (   Fault == none
    ->  Verdict = passed
    ;   Verdict = failed,
        print_message(error, format("test ~q:~q: ~@", [Unit, Name, plunit:explain(Fault)]))
    ).

is_active(Module, Options) :-
    \+ memberchk(blocked(_), Options),
    \+ memberchk(fixme(_), Options),
    forall(member(condition(Condition), Options), Module:Condition).

prepared(Module, Options, Goal) :-
    ( memberchk(setup(Setup), Options) -> true ; Setup = true ),
    ( memberchk(cleanup(Cleanup), Options) -> true ; Cleanup = true ),
    setup_call_cleanup(Module:Setup, once(Goal), Module:Cleanup).

fault(Module, Body, Options, Fault) :-
    (   ( memberchk(throws(Expected), Options) ; memberchk(error(Formal), Options), Expected = error(Formal, _) )
    ->  catch(( ignore(Module:Body), Fault = no_exception ), Ball,
              ( subsumes_term(Expected, Ball) -> Fault = none ; Fault = raised(Ball) ))
    ;   ( memberchk(fail, Options) ; memberchk(false, Options) )
    ->  ( \+ Module:Body -> Fault = none ; Fault = succeeded )
    ;   member(Option, Options), collection(Option, Test, Arrange)
    ->  Test =.. [Relation, Template, Wanted],
        findall(Template, Module:Body, Found),
        maplist(Arrange, [Found, Wanted], Sides),
        Comparison =.. [Relation|Sides],
        checked(Module, [Comparison], Fault)
    ;   call(Module:Body)
    ->  convlist(expectation, Options, Comparisons),
        checked(Module, Comparisons, Fault)
    ;   Fault = failed
    ).

collection(all(Test), Test, =).
collection(set(Test), Test, sort).

expectation(true(Test), Test).
expectation(Test, Test) :- functor(Test, Name, 2), memberchk(Name, [=, ==, =:=, =@=]).

checked(Module, Comparisons, Fault) :-
    ( member(Test, Comparisons), \+ Module:Test -> Fault = wrong(Test) ; Fault = none ).

explain(failed) :- write(failed).
explain(succeeded) :- write('must fail but succeeded').
explain(no_exception) :- write('must raise an exception but did not').
explain(wrong(Test)) :- format("wrong answer: ~p does not hold", [Test]).
explain(raised(Ball)) :- message_to_string(Ball, Text), format("received error: ~w", [Text]).
