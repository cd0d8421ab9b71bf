"""Saved models. A file that loads holds the very model that was saved."""

import io

import ariane as ar
from fuzz.mutation import mutated, mutated_json, read_or_none
from tests.cp.test_files import deliveries, plan, reloaded

CASES = 200
KEYS = ["name", "constraints", "penalty", "term", "sense", "scale", "targets", "definition"]


def _text(model):
    model.save(file := io.StringIO())
    return file.getvalue()


# A first file may have a node that only a predicate used, which a second one leaves out.
SAVED = [_text(reloaded(make())) for make in (plan, deliveries)]


def make(chance):
    text = chance.choice(SAVED)
    return mutated(chance, text) if chance.random() < 0.3 else mutated_json(chance, text, KEYS)


def check(data):
    if (model := read_or_none(ar.Model.load, data)) is not None:
        assert _text(model) in SAVED
