"""The page, driven in a real browser."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from ariane import Stopped, Trace, games
from ariane.prolog import Prolog
from ariane.puzzles.tiles import Tiles
from ariane.view.labels import labels_of
from ariane.view.layout import centres
from ariane.view.symbols import symbol_of
from tests.support import program, shared
from tests.view import samples


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def show(browser, tmp_path):
    """Open a trace offline. The test fails if the page complains, or asks for another file."""
    page = browser.new_page(offline=True)
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.endswith("/tree.html") or faults.append(request))

    def open_page(trace):
        trace.save(tmp_path / "tree.html")
        page.goto((tmp_path / "tree.html").as_uri())
        page.wait_for_selector("#loading", state="hidden")
        return page

    yield open_page
    page.close()
    assert not faults


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def spot(page, node):
    x, y = page.evaluate("node => viewer.camera.place(node)", node)
    box = page.locator("#tree").bounding_box()
    return box["x"] + x, box["y"] + y + 5


def painted(page):
    """The texts that one frame writes on the canvas."""
    return page.evaluate("""() => {
        const texts = [];
        viewer.painter.pen.fillText = (text) => texts.push(text);
        viewer.painter.paint();
        delete viewer.painter.pen.fillText;
        return texts;
    }""")


def facts(page):
    names, texts = (page.locator(f"#facts {tag}").all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(names, texts, strict=True))


def test_a_click_draws_the_state_and_a_double_click_folds(show):
    page = show(samples.four_queens())
    page.mouse.click(*spot(page, 2))
    expect(page.locator("#label")).to_have_text("(0, 2)")
    expect(page.locator("#outcome")).to_have_text("failure")
    expect(page.locator("#drawing text")).to_have_text(["♛", "♛"])
    page.mouse.dblclick(*spot(page, 1))
    assert "(0, 2)" not in painted(page)
    press(page, "f")
    assert "(0, 2)" in painted(page)
    press(page, "x")
    labels = [text for text in painted(page) if text.startswith(("(0", "(1"))]
    assert labels == ["(0,)", "(1,)", "(1, 3)", "(1, 3, 0)", "(1, 3, 0, 2)"]


def test_pan_and_zoom(show):
    page = show(samples.four_queens())
    x, y = start = spot(page, 5)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 50, y + 30)
    page.mouse.up()
    assert spot(page, 5) == pytest.approx((x + 50, y + 30), abs=1)
    apart = spot(page, 9)[0] - spot(page, 5)[0]
    page.mouse.wheel(0, -300)
    page.wait_for_function("() => viewer.camera.zoom > 1.4")
    assert spot(page, 5)[0] == pytest.approx(x + 50, abs=2)
    assert spot(page, 9)[0] - spot(page, 5)[0] > 1.5 * apart
    press(page, "0")
    assert spot(page, 5) == pytest.approx(start)


def test_stepping_scrubbing_and_playing_follow_the_search(show):
    trace = samples.four_queens()
    page = show(trace)
    press(page, "Home")
    for node in trace.nodes[:5]:
        press(page, ".")
        expect(page.locator("#label")).to_have_text(node.label)
    press(page, ",")
    assert {text for text in painted(page) if "(" in text} == {n.label for n in trace.nodes[:4]}
    page.locator("#scrubber").fill("11")
    expect(page.locator("#label")).to_have_text(trace.nodes[10].label)
    for label in ("(2, 0, 3, 1)", "(1, 3, 0, 2)"):
        page.get_by_role("button", name="Next solution").click()
        expect(page.locator("#label")).to_have_text(label)
    page.select_option("#speed", "200")
    page.click("#play")
    expect(page.locator("#step")).to_have_text("17 / 17")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_the_keyboard_walks_the_tree_and_changes_the_theme(show):
    page = show(samples.four_queens())
    press(page, "ArrowUp", "ArrowUp", "ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight")
    expect(page.locator("#label")).to_have_text("(0, 3)")
    corner = (
        "() => { viewer.painter.paint(); return viewer.painter.pen.getImageData(0,0,1,1).data }"
    )
    assert page.evaluate(corner)[0] > 200
    press(page, "t")
    assert page.evaluate(corner)[0] < 50
    press(page, "?")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_a_game_tree_hides_its_values_and_reveals_them(show):
    page = show(samples.course_game())
    expect(page.locator(".counts")).to_contain_text("27 nodes, 15 leaves, 4 cuts")
    texts = painted(page)
    assert sum(text.startswith("#") for text in texts) == 15
    assert sorted(text for text in texts if text.endswith(" cut")) == 2 * ["α cut"] + 2 * ["β cut"]
    page.get_by_role("button", name="Hide values").click()
    assert painted(page).count("?") == 31
    assert not re.search("α|β|#|cut", "".join(painted(page)) + page.inner_text("aside"))
    press(page, *".....")
    assert painted(page).count("?") == 26
    assert facts(page) == {"α": "−∞", "β": "+∞", "player": "max", "value": "3", "order": "1"}
    press(page, "Home", "l")
    assert painted(page).count("?") == 12


def test_the_frontier_is_that_of_the_step(show):
    page = show(samples.reopening())
    page.locator("#scrubber").fill("4")
    expect(page.locator("#waiting button")).to_have_text(["B f 5", "A f 7"])
    press(page, "End")
    assert "reopened" in painted(page)


@pytest.mark.parametrize("method", ["astar", "greedy"])
def test_the_first_of_the_frontier_is_expanded_next(show, method):
    trace = Trace()
    Tiles("4 1 2 0 8 7 6 3 5").solve(method=method, trace=trace, node_limit=12)
    moments = list(trace._record.moments())
    page, expanded = show(trace), set()
    for step, (node, _, known) in enumerate(moments):
        if step > 1 and "expanded" in known and node not in expanded:
            page.locator("#scrubber").fill(str(step))
            expect(page.locator("#frontier-size")).to_have_text(str(known["frontier"] + 1))
            page.locator("#waiting button").first.click()
            expect(page.locator("#place")).to_contain_text(f"node {node.number} ")
            page.locator("#scrubber").fill(str(step + 1))
            assert "expanded" in facts(page)
            assert "frontier" not in facts(page)
            expanded.add(node)
    assert len(expanded) == 11


def test_compared_methods_stand_side_by_side_as_in_the_still_picture(show):
    trace = Trace()
    sizes = [
        m(samples.COURSE_TREE, trace=trace).stats.nodes for m in (games.minimax, games.alphabeta)
    ]
    page = show(trace)
    expect(page.locator(".counts")).to_contain_text([f"{size} nodes" for size in sizes])
    xs = page.evaluate("[...viewer.layout.x]")
    assert max(xs[:31]) < min(xs[31:])
    assert spot(page, 0)[1] == spot(page, 31)[1]
    widths = [symbol_of(labels_of(node, node.outcome, node.facts)).width for node in trace.nodes]
    still = centres(trace._record.children(), widths)
    assert [x - xs[31] for x in xs[31:]] == pytest.approx(still[31:])


def test_labels_stay_text(show):
    page = show(samples.awkward())
    assert page.title().startswith(samples.AWKWARD[0])
    for label, key in zip(samples.AWKWARD, ["ArrowDown"] + 4 * ["ArrowRight"], strict=True):
        press(page, key)
        assert page.text_content("#label") == facts(page)[label] == label
        assert page.locator("#drawing text").all_text_contents() == [label, label]
    assert page.evaluate("typeof hit") == "undefined"


def test_a_users_own_svg_is_shown_as_an_image(show):
    class Own:
        def _repr_svg_(self):
            return '<svg xmlns="http://www.w3.org/2000/svg" onload="hit=1"><circle r="9"/></svg>'

    trace = Trace(draw=lambda state: Own())
    list(samples.queens(1, trace))
    page = show(trace)
    expect(page.locator("#drawing image")).to_be_visible()
    assert page.evaluate("typeof hit") == "undefined"


def test_a_full_trace_says_so_and_paints_only_what_shows(show):
    trace = Trace()
    assert any(trace.full for _ in samples.queens(11, trace))
    page = show(trace)
    assert page.evaluate("viewer.tree.size") == 100_000
    expect(page.locator(".caution")).to_contain_text("partial")
    press(page, "n")
    expect(page.locator("#outcome")).to_have_text("solution")
    assert 3 < len(painted(page)) < 500


def test_an_endless_branch_is_marked(show):
    page = show(samples.chain(20_000))
    press(page, "End", "z")
    expect(page.locator("#outcome")).to_have_text("goes on")
    assert {"goes on", "nat(X19999)"} <= set(painted(page))


def test_a_looping_query_shows_its_answers_and_its_infinite_branch(show):
    prolog, trace = Prolog(), Trace()
    prolog.consult(shared("prolog/programs/seqs.pl"))
    prolog.once("set_prolog_flag(tree_depth, 30)")
    with pytest.raises(Stopped):
        list(prolog.query("slice_looping([a], P)", trace=trace, node_limit=200_000))
    page = show(trace)
    assert any(text.endswith("goes on") for text in painted(page))
    for answer in ("P = []", "P = []", "P = [a]"):
        press(page, "n")
        assert facts(page)["answer"] == answer


def test_an_empty_trace_opens(show):
    expect(show(Trace()).locator("aside")).to_contain_text("No node was recorded")


def test_a_notebook_gets_a_working_frame(show):
    page = show(Trace())
    page.goto("about:blank")
    page.set_content(samples.four_queens()._repr_html_())
    expect(page.frame_locator("iframe").locator("#label")).to_have_text("(1, 3, 0, 2)")
