"""Saved traces. One that loads can be shown in every form, and saved again."""

import io
import json
import math

import ariane as ar
from ariane.puzzles.queens import Queens
from fuzz.mutation import mutated, read_or_none
from tests.view import samples

CASES = 200
VALUES = [None, True, -1, 0, 1, 3, 2**40, 10**400, 0.5, 1e308, math.nan, math.inf, [], {}, [[]]]
VALUES += ["", "inf", '<b>&"\\', "\0", "\ud800", "x" * 500, "solution", [1, "a"], {"a": None}]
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
    data = json.loads(text)
    for _ in range(chance.randint(1, 2)):
        holder = data
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or chance.random() < 0.1:
                break
            holder = holder[key]
        if isinstance(holder, dict) and chance.random() < 0.3:
            key = chance.choice(FACTS)
        holder[key] = json.loads(json.dumps(chance.choice(VALUES)))
    return json.dumps(data).replace("}, ", "},\n").encode()


def check(data):
    if (trace := read_or_none(ar.Trace.load, data)) is None:
        return
    for suffix in ("html", "svg", "dot", "txt"):
        trace.save(f"trace.{suffix}")
    saved = trace.render("json")
    assert ar.Trace.load(io.StringIO(saved)).render("json") == saved
