"""Random programs answer alike whether or not they are optimised and collected as they run."""

from ariane.prolog import Prolog
from tests.prolog.test_machine_random import Programs

CASES = 30
ENGINE = Prolog(stack_limit=64 << 20)
ENGINE.consult_text("""
    :- use_module(library(lists)).
    answers(Goal, Text) :-
        catch(findall(Goal, limit(20, Goal), Found), error(Error, _), functor(Error, Found, _)),
        copy_term_nat(Found, Plain),
        (   cyclic_term(Plain) -> Text = cyclic
        ;   numbervars(Plain, 0, _), format(atom(Text), '~q', [Plain])
        ).
""")


def make(chance):
    programs = Programs(chance.getrandbits(32))
    return "".join(programs.predicate(f"p{number}") for number in range(5)).splitlines()


def answers(text):
    prolog = ENGINE.copy()
    prolog.consult_text(":- dynamic case/1.\n:- style_check(-singleton).\n" + text)
    return [answer["Text"] for answer in prolog.query("case(_Goal), answers(_Goal, Text)")]


def check(clauses):
    text = "\n".join(clauses)
    collected = text.replace("/**/", "garbage_collect,")
    plain = ":- set_prolog_flag(optimise_guards, false).\n" + text.replace(
        "garbage_collect", "true"
    )
    assert answers(text) == answers(collected) == answers(plain)
