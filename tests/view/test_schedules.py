from xml.etree import ElementTree

import pytest

import ariane as ar


def texts(picture, tag):
    return [x.text for x in ElementTree.fromstring(picture.svg()).iterfind(f".//{{*}}{tag}")]


def test_a_chart_stacks_what_overlaps_and_leaves_out_what_is_absent():
    m = ar.Model()
    a, b, c = m.interval(0, 32, name="a"), m.interval(16, 48, name="b"), m.interval(32, 16)
    gone = m.interval(0, 9, optional=True, name="gone")
    chart = ar.view.gantt(m.solve(assume=~gone.present).solution, {"crew": [a, b, gone, {"c": c}]})
    assert str(chart).splitlines()[:2] == [
        f"crew [a{'=' * 29}][c{'=' * 13}]",
        f"     {' ' * 16}[b{'=' * 45}]",
    ]
    assert sorted(texts(chart, "title")) == ["a: 0 to 32", "b: 16 to 64", "c: 32 to 48"]
    assert chart._repr_svg_() == chart.svg()


def test_rectangles_go_by_key_or_by_number():
    m = ar.Model()
    across, up = [m.interval(0, 2), m.interval(2, 3)], [m.interval(1, 4), m.interval(0, 1)]
    solution = m.solve().solution
    assert (
        str(ar.view.rectangles(solution, across, up)) == "0: 2 by 4 at (0, 1)\n1: 3 by 1 at (2, 0)"
    )
    named = ar.view.rectangles(solution, dict(zip("xy", across, strict=True)), up)
    assert texts(named, "title") == ["x: 2 by 4 at (0, 1)", "y: 3 by 1 at (2, 0)"]


@pytest.mark.parametrize("start", [0, -5, 2**61])
@pytest.mark.parametrize("size", [0, 3, 2**60])
def test_names_stay_text_at_any_scale(start, size):
    m, name = ar.Model(), "</text><script>\x1b"
    task = m.interval(start, size, name=name)
    solution = m.solve().solution
    for picture in (
        ar.view.gantt(solution, {name: task, "idle": []}, caption=name),
        ar.view.gantt(solution, [task]),
        ar.view.rectangles(solution, [task], [task], caption=name),
    ):
        assert not texts(picture, "script")
        assert "\x1b" not in str(picture) + picture.svg()
    assert not texts(ar.view.gantt(solution, {}), "title")


def test_a_picture_of_something_else_is_refused():
    m = ar.Model()
    x = m.int(range(3))
    with pytest.raises(ar.InputError, match="shows intervals"):
        ar.view.gantt(m.solve().solution, {"lathe": [x]})
