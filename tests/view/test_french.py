"""Every word of ours has its French, and no word of the user's is touched."""

import ast
import json
import re
import string
from functools import cache
from xml.etree import ElementTree

import pytest

import ariane as ar
from ariane import InputError, Trace
from ariane.puzzles import sudoku
from ariane.view.french import FRENCH, PLURALS
from ariane.view.french.page import PAGE
from ariane.view.language import language, translated
from tests.support import ROOT
from tests.view import samples
from tests.view.test_stored import STORED

WORD = re.compile(r"[^\W\d_]{3,}")
GRID = "100007090030020008009600500005300900010080002600004000300000010040000007007000300"


@cache
def templates():
    """The literal templates of `tr` and `Phrase`, and the plurals of `tr_count`."""
    phrases, plurals = set(), set()
    for path in ROOT.glob("src/ariane/**/*.py"):
        source = path.read_text("utf-8")
        if "Phrase" not in source and "ariane.view.language" not in source:
            continue
        for call in ast.walk(ast.parse(source)):
            name = isinstance(call, ast.Call) and getattr(call.func, "id", None)
            if name == "tr_count":
                plurals.add(call.args[2].value)
            elif name in ("tr", "Phrase") and isinstance(call.args[0], ast.Constant):
                phrases.add(call.args[0].value)
            elif name in ("tr", "Phrase"):
                assert path.name in ("language.py", "phrases.py", "html.py"), (
                    f"{path}: not a literal"
                )
    return phrases, plurals


def slots(template):
    return sum(field is not None for _, field, _, _ in string.Formatter().parse(template))


def test_every_template_has_its_french_and_no_french_is_unused():
    phrases, plurals = templates()
    assert {text for text in phrases if re.search("[A-Za-z]", text)} - set(FRENCH) == set()
    assert set(FRENCH) - set(PAGE) - phrases == set()  # the page's tests find its words
    assert {text: FRENCH[text] for text in PAGE} == PAGE
    assert set(PLURALS) == plurals
    for english, french in FRENCH.items():
        assert slots(english) == slots(french), english


def english_in(text):
    """Words that our English uses and our French never does, and the commonest others."""
    english = set(WORD.findall(" ".join([*FRENCH, *PLURALS, "the with from for not was"]).lower()))
    french = " ".join([*FRENCH.values(), *(word for pair in PLURALS.values() for word in pair)])
    return set(WORD.findall(text.lower())) & english - set(WORD.findall(french.lower()))


def words_of(trace):
    """Those of a picture, a text tree and a table, blank too, but for the names of methods."""
    texts = [
        trace.render("text", lang="fr"),
        " ".join(ElementTree.fromstring(trace.render("svg", lang="fr")).itertext()),
        str(trace.steps(lang="fr")),
        trace.render("text", blank=True, lang="fr"),
    ]
    methods = {search.method for search in trace.searches}
    code = r"\w*_\w*|\.(start|size|end)"  # such as all_different and task.start
    return re.sub("|".join([*map(re.escape, methods), code]), "", "\n".join(texts))


@pytest.mark.parametrize(
    "command",
    [
        "queens 4 --count --method purge",
        "queens 4 --count --method propagate",
        "river 3 2",
        "camps",
        "game tree ((3,5),(2,9))",
        "game solve dodgem --depth 1",
        f"sudoku solve {GRID} --method propagate",
        f"sudoku solve {GRID} --method backtrack",
        "sudoku explain 1..4..1..3..4..3",
        "sudoku generate --box 2x3 --level easy --seed 1",
        "french derive incultivable",
    ],
)
def test_no_english_is_left_in_the_trees_of_commands(cli, tmp_path, command):
    saved = tmp_path / "tree.json"
    ran = cli(*command.split(), "--tree", saved, "--tree-limit", 60, "--lang", "fr")
    assert saved.exists(), ran.err
    assert english_in(words_of(Trace.load(saved))) == set()


def scheduled(trace):
    m = ar.Model()
    tasks = [m.interval(range(12), size, name=f"t{size}") for size in (2, 3, 4)]
    m.add(ar.no_overlap(tasks))
    m.minimize(sum(task.end for task in tasks))
    for method in ("learn", "propagate", "lns"):
        m.solve(method=method, trace=trace, node_limit=300)


@pytest.mark.parametrize(
    "search",
    [
        lambda trace: ar.search.astar(
            "S", samples.ROADS.get, "G", samples.ESTIMATES.get, trace=trace
        ),
        lambda trace: ar.search.aostar("S", samples.WAYS.get, "T", trace=trace),
        lambda trace: ar.graphs.floyd_warshall([(1, 2, 3), (2, 3, 1)], trace=trace),
        lambda trace: ar.graphs.topological_order([(1, 2), (2, 3), (3, 2)], trace=trace),
        lambda trace: ar.sat.solve([[1, 2], [-1, 2], [1, -2], [-1, -2]], trace=trace),
        lambda trace: list(
            ar.prolog.Prolog().query("X = 1, \\+ X = 1 ; forall(true, fail)", trace=trace)
        ),
        scheduled,
    ],
)
def test_no_english_is_left_in_the_trees_of_engines(search):
    search(trace := Trace(100))
    text = re.sub(r"\b(true|fail|forall)\b", "", words_of(trace))
    assert english_in(text) == set()


