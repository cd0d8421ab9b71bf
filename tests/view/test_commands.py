"""--tree on the commands."""

import json

import pytest

from ariane import Trace

TILES = ("tiles", "2 8 3 1 6 4 7 0 5", "--goal", "1 2 3 8 0 4 7 6 5")
GAME = ("game", "tree", "((3 5) (2 9))")


def timeless(lines):
    return [{**line, "stats": {**line.get("stats", {}), "seconds": 0}} for line in lines]


@pytest.mark.parametrize(
    "command",
    [
        ("river", 3, 2),
        ("leap", 2),
        ("queens", 6, "--count", "--method", "propagate"),
        ("cryptarithm", "SEND+MORE=MONEY"),
        ("camps",),
        ("sudoku", "solve", "1...............", "--method", "colouring"),
        (*TILES, "--method", "astar"),
        GAME,
        ("game", "solve", "connect4", "--size", "2x4"),
        ("game", "solve", "connect4", "--size", "2x4", "--method", "deepening", "--depth", 8),
        ("sudoku", "solve", "1...............", "--method", "propagate"),
    ],
    ids=lambda command: " ".join(map(str, command)),
)
def test_the_tree_is_the_search_that_ran(cli, tmp_path, command):
    alone = cli(*command, "--json")
    watched = cli(*command, "--json", "--tree", tmp_path / "tree.json")
    assert timeless(watched.lines) == timeless(alone.lines)
    assert Trace.load(tmp_path / "tree.json").counts["nodes"] == alone.summary["stats"]["nodes"]


def test_compare_records_each_method_under_its_name(cli, tmp_path):
    ran = cli("river", 3, 2, "--compare", "--json", "--tree", tmp_path / "tree.json")
    searches = Trace.load(tmp_path / "tree.json").searches
    expected = [(line["method"], line["stats"]["nodes"]) for line in ran.lines[:-1]]
    assert [(search.method, search.counts["nodes"]) for search in searches] == expected


def test_the_terminal_tree_keeps_out_of_json(cli):
    assert "└─ 1  ✂  α cut" in cli(*GAME, "--tree", "-").out
    ran = cli(*GAME, "--tree", "-", "--json")
    assert ran.summary["cost"] == 3
    assert "α cut" in ran.err


def test_limits(cli, tmp_path):
    path = tmp_path / "tree.json"
    ran = cli("river", 3, 2, "--tree", path, "--tree-limit", 5)
    assert (ran.status, len(json.loads(path.read_text())["nodes"])) == (0, 5)
    assert "partial" in ran.err
    assert cli("river", 3, 2, "--tree", path, "--node-limit", 4).status == 3
    assert Trace.load(path).counts["nodes"] == 4


def test_ctrl_c_keeps_the_tree_so_far(cli, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Trace, "update", interrupt)
    assert cli(*GAME, "--tree", tmp_path / "tree.json").status == 130
    assert len(Trace.load(tmp_path / "tree.json").nodes) == 3


@pytest.mark.parametrize(
    ("name", "cause"),
    [("tree.gif", "end the name in"), ("absent/tree.svg", "no folder"), ("in.txt", "already uses")],
)
def test_a_bad_destination_is_refused_before_the_search(cli, tmp_path, name, cause):
    (tmp_path / "in.txt").write_text("S -> T : 1\nterminal T\n")
    ran = cli("graph", "andor", tmp_path / "in.txt", "--tree", tmp_path / name)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
    assert (tmp_path / "in.txt").read_text().startswith("S -> T")


@pytest.mark.parametrize(
    "options", [("order",), ("order", "--all"), ("floyd",), ("cycles",)], ids=" ".join
)
def test_the_trees_of_graph_commands_count_as_they_do(cli, tmp_path, options):
    (tmp_path / "arcs.txt").write_text("a b\na c\nb d\nc d\nc e\n")
    run = cli("graph", *options, tmp_path / "arcs.txt", "--json", "--tree", tmp_path / "tree.json")
    assert Trace.load(tmp_path / "tree.json").counts["nodes"] == run.summary["stats"]["nodes"]


@pytest.mark.parametrize(
    ("command", "replaced"),
    [
        ("queens 6 --count", True),
        ("queens 6 --all", False),
        ("queens 6 --count --method propagate", False),
        ("cryptarithm TO+GO=OUT", False),
        ("magic square 3", False),
        ("magic square 3 --count", True),
        ("magic square 3 --count --distinct", False),
        ("knight 5", False),
        ("table --rows 1,2 --columns 2,1", True),
        ("table --rows 3,7 --columns 4,6 --values 1..4", False),
    ],
)
def test_a_tree_says_when_it_stands_in_for_a_shortcut(cli, command, replaced):
    assert ("general search" in cli(*command.split(), "--tree", "-").err) == replaced
