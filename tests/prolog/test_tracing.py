import re
import subprocess

import pytest

from ariane import Stopped
from ariane.prolog import Prolog, PrologError
from tests.prolog.beside_swipl import SHOW
from tests.prolog.test_machine_random import Programs
from tests.support import Recorder, program, shared

PROGRAM = r"""
join([], L, L).
join([H|T], L, [H|R]) :- join(T, L, R).
larger(X, Y, X) :- X >= Y, !.
larger(_, Y, Y).
n(1). n(2). n(3).
odd_one(X) :- n(X), X > 1, \+ even(X).
even(2).
size(X, Size) :- ( X > 1 -> Size = big ; Size = small ).
either(X) :- ( X = left ; X = right ).
down(0) :- !.
down(N) :- M is N - 1, down(M).
"""


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "program.pl"
    path.write_text(PROGRAM)
    return path


@pytest.fixture
def p(source):
    engine = Prolog()
    engine.consult(source)
    return engine


def tree(p, goal, **keywords):
    heard = Recorder()
    list(p.query(goal, trace=heard, **keywords))
    return heard


def test_a_node_shows_goals_clause_unifier_and_answer(p):
    heard = tree(p, "join(X, Y, [a])")
    assert [
        (node.parent, node.label, node.facts["goals"], node.outcome) for node in heard.nodes
    ] == [
        (None, "?-", "join(X, Y, [a])", None),
        (0, "join/3 #1", "true", "solution"),
        (0, "join/3 #2", "join(T_1, Y, [])", None),
        (2, "join/3 #1", "true", "solution"),
    ]
    assert heard.nodes[2].facts["clause"] == "join([H|T], L, [H|R]) :- join(T, L, R)"
    assert heard.nodes[2].facts["unifier"]["X"] == "[a|T_1]"
    assert heard.nodes[3].facts["answer"] == "X = [a], Y = []"


def test_a_cut_prunes_the_clauses_not_yet_tried(p):
    pruned = [
        node
        for node in tree(p, "n(X), larger(X, 2, _), X > 1, !").nodes
        if node.outcome == "pruned"
    ]
    assert [(node.label, node.facts["cut"]) for node in pruned] == [
        ("larger/3 #2", "!"),
        ("n/1 #3", "!"),
    ]


def test_negation_has_a_sub_tree(p):
    heard = tree(p, "odd_one(X)")
    negated = [
        (node.facts["goals"], node.outcome) for node in heard.nodes if node.facts.get("negation")
    ]
    assert negated == [("even(2)", None), ("even(3)", "failure")]
    assert heard.count("solution") == 1


@pytest.mark.parametrize(
    ("goal", "label"),
    [
        ("odd_one(2)", r"\+/1"),
        ("not(even(2))", r"\+/1"),
        ("findall(X, n(X), [])", "findall/3"),
        ("forall(n(X), even(X))", "forall/2"),
    ],
)
def test_a_goal_that_fails_after_a_proof_inside_it_ends_in_a_failure(p, goal, label):
    last = tree(p, goal).nodes[-1]
    assert (last.label, last.outcome) == (label, "failure")
    assert last.facts["reason"]


def test_a_renamed_variable_never_takes_a_name_of_the_query(p):
    nodes = tree(p, "join(L_1, T_1, [a])").nodes
    assert nodes[1].facts["unifier"] == {"L_1": "[]", "T_1": "[a]", "L_1'": "[a]"}
    assert nodes[1].facts["answer"] == "L_1 = [], T_1 = [a]"
    assert nodes[2].facts["goals"] == "join(T_1', T_1, [])"


def test_an_infinite_branch_is_drawn_up_to_a_bound():
    p = Prolog()
    p.consult(shared("prolog/programs/seqs.pl"))
    heard = Recorder()
    with pytest.raises(Stopped):
        list(p.query("slice_looping([a, b], Part)", trace=heard, node_limit=10_000))
    assert heard.count("unfinished") >= 1
    assert heard.count("solution") == 6


def test_the_search_goes_on_past_the_bound_and_past_a_full_listener(p):
    heard = tree(p, "down(1000), n(X)")
    assert (heard.count("unfinished"), heard.count("solution")) == (1, 3)
    assert len(list(p.query("n(_), n(_), odd_one(_)", trace=Recorder(room=5)))) == 9


def outcome(p, goal, **keywords):
    answers = p.query(goal, limit=5, **keywords)
    try:
        found = [re.sub(r"_\d+", "_", repr(dict(answer))) for answer in answers]
    except PrologError as error:
        found = [re.sub(r"_\d+", "_", repr(error.term))]
    return found, answers.stats.nodes


def test_watching_changes_neither_answers_nor_counts():
    programs = Programs(7)
    p = Prolog()
    text = ":- discontiguous case/1.\n:- style_check(-singleton).\n" + SHOW
    p.consult_text(text + "".join(programs.predicate(f"p{n}") for n in range(12)))
    for goal in [programs.body(2, 3) for _ in range(150)]:
        outcome(p, goal)  # loads the libraries, which takes inferences too
        assert outcome(p, goal, trace=Recorder(room=300)) == outcome(p, goal), goal


@pytest.mark.parametrize(
    "goal",
    ["odd_one(_)", "larger(1, 2, _)", "size(1, _)", "either(right)", r"\+ join([a], [b], [a, c])"],
)
def test_the_tracer_shows_the_ports_that_swipl_does(p, source, goal, capsys):
    def ports(text):
        return [re.sub(r"_\d+", "_", line) for line in re.findall(r"\w+: \(\d+\) .*", text)]

    command = [
        program("swipl"),
        "-q",
        "-g",
        f"leash(-all), trace, {goal}, notrace",
        "-t",
        "halt",
        source,
    ]
    theirs = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert p.once(f"trace, {goal}, notrace")
    assert ports(capsys.readouterr().err) == ports(theirs) != []


def test_tracing_can_start_inside_a_clause(p, capsys):
    p.consult_text("go(X) :- n(X), X > 1, trace, even(X), notrace, n(X).")
    assert p.once("go(X)") == {"X": 2}
    assert capsys.readouterr().err.split() == [
        "Call:",
        "(10)",
        "even(2)",
        "Exit:",
        "(10)",
        "even(2)",
    ]
