"""The files in traces/ stand for what users have saved: they are never written again."""

import json
from pathlib import Path

import pytest

from ariane import Trace

STORED = sorted(Path(__file__).with_name("traces").glob("*.json"))


def test_every_kind_of_tree_is_stored():
    kinds = {search.kind for path in STORED for search in Trace.load(path).searches}
    assert kinds == {"constraints", "sat", "path", "andor", "game", "prolog"}


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_a_stored_trace_opens_whole(path):
    stored, trace = json.loads(path.read_bytes()), Trace.load(path)
    assert [search.counts for search in trace.searches] == [s["counts"] for s in stored["searches"]]
    again = json.loads(trace.render("json"))
    for table in ("nodes", "events", "pieces"):
        assert again[table] == stored[table]
    assert len(str(trace).splitlines()) == len(stored["nodes"]) + len(stored["searches"])
    for form in ("html", "svg", "dot"):
        assert trace.render(form)