def test_the_steps_of_a_sudoku_are_told_in_french():
    puzzles = sudoku.generate_many(2, level="hard,expert", seed=1)
    steps = [step for puzzle in puzzles for step in sudoku.explain(puzzle.grid)]
    with language("fr"):
        assert english_in(" ".join(translated(step.text) for step in steps)) == set()
    assert len({step.technique for step in steps}) > 4


def test_a_user_s_labels_are_never_translated(tmp_path):
    roads = {"start": [("solution", 1), ("cost", 5)], "solution": [("cost", 1)], "cost": []}
    ar.search.uniform_cost("start", roads.get, "cost", trace=(trace := Trace()))
    trace.begin("game", "failure")
    trace.node(None, "start", None, reason="a cheaper path was found")
    trace.save(tmp_path / "trace.json")
    for one in (trace, Trace.load(tmp_path / "trace.json")):
        first, second = one.render("text", lang="fr").split("\n\n")
        assert re.findall(r"^\W*(\w+)  ", first, re.MULTILINE) == [
            "start",
            "solution",
            "cost",
            "cost",
        ]
        assert "un chemin moins coûteux existe" in first
        assert second.endswith("start  raison a cheaper path was found\n")
        assert one.steps(lang="fr").rows[1][1:4] == ("start", "0", "solution (1), cost (5)")


def test_a_trace_saved_in_french_opens_in_english(tmp_path):
    samples.reopening().save(tmp_path / "trace.json", lang="fr")
    assert str(Trace.load(tmp_path / "trace.json")) == str(samples.reopening())


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_a_trace_of_the_first_release_opens_in_french(path):
    trace = Trace.load(path)
    assert len(trace.render("text", lang="fr").splitlines()) == len(str(trace).splitlines())
    assert "Arbre de recherche" in trace.render("svg", lang="fr")
    assert "Étape" in str(trace.steps(lang="fr")) or "départ" in str(trace.steps(lang="fr"))
    assert trace.render("tex", lang="fr").isascii()


def test_a_saved_template_cannot_reach_into_its_values(tmp_path):
    data = json.loads(samples.course_game().render("json"))
    data["phrases"] = [[0, None, ["{0.__class__.x}", "start"]]]
    (tmp_path / "trace.json").write_text(json.dumps(data))
    assert Trace.load(tmp_path / "trace.json").nodes[0].label == "start"


def test_captions_are_in_french_in_a_blank_too(cli, tmp_path):
    for extra in ([], ["--blank"]):
        assert cli("river", 1, 1, "--lang", "fr", "--tree", tmp_path / "a.svg", *extra).status == 0
        assert "~| M<" in (tmp_path / "a.svg").read_text("utf-8")


def test_counts_and_figures():
    trace = Trace(1500)
    list(samples.queens(8, trace))
    assert trace.render("text", lang="fr").startswith("backtrack\xa0: 1\xa0500 nœuds, ")
    route = ar.view.RouteMap([(0, 0), (1, 1), (2, 0), (3, 3)], [[1], [2]], list("abcd"))
    assert "véhicule 1\xa0: 1 arrêt<" in route.svg(lang="fr")
    with pytest.raises(InputError, match="choose from en, fr"):
        trace.render("text", lang="de")


def test_a_sheet_mixes_levels_in_french(cli, tmp_path):
    sheet = tmp_path / "fiche.html"
    ran = cli(
        "sudoku",
        "generate",
        "--level",
        "easy,medium,hard",
        "--seed",
        1,
        "--lang",
        "fr",
        "--sheet",
        sheet,
    )
    assert ran.status == 0
    captions = re.findall(r">(Grille \d|[A-Z][a-z]+)</text>", sheet.read_text("utf-8"))
    assert captions[1:7] == ["Grille 1", "Facile", "Grille 2", "Moyen", "Grille 3", "Difficile"]
    assert '<html lang="fr">' in sheet.read_text("utf-8")


def test_mixed_levels_take_turns_from_their_own_series():
    mixed = list(sudoku.generate_many(5, level=["easy", "easy", "medium"], seed=3))
    assert [puzzle.level for puzzle in mixed] == ["easy", "easy", "medium", "easy", "easy"]
    assert mixed[:2] + mixed[3:] == list(sudoku.generate_many(4, level="easy", seed=3))
    for level in ("easy,", "easy,tough", [], 3):
        with pytest.raises(InputError, match="unknown level"):
            sudoku.generate_many(2, level=level)
    with pytest.raises(InputError, match="no 4x4 puzzle is hard"):
        sudoku.generate_many(2, 2, level="easy,hard")
