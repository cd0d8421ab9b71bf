"""The page, driven in real browsers."""

import heapq
import html
import io
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from ariane import Stopped, Trace, games, sat, search
from ariane.prolog import Prolog
from ariane.puzzles import sudoku
from ariane.puzzles.queens import Queens
from ariane.view.labels import labels_of
from ariane.view.layout import centres
from ariane.view.symbols import symbol_of
from tests.browsers import DESKTOP, PHONE, PHONE_ON_ITS_SIDE
from tests.support import ROOT, shared
from tests.view import samples
from tests.view.pages import (
    arrows,
    double_click,
    facts,
    lettering,
    painted,
    press,
    scrub,
    spot,
    texts,
)


@pytest.fixture(scope="module")
def tab(browser):
    """One for all the tests, as a new one costs a process; with what it has complained of."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(120_000)
    expect.set_options(timeout=30_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda asked: asked.url.startswith("http") and faults.append(asked.url))
    yield page, faults
    page.close()


@pytest.fixture
def show(tab, tmp_path):
    """Open a trace. The test fails if the page complains, or asks anything of a server."""
    page, faults = tab
    faults.clear()

    def open_page(trace, size=DESKTOP, **options):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        trace.save(path, **options)
        if page.viewport_size != size:
            page.set_viewport_size(size)
        page.goto(path.as_uri())
        page.wait_for_selector("#loading", state="hidden")
        return page

    yield open_page
    assert not faults


def test_a_click_draws_the_state_and_a_double_click_folds(show):
    page = show(samples.four_queens())
    page.mouse.click(*spot(page, 2))
    expect(page.locator("#label")).to_have_text("(0, 2)")
    expect(page.locator("#outcome")).to_have_text("failure")
    expect(page.locator("#drawing text")).to_have_text(["♛", "♛"])
    double_click(page, *spot(page, 1))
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
    scrub(page, 11)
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
    corner = "() => { viewer.paint(); return viewer.pen.context.getImageData(0,0,1,1).data }"
    assert page.evaluate(corner)[0] > 200
    press(page, "t")
    assert page.evaluate(corner)[0] < 50
    press(page, "?")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_a_game_tree_hides_its_values_and_reveals_them(show):
    page = show(samples.course_game())
    expect(page.locator(".counts")).to_contain_text("27 nodes, 15 leaves, 4 cuts")
    shown = painted(page)
    assert sum(text.startswith("#") for text in shown) == 15
    assert sorted(text for text in shown if text.endswith(" cut")) == 2 * ["α cut"] + 2 * ["β cut"]
    assert {"α −∞ → 1", "5 ≥ 1"} <= set(shown)
    page.get_by_role("button", name="Hide values").click()
    assert painted(page).count("?") == 31
    assert not re.search("α|β|#|cut", "".join(painted(page)) + page.inner_text("aside"))
    press(page, *".....")
    assert painted(page).count("?") == 26
    window = {"α on entry": "−∞", "β on entry": "+∞"}
    assert facts(page) == window | {"player": "max", "value": "3", "order": "1"}
    press(page, "Home", "l")
    assert painted(page).count("?") == 12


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
    trace = Trace(6000)
    assert any(trace.full for _ in samples.queens(9, trace))
    page = show(trace)
    assert page.evaluate("viewer.tree.size") == 6000
    expect(page.locator(".notice")).to_contain_text("partial")
    press(page, "n")
    expect(page.locator("#outcome")).to_have_text("solution")
    assert 3 < len(painted(page)) < 500


def test_an_endless_branch_is_marked(show):
    page = show(samples.chain(10_000))
    press(page, "End", "z")
    expect(page.locator("#outcome")).to_have_text("goes on")
    assert {"goes on", "nat(X9999)"} <= set(painted(page))


def test_a_looping_query_shows_its_answers_and_its_infinite_branch(show):
    prolog, trace = Prolog(), Trace()
    prolog.consult(shared("prolog/programs/seqs.pl"))
    prolog.once("set_prolog_flag(tree_depth, 30)")
    with pytest.raises(Stopped):
        list(prolog.query("slice_looping([a], P)", trace=trace, node_limit=200_000))
    page = show(trace)
    assert any(text.endswith("goes on") for text in painted(page))
    for answer in ("P = []", "P = []", "P = [a]"):
        assert facts(page)["answer"] == answer
        press(page, "n")


def test_an_empty_trace_opens(show):
    expect(show(Trace()).locator("aside")).to_contain_text("No node was recorded")


def test_a_clicked_button_and_the_list_of_speeds_leave_the_keys_alone(show):
    page = show(samples.course_game())
    page.click("#values")
    page.focus("#speed")
    press(page, ".", "l")
    expect(page.locator("#step")).to_have_text("1 / ?")
    for reach in (lambda: page.focus("#speed"), lambda: page.click("#leaves")):
        page.evaluate("viewer.speed = 0")  # so that the playback never ends
        reach()
        press(page, "Space")
        expect(page.locator("#play")).to_have_attribute("aria-pressed", "true")
        press(page, "Home")
    expect(page.locator("#values")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#leaves")).to_have_attribute("aria-pressed", "false")


def test_hidden_values_look_the_same_whatever_they_are(show):
    def look():
        leaves = sorted(line["x"] for line in lettering(page) if line["text"] == "?")[::2]
        assert len({round(right - left) for left, right in pairwise(leaves)}) == 1
        return painted(page), page.inner_text("body")

    looks = []
    for tree in ("(((9 8) (10 1)) ((1 2) (7 3)))", "(((1 2) (3 4)) ((-inf 8) (9 inf)))"):
        games.alphabeta(tree, trace=(trace := Trace()))
        page = show(trace)
        press(page, "x", "ArrowDown", "h", "x", "n")
        looks.append(look())
    page.reload()
    page.wait_for_selector("#loading", state="hidden")
    assert looks[0] == looks[1] == look()
    assert painted(page).count("?") == 15


def test_the_frontier_is_that_of_the_selected_expansion(show):
    def steps(n):
        return [(10 * n + digit, 1 + (n + digit) % 7 + digit / 16) for digit in range(10)]

    heap, frontiers = [(0, 1)], []
    for _ in range(40):
        frontiers.append([str(state) for _, state in sorted(heap, key=lambda entry: entry[0])])
        cost, state = heapq.heappop(heap)
        heap += [(cost + step, child) for child, step in steps(state)]
        heap.sort(key=lambda entry: entry[0])
    search.astar(1, steps, -1, heuristic=lambda n: 0, trace=(trace := Trace()), node_limit=40)
    page = show(trace)

    def listed(at):
        chips = texts(page, f"#frontier .chips:nth-of-type({at}) .chip")
        return [chip.split()[0] for chip in chips]

    third = next(node for node in trace.nodes if node.facts.get("expanded") == 3)
    page.evaluate("node => viewer.visit(node)", third.number)
    assert texts(page, "#frontier h3") == ["Frontier before expansion 3: 19", "After it: 28"]
    assert [listed(1), listed(2)] == frontiers[2:4]
    press(page, "e", "Home", *"...")
    expect(page.locator("#step")).to_have_text("3 / 40")
    assert [listed(1), listed(2)] == frontiers[2:4]
    scrub(page, 30)
    page.get_by_text("and 62 more").click()
    assert sorted(listed(1)) == sorted(frontiers[29])


def test_a_race_goes_by_nodes_and_has_a_winner(show):
    trace = Trace()
    for method in (games.minimax, games.alphabeta):
        method("((3 12 8) (2 4 6) (14 5 2))", trace=trace)
    page = show(trace)
    expect(page.locator("#step")).to_have_text("13 / 13")
    scrub(page, 10)
    assert (texts(page, ".counts"), texts(page, ".victory")) == (2 * ["10 nodes"], ["", ""])
    press(page, ".")
    assert texts(page, ".counts") == ["11 nodes", "11 nodes, 7 leaves, 1 cut, 2 pruned"]
    assert texts(page, ".victory") == ["", "★ wins, with the fewest nodes"]
    assert texts(page, ".verdict") == ["", "value 3"]


def test_solutions_are_numbered_and_any_can_be_reached(show):
    boards = list(map(str, samples.queens(7, trace := Trace())))
    page = show(trace)
    expect(page.locator("#solution-count")).to_have_text("of 40")
    for action, number in [("", 1), ("n", 2), ("p", 1), ("p", 40), (17, 17), (999, 40), ("n", 1)]:
        if isinstance(action, int):
            page.locator("#solution").select_text()
            press(page, *str(action), "Enter")
        elif action:
            press(page, action)
        expect(page.locator("#solution")).to_have_value(str(number))
        expect(page.locator("#label")).to_have_text(boards[number - 1])


@pytest.mark.parametrize("size", [4, 6, 8], ids=["symbols", "badges", "specks"])
def test_a_fold_is_marked_and_moves_nothing(show, size):
    list(samples.queens(size, trace := Trace()))
    page = show(trace)
    second = trace._record.children()[0][1]
    watched = (0, 1, second, len(trace.nodes) - 1)
    before = [spot(page, node) for node in watched]
    double_click(page, *before[1])
    assert any(re.fullmatch(rf"\+{second - 2}( ✓)?", text) for text in painted(page))
    assert [spot(page, node) for node in watched] == before
    press(page, "0")
    assert spot(page, second) != before[2]


def test_a_small_tree_is_legible_on_opening_and_gives_its_verdict(show):
    queens, pigeons = Trace(), Trace()
    Queens(6).count(method="propagate", trace=queens)
    holes = [[4 * pigeon + hole for hole in range(1, 5)] for pigeon in range(5)]
    apart = [[-a, -b] for hole in zip(*holes, strict=True) for a in hole for b in hole if a < b]
    sat.solve(holes + apart, trace=pigeons)
    for trace in (queens, pigeons):
        assert 30 < len(trace.nodes) < 100
        page = show(trace)
        legible = [line["text"] for line in lettering(page) if line["size"] >= 7.5]
        assert len(legible) == len(trace.nodes) + 2
        assert {node.label.replace(" ", "") for node in trace.nodes} <= set(legible)
    assert "cdcl · unsatisfiable" in legible
    assert arrows(page) == sum("backjump_to" in node.facts for node in pigeons.nodes) > 0


@pytest.mark.parametrize("size", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_a_phone_shows_the_tree_the_whole_board_and_one_row_of_controls(show, size):
    sudoku.solve(sudoku.parse("." * 81), method="propagate", trace=(trace := Trace()))
    page = show(trace, size, lang="fr")
    tree, panel, board, footer = (
        page.locator(part).bounding_box() for part in ("#tree", "aside", "#drawing svg", "footer")
    )
    assert tree["width"] * tree["height"] > 0.5 * size["width"] * size["height"]
    assert footer["height"] < 50
    for start, side in (("x", "width"), ("y", "height")):
        assert panel[start] <= board[start] <= panel[start] + panel[side] - board[side]
        assert board[side] > 170
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    page.click("#more")
    page.click("#theme")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#theme")).to_be_hidden()


def test_the_printed_page_is_the_whole_tree_alone(show):
    trace = samples.four_queens()
    page = show(trace)
    press(page, "t", "+", "+", "+")
    (sheet,) = PdfReader(io.BytesIO(page.pdf())).pages
    printed = re.sub(r"\s", "", sheet.extract_text())
    assert all(node.label.replace(" ", "") in printed for node in trace.nodes)
    assert not re.search("ariane|Fold|depth", printed)


def test_the_page_in_french(show):
    page = show(samples.course_game(), lang="fr")
    assert page.get_attribute("html", "lang") == "fr"
    assert {"coupure α", "alphabeta · valeur 1"} <= set(painted(page))
    page.get_by_role("button", name="Masquer les valeurs").click()
    press(page, ".")
    assert texts(page, ".counts") == ["1 nœud"]
    assert facts(page)["α à l’entrée"] == "−∞"


def test_a_blank_page_gives_nothing_away(show):
    trace = Trace()
    games.alphabeta("((3 5) (2 9))", trace=trace)
    search.astar("S", samples.ROADS.get, "G", heuristic=samples.ESTIMATES.get, trace=trace)
    page = show(trace, blank=True)
    press(page, "h", "x", "n", "e", "Home", ".")
    assert not re.search(r"cut|value \d|cost|#\d|f \d|★", " ".join(painted(page)))
    assert not re.search("solution|pruned|expan|Frontier|node", page.inner_text("body"))
    assert page.evaluate("viewer.step") == page.evaluate("viewer.timeline.steps")


def test_the_traces_of_the_first_release_open(show, browser):
    paths = sorted((ROOT / "tests/view/traces").glob("*-v1.json"))
    assert len(paths) == 7
    for path in paths[browser.browser_type.name == "firefox" :: 2]:  # the browsers share them out
        page = show(trace := Trace.load(path))
        assert any(text.startswith(trace.searches[0].method) for text in painted(page))


def test_the_page_works_in_a_narrow_sandboxed_frame(show):
    page = show(Trace())
    page.goto("about:blank")
    source = html.escape(samples.course_game().render("html"))
    page.set_content(
        f'<iframe sandbox="allow-scripts" width="300" height="500" srcdoc="{source}"></iframe>'
        + samples.four_queens()._repr_html_()
    )
    pane, notebook = (page.locator("iframe").nth(at).content_frame for at in range(2))
    expect(notebook.locator("#label")).to_have_text("(1, 3, 0, 2)")
    expect(pane.locator("#loading")).to_be_hidden()
    for button in ("#more", "#values", "#forward"):
        pane.locator(button).click()
    expect(pane.locator("#step")).to_have_text("1 / ?")
    assert pane.locator("html").evaluate("root => root.scrollWidth") == 300
