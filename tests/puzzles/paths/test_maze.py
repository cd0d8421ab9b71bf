import math

import pytest

from ariane import InputError
from ariane.puzzles.maze import Maze, parse_map, read_map, read_scenarios
from tests.support import shared


@pytest.mark.parametrize(("name", "count"), [("arena", 160), ("den312d", 320)])
def test_scenarios_have_their_published_lengths(name, count):
    grid = read_map(shared(f"data/grids/{name}.map"))
    scenarios = read_scenarios(shared(f"data/grids/{name}.map.scen"))
    assert len(scenarios) == count
    for start, goal, length in scenarios:
        result = Maze(grid, start, goal).solve()
        assert (result.status.name, result.cost) == ("OPTIMAL", pytest.approx(length, abs=0.001))


def test_diagonals_cut_no_corner_and_edges_do_not_wrap():
    assert Maze(parse_map("S.\n.G"), moves=8).solve().cost == math.sqrt(2)
    assert Maze(parse_map("S#\n.G"), moves=8).solve().cost == 2
    assert not Maze(parse_map("S#G\n.#."), moves=8).solve()


def test_spaces_trimmed_from_a_drawing_are_free():
    assert Maze(parse_map("\n#####  \n#S #G\n#\n#####\n\n")).solve().cost == 5


def test_counting_does_not_list():
    assert Maze(parse_map(("." * 30 + "\n") * 30), (0, 0), (29, 29)).count() == math.comb(58, 29)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("S.?\n..G", {}, "line 1, column 3: '\\?' is not part of a maze"),
        ("S..\n.G", {}, "line 2: this row has 2 cells"),
        ("S.S\n..G", {}, "a second mark S"),
        ("...", {}, "give the start"),
        ("S#G", {"goal": (1, 0)}, "the goal 1,0 is in a wall"),
        ("S#G", {"start": (-1, 0)}, "outside the maze"),
        ("type octile\nheight 99999999999\nwidth 2\nmap\n..", {}, "but 1 rows follow"),
        ("type octile\nheight 1\nwidth 3\nmap\n..", {}, "line 5: the width is given as 3"),
        (" \n", {}, "no maze"),
    ],
)
def test_faults_are_named(text, options, message):
    with pytest.raises(InputError, match=message):
        Maze(parse_map(text), **options)


def test_command(cli):
    assert cli("maze", "-", stdin="S.#\n#.G").out == "S ↓ #\n# → G\nlength: 3 (optimal)\n"
    ran = cli("maze", "-", "--from", "0,0", "--to", "1,1", "--moves", 8, "--json", stdin="..\n..")
    assert ran.solutions == [[[0, 0], [1, 1]]]
    assert cli("maze", "-", stdin="S#G").status == 1
