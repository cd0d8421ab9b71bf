% Unit tests: clauses of test/1 and test/2 between :- begin_tests(Unit) and :- end_tests(Unit).
% Each unit has a module of its own, which sees the predicates of the module around it.
:- module(plunit,
          [ begin_tests/1, begin_tests/2, current_test/5, current_test_unit/2, end_tests/1,
            load_test_files/1, run_tests/0, run_tests/1, running_tests/0, set_test_options/1,
            test_report/1
          ]).
:- dynamic unit/4, outcome/2, running/1, refuted/1, prolog:assertion_failed/2.
:- multifile prolog:assertion_failed/2.

begin_tests(Unit) :- begin_tests(Unit, []).
begin_tests(Unit, Options) :-
    must_be(atom, Unit),
    atom_concat(plunit_, Unit, Module),
    prolog_load_context(module, Outer),
    retractall(unit(Unit, _, _, _)),
    assertz(unit(Unit, Module, Outer, Options)),
    '$set_source_module'(Module),
    discontiguous(Module:[test/1, test/2]),
    import_all(Outer, Module).

end_tests(Unit) :-
    (   unit(Unit, _, Outer, _)
    ->  '$set_source_module'(Outer)
    ;   existence_error(unit_test, Unit)
    ).

import_all(Outer, Module) :- ( Outer == user -> true ; add_import_module(Module, Outer, start) ).

% The tests of file.pl are in file.plt.
load_test_files(_) :-
    forall(( source_file(File), file_name_extension(Base, pl, File),
             file_name_extension(Base, plt, Tests),
             exists_file(Tests) ),
           ( ( module_property(Module, file(File)) -> true ; Module = user ),
             ensure_loaded(Module:Tests) )).

% Tests are always loaded, and run only when asked for, so no option changes anything.
set_test_options(Options) :- must_be(list, Options).

current_test_unit(Unit, Options) :- unit(Unit, _, _, Options).

current_test(Unit, Name, Line, Module:Body, Options) :-
    unit(Unit, Module, _, _),
    findall(Place-test(Test, Given, Goal),
            ( member(Head-Given, [test(Test)-[], test(Test, Given)-Given]),
              clause(Module:Head, Goal, Clause),
              ( clause_property(Clause, line_count(Place)) -> true ; Place = 0 ) ),
            Placed),
    keysort(Placed, InOrder),
    member(Line-test(Name, Written, Body), InOrder),
    ( is_list(Written) -> Options = Written ; Options = [Written] ).

running_tests :- forall(running(Test), print_message(informational, format("Running ~q", [Test]))).

test_report(fixme) :-
    forall(outcome(fixme(Reason, Verdict), Test),
           print_message(information, format("FIXME ~q: ~w (~w)", [Test, Reason, Verdict]))).

run_tests :- findall(Unit, unit(Unit, _, _, _), Units), run_tests(Units).

run_tests(Which) :-
    retractall(outcome(_, _)),
    flatten(Which, Each),
    forall(member(Item, Each),
           ( Item = Unit:Tests -> flatten(Tests, Names), run_unit(Unit, Names)
           ; run_unit(Item, _) )),
    forall(outcome(blocked(Reason), Test),
           say(informational, "test ~q is blocked: ~w", [Test, Reason])),
    aggregate_all(count, outcome(passed, _), Passed),
    aggregate_all(count, outcome(failed, _), Failed),
    summary(Passed, Failed).

summary(0, 0) :- !, say(informational, "No tests to run", []).
summary(1, 0) :- !, say(informational, "test passed", []).
summary(Passed, 0) :- !, say(informational, "All ~D tests passed", [Passed]).
summary(Passed, Failed) :- say(error, "~D tests failed, ~D passed", [Failed, Passed]), fail.

say(Level, Format, Arguments) :- print_message(Level, format(Format, Arguments)).

run_unit(Unit, Names) :-
    ( unit(Unit, Module, Outer, Options) -> true ; existence_error(unit_test, Unit) ),
    import_all(Outer, Module),
    when_active(Unit, Module, Options,
                forall(( current_test(Unit, Name, _, Body, Own),
                         ( var(Names) -> true ; memberchk(Name, Names) ),
                         ( memberchk(forall(Generator), Own) -> call(Module:Generator) ; true ) ),
                       when_active(Unit:Name, Module, Own, run_test(Unit:Name, Body, Own)))).

