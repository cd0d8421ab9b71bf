"""Saved traces. One that loads can be shown in every form, and saved again."""

import io
import json

import ariane as ar
from ariane.puzzles.queens import Queens
from fuzz.mutation import mutated, mutated_json, read_or_none
from tests.view import samples

CASES = 200
FACTS = ["value", "alpha", "beta", "cost", "g", "h", "f", "title", "player", "pruned", "goals"]


def _saved():
    watched = ar.Trace()
    Queens(4).solve(method="propagate", trace=watched)
    made = [samples.four_queens(), samples.course_game(), samples.reopening(), samples.and_or()]
    for trace in [watched, *made]:
        data = json.loads(trace.render("json"))
        for search in data["searches"]:
            search["stats"]["seconds"] = 0.5
        yield json.dumps(data)


SAVED = list(_saved())


def make(chance):
    text = chance.choice(SAVED)
    if chance.random() < 0.2:
        return mutated(chance, text)
    return mutated_json(chance, text, FACTS)


def check(data):
    if (trace := read_or_none(ar.Trace.load, data)) is None:
        return
    for suffix in ("html", "svg", "dot", "txt"):
        trace.save(f"trace.{suffix}")
    saved = trace.render("json")
    assert ar.Trace.load(io.StringIO(saved)).render("json") == saved
