import gzip
import json
import random
import subprocess
from contextlib import suppress
from xml.etree import ElementTree

import pytest

from ariane import InputError, Trace
from tests.support import program
from tests.view import samples

FORMS = ("text", "svg", "dot", "json", "html")


def classes(svg):
    return [element.get("class", "").split() for element in ElementTree.fromstring(svg).iter()]


def graphviz(trace):
    command = [program("dot"), "-Tsvg"]
    ran = subprocess.run(command, input=trace.render("dot").encode(), capture_output=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.mark.parametrize("sample", samples.ALL)
def test_every_form_shows_every_node(sample):
    trace = sample()
    assert len(str(trace).splitlines()) - 1 == len(trace.nodes)
    assert len(json.loads(trace.render("json"))["nodes"]) == len(trace.nodes)
    for svg in (trace.render("svg"), graphviz(trace)):
        assert sum("node" in names for names in classes(svg)) == len(trace.nodes)


@pytest.mark.parametrize("sample", [*samples.ALL, Trace])
def test_a_reopened_trace_gives_the_same_forms(sample, tmp_path):
    trace = sample()
    trace.save(tmp_path / "tree.json")
    json.loads((tmp_path / "tree.json").read_text(), parse_constant=pytest.fail)
    reopened = Trace.load(tmp_path / "tree.json")
    for form in FORMS:
        assert reopened.render(form) == trace.render(form)


def test_labels_stay_text():
    trace = samples.awkward()
    for svg in (trace.render("svg"), graphviz(trace)):
        root = ElementTree.fromstring(svg)
        assert not [tag for e in root.iter() if (tag := e.tag).endswith(("script", "img"))]
        texts = [text.replace("\xa0", " ") for text in root.itertext()]
        for label in samples.AWKWARD:
            assert any(text.startswith(label[:27]) for text in texts)
    assert "nul \\x00 bell \\x07 half \\ud800" in str(trace)


@pytest.mark.parametrize("form", FORMS)
def test_depth_costs_neither_stack_nor_quadratic_room(form):
    assert len(samples.chain(3000).render(form)) < 3000 * 1200


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"\.html, \.svg"):
        Trace().save(tmp_path / "tree.gif")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: "", "is empty"),
        (lambda text: text[:700], r"line \d+, column \d+: .* cut short"),
        (lambda text: "[1, 2]", "not a trace"),
        (lambda text: "[" * 100_000, "too deep"),
        (lambda text: text.replace('"version":1', '"version":2'), "has version 2"),
        (lambda text: text.replace('"parent":1,', '"parent":9,', 1), 'node 2, "parent" is 9'),
        (lambda text: text.replace('"label"', '"name"', 1), 'node 0 has no "label"'),
        (lambda text: text.replace('"stats":{', '"stats":{"seconds":NaN', 1), "not a number"),
        (lambda text: text.replace('"failure"', '"lost"', 1), "unknown outcome"),
        (lambda text: text.replace('["rules",4', '["rules",4000000000'), "not a part of a drawing"),
    ],
)
def test_damage_is_named(damage, message, tmp_path):
    path = tmp_path / "tree.json"
    path.write_text(damage(samples.four_queens().render("json")))
    with pytest.raises(InputError, match=f"tree.json.*{message}"):
        Trace.load(path)


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


@pytest.mark.parametrize("sample", samples.ALL)
def test_any_damage_is_refused_or_drawn(sample, tmp_path):
    chance = random.Random(7)
    text, path = sample().render("json"), tmp_path / "tree.json"
    junk = [None, -1, 0, 3, 10**400, 1.5, float("nan"), True, "", "<", [], [[]], {"a": {}}]
    drawn = 0
    for _ in range(100):
        data = json.loads(text)
        holder, key = chance.choice(list(slots(data)))
        holder[key] = chance.choice(junk)
        path.write_text(json.dumps(data))
        with suppress(InputError):
            trace = Trace.load(path)
            forms = {form: trace.render(form).encode() for form in FORMS}
            drawn += bool(classes(forms["svg"]))
    assert 0 < drawn < 100


def test_view_reopens_and_converts(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    trace, path = samples.course_game(), tmp_path / "tree.json.gz"
    path.write_bytes(gzip.compress(trace.render("json").encode()))
    assert cli("view", path, "--tree", "-").out == f"{trace}\n"
    assert (tmp_path / cli("view", path).out.strip()).read_text("utf-8") == trace.render("html")
    refused = cli("view", "-", stdin="{")
    assert (refused.status, refused.out) == (2, "")
    assert "standard input, line" in refused.err