% Runs Goal between the setup and the cleanup, unless it is blocked or its condition fails.
when_active(Name, Module, Options, Goal) :-
    (   memberchk(blocked(Reason), Options)
    ->  assertz(outcome(blocked(Reason), Name))
    ;   step(condition, Module, Options)
    ->  (   step(setup, Module, Options)
        ->  once(Goal), ignore(step(cleanup, Module, Options))
        ;   record(Name, Options, setup_failed)
        )
    ;   true
    ).

step(Name, Module, Options) :-
    Option =.. [Name, Goal],
    ( memberchk(Option, Options) -> true ; Goal = true ),
    catch(Module:Goal, error(Formal, Context),
          ( print_message(error, error(Formal, Context)), fail )).

run_test(Name, Module:Body, Options) :-
    retractall(refuted(_)),
    setup_call_cleanup(asserta(running(Name), Running),
                       catch(fault(Module, Body, Options, Found), Ball, stopped_by(Ball, Found)),
                       erase(Running)),
    ( refuted(Claim) -> Fault = assertion(Claim) ; Fault = Found ),
    record(Name, Options, Fault).

stopped_by(Ball, raised(Ball)) :-
    ( memberchk(Ball, ['$aborted', time_limit_exceeded]) -> throw(Ball) ; true ).

% A false assertion fails the test, but does not stop it.
prolog:assertion_failed(_, Claim) :- plunit:running(_), !, assertz(plunit:refuted(Claim)).

record(Name, Options, Fault) :-
    ( memberchk(Fault, [none, choice_point]) -> Verdict = passed ; Verdict = failed ),
    (   memberchk(fixme(Reason), Options)
    ->  assertz(outcome(fixme(Reason, Verdict), Name))
    ;   assertz(outcome(Verdict, Name)),
        (   Fault == none
        ->  true
        ;   ( Verdict == passed -> Level = warning ; Level = error ),
            say(Level, "test ~q: ~@", [Name, plunit:explain(Fault)])
        )
    ).

fault(Module, Body, Options, Fault) :-
    (   member(Option, Options), expected_ball(Option, Expected)
    ->  catch(( ignore(Module:Body), Fault = no_exception ), Ball,
              ( subsumes_term(Expected, Ball) -> Fault = none ; Fault = raised(Ball) ))
    ;   ( memberchk(fail, Options) ; memberchk(false, Options) )
    ->  ( \+ Module:Body -> Fault = none ; Fault = succeeded )
    ;   member(Option, Options), collection(Option, Test, Arrange)
    ->  Test =.. [Relation, Template, Wanted],
        findall(Template, Module:Body, Found),
        maplist(Arrange, [Found, Wanted], [These, Those]),
        Comparison =.. [Relation, These, Those],
        ( maplist(Module:Relation, These, Those) -> Fault = none ; Fault = wrong(Comparison) )
    ;   call_cleanup(Module:Body, IsLast = true),
        ( ( IsLast == true ; memberchk(nondet, Options) ) -> Remark = none ; Remark = choice_point )
    ->  convlist(expectation, Options, Comparisons),
        ( member(Test, Comparisons), \+ Module:Test -> Fault = wrong(Test) ; Fault = Remark )
    ;   Fault = failed
    ).

expected_ball(throws(Ball), Ball).
expected_ball(exception(Ball), Ball).
expected_ball(error(Formal), error(Formal, _)).
expected_ball(error(Formal, Context), error(Formal, Context)).

collection(all(Test), Test, =).
collection(set(Test), Test, sort).

expectation(true(Test), Test).
expectation(Test, Test) :- functor(Test, Name, 2), memberchk(Name, [=, ==, =:=, =@=]).

explain(failed) :- write(failed).
explain(setup_failed) :- write('its setup failed').
explain(choice_point) :- write('succeeded with choicepoint').
explain(succeeded) :- write('must fail but succeeded').
explain(no_exception) :- write('must raise an exception but did not').
explain(assertion(Claim)) :- strip_module(Claim, _, Goal), format("assertion failed: ~p", [Goal]).
explain(wrong(Test)) :- format("wrong answer: ~p does not hold", [Test]).
explain(raised(Ball)) :- message_to_string(Ball, Text), format("received error: ~w", [Text]).
