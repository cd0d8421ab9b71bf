"""Maps of routes."""

from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import ariane as ar

POINTS = [(0, 0), (10, 0), (10, 5), (0, 5), (3, 3)]


def shapes(figure, tag):
    return list(ElementTree.fromstring(figure.svg()).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


@pytest.fixture
def solved():
    m = ar.Model()
    r = m.routes(5, optional=[4])
    return m.solve(assume={r: [[2, 1], [3]]}).solution, r


def test_a_map_keeps_its_scale_and_has_north_at_the_top(solved):
    figure = ar.view.routes(*solved, np.array(POINTS))
    assert figure._repr_svg_() == figure.svg()
    skipped, two, one, three = (
        (float(c.get("cx")), float(c.get("cy"))) for c in shapes(figure, "circle")[:4]
    )
    assert two[0] == one[0] > skipped[0] > three[0]
    assert one[1] - two[1] == (two[0] - three[0]) / 2
    assert sum(path.get("stroke") is not None for path in shapes(figure, "path")) == 5
    assert str(figure) == "0 → 2 → 1 → 0\n0 → 3 → 0\nskipped: 4"


def test_names_stay_text(solved):
    labels = ["<script>", "a&b", "\x1b[2J", '"', "é"]
    figure = ar.view.routes(*solved, pd.DataFrame(POINTS), labels=labels, caption="</svg>")
    assert {"<script>", "a&b", "</svg>"} <= {text.text for text in shapes(figure, "text")}
    assert "\x1b" not in str(figure)


def test_a_circuit_on_one_spot():
    m = ar.Model()
    after = m.ints(4, range(4))
    solution = m.solve(assume={after: [0, 3, 1, 2]}).solution
    figure = ar.view.routes(solution, after, [(1, 1)] * 4)
    assert str(figure) == "1 → 3 → 2 → 1\nskipped: 0"
    assert "nan" not in figure.svg()


def test_bad_input(solved):
    solution, r = solved
    for arguments, message in [
        ((solution, r, POINTS[1:]), "4 items, but there are 5 places"),
        ((solution, r, [*POINTS[1:], (1, float("nan"))]), r"points\[4\]"),
        ((solution, r, [1, 2, 3, 4, 5]), r"points\[0\]"),
        ((solution, r.first, POINTS), "successors of a circuit"),
        ((None, r, POINTS), "from a solution"),
    ]:
        with pytest.raises(ar.InputError, match=message):
            ar.view.routes(*arguments)
