"""Runs one program in ariane and in SWI-Prolog."""

import difflib
import subprocess

from ariane.prolog import Prolog
from tests.support import program

QUIET = ":- encoding(utf8).\n:- style_check(-singleton).\n"


def outputs(text, folder, goal="main", flags=(), for_swipl=None):
    """The lines that each system writes for `goal`: ours, then theirs."""
    path = folder / "program.pl"
    path.write_text(QUIET + (for_swipl or text), encoding="utf-8")
    # SWI-Prolog 9.0 miscompiles some unifications that it moves into the head.
    setup = f"set_prolog_flag(optimise_unify, false), consult('{path}')"
    command = [program("swipl"), "-q", "-g", setup, "-g", goal, "-t", "halt"]
    theirs = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)
    path.write_text(QUIET + text, encoding="utf-8")
    engine = Prolog()
    for name, value in flags:
        engine.once("set_prolog_flag(Name, Value)", Name=name, Value=value)
    engine.consult(path)
    ours = engine.once(f"with_output_to(string(Text), ({goal}))", timeout=60)["Text"]
    return str(ours).splitlines(), theirs.stdout.splitlines()


SHOW = r"""
show(Goal) :-
    catch(findall(Goal, limit(20, Goal), Answers), Ball, formal(Ball, Goal, Answers)),
    copy_term(Answers, Copy, _),
    ( cyclic_term(Copy) -> writeln(cyclic) ; numbervars(Copy, 0, _), print(Copy), nl ).
formal(Ball, Goal, Goal-Formal) :- ( Ball = error(Formal, _) -> true ; Formal = Ball ).
"""


def assert_same_answers(goals, folder, text=""):
    """Each goal has the same answers, or the same error, in both systems."""
    cases = "".join(f"case(({goal})).\n" for goal in goals)
    main = "main :- forall(case(Goal), show(Goal)).\n"
    ours, theirs = outputs(text + SHOW + cases + main, folder)
    assert len(theirs) >= len(goals)
    assert_same_lines(ours, theirs)


def assert_same_lines(ours, theirs):
    differences = list(difflib.unified_diff(theirs, ours, "swipl", "ariane", n=0, lineterm=""))
    assert not differences, "\n".join(differences)
