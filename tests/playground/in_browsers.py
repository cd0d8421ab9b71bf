"""The built site, in Chromium and Firefox. `make test-browsers` builds it and runs this.

Starting Python takes seconds, so the tests of a browser share one page where they can.
"""

import os
import re
import shutil
import time

import pytest
from playwright.sync_api import expect

from playground import catalogue
from playground.places import SITE
from playground.publishing import write_entrance
from playground.serving import served
from tests.browsers import DESKTOP, PHONE, PHONE_ON_ITS_SIDE

PATIENCE = 120_000
expect.set_options(timeout=PATIENCE)


class Visit:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.output = page.locator("#output")
        self.code = page.locator(".cm-content")
        self.tree = page.frame_locator("#viewer iframe")
        self.errors, self.requests = [], []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, fragment=""):
        self.page.goto(self.address + fragment)
        self.page.wait_for_selector("body.started")
        return self

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("body.started")

    def write(self, language, text):
        self.page.click("#open")
        self.page.click(f"#new-{language}")
        self.page.keyboard.insert_text(text)

    def example(self, name):
        self.page.click("#open")
        self.page.click(f"[data-example='{name}']")

    def press(self, button):
        self.page.click(f"#{button}")
        self.settle()

    def settle(self):
        expect(self.output).to_have_attribute("aria-busy", "false")

    def python(self, text):
        self.write("python", text)
        self.press("run")
        return self.output.inner_text()

    def ask(self, query):
        self.page.fill("#query", query)
        self.page.press("#query", "Enter")

    def link(self):
        self.page.click("#share")
        expect(self.page.locator("#link")).to_be_visible()
        link = self.page.input_value("#link")
        self.page.keyboard.press("Escape")
        return link[link.index("#") :]


@pytest.fixture(scope="module")
def shared(browser):
    with served(SITE) as address, browser.new_context(viewport=DESKTOP) as context:
        yield Visit(context.new_page(), address).open()


@pytest.fixture
def visit(shared):
    yield shared
    errors, shared.errors = shared.errors, []
    assert errors == []
    own = (shared.address, "blob:", "data:", "about:")
    assert [address for address in shared.requests if not address.startswith(own)] == []


def test_answers_come_one_at_a_time_with_their_tree(visit):
    visit.example("queens")
    visit.press("run")
    pictures = visit.output.locator("img")
    expect(pictures).to_have_count(1)
    assert pictures.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
    expect(visit.tree.locator("#searches")).to_contain_text("1 solution")
    visit.press("next")
    expect(pictures).to_have_count(2)
    expect(visit.tree.locator("#searches")).to_contain_text("2 solutions")
    visit.press("all")
    expect(visit.output).to_contain_text("That is all: 4 answers.")
    expect(visit.page.locator("#next")).to_have_attribute("aria-disabled", "true")


def test_prolog_by_keyboard_alone(visit):
    visit.write("prolog", "% ?- p(X).\np(1).\np('é').")
    keyboard = visit.page.keyboard
    for key in ("Escape", "Tab", "Tab", "Enter"):  # past the divider, to the suggested query
        keyboard.press(key)
    expect(visit.page.locator("#next")).to_have_attribute("aria-disabled", "false")
    keyboard.press("Control+Shift+Enter")
    expect(visit.output.locator("pre")).to_have_text(["?- p(X).", "X = 1 ;", "X = é."])
    expect(visit.tree.locator("#searches")).to_contain_text("2 solutions")


def test_an_error_leads_to_its_line(visit):
    assert "ZeroDivisionError" in visit.python("x = 1\ny = x / 0\nz = 2")
    expect(visit.page.locator(".faulty")).to_have_text("y = x / 0")
    visit.output.get_by_text("Go to line 2").click()
    expect(visit.code).to_be_focused()


def test_stop_ends_a_native_search_and_keeps_its_tree_and_the_database(visit):
    visit.write("prolog", ":- dynamic seen/0.\nloop :- loop.")
    visit.ask("assertz(seen), writeln(started), loop.")
    expect(visit.output.locator(".printed")).to_contain_text("started")
    visit.press("stop")
    expect(visit.output).to_contain_text("Stopped.")
    expect(visit.tree.locator("#searches")).to_contain_text("resolution")
    visit.ask("seen.")
    expect(visit.output.locator(".binding")).to_have_text("true.")


@pytest.mark.parametrize("flood", ["print(n)", "display(n)", "print('x' * 9999, end='')"])
def test_a_flood_of_output_leaves_the_page_small_and_stoppable(visit, flood):
    visit.write("python", f"import itertools\nfor n in itertools.count(): {flood}")
    visit.page.click("#run")
    expect(visit.output).to_have_attribute("data-dropped", re.compile("Earlier"))
    visit.page.keyboard.press("Escape")
    expect(visit.output.locator(".note")).to_have_text("Stopped.")
    assert len(visit.output.inner_text()) < 250_000


def test_a_program_that_ignores_stop_is_ended_too(visit):
    loop = "while True:\n  try:\n    while True: pass\n  except BaseException: pass"
    visit.write("python", f"print('started')\n{loop}")
    visit.page.click("#run")
    expect(visit.output).to_contain_text("started")
    visit.press("stop")
    expect(visit.output).to_contain_text("Stopped.")
    assert visit.python("6 * 7") == "42"


def test_a_deep_structure_is_freed_and_a_crash_is_survived(visit):
    assert visit.python("x = ()\nfor _ in range(100_000): x = (x,)\ndel x\n'freed'") == "freed"
    crashed = visit.python("import os\nos.abort()")
    assert "started again" in crashed
    assert "most recent call" not in crashed
    assert visit.python("6 * 7") == "42"


def test_what_a_program_shows_stays_text(visit):
    markup = "<img src=x onerror=top.document.title=1><script>top.document.title=1</script>"
    program = f"""from ariane import Trace, search
text = {markup!r}
class Picture:
    def _repr_svg_(self): return f'<svg xmlns="http://www.w3.org/2000/svg">{{text}}</svg>'
print(text); display(text, Picture())
trace = Trace(); list(search.backtrack(text, lambda s: [], bool, trace=trace))
raise ValueError(text)"""
    assert visit.python(program).count(markup) == 3
    expect(visit.tree.locator("#searches")).to_contain_text("1 solution")
    assert visit.output.locator("script, svg, [onerror]").count() == 0
    assert visit.page.get_attribute("#viewer iframe", "sandbox") == "allow-scripts"
    assert visit.page.title() == "Untitled · ariane"


def test_a_program_cannot_reach_the_sites_storage(visit):
    names = ["caches", "indexedDB", "localStorage", "Worker", "document"]
    assert visit.python(f"import js\n[name for name in {names} if hasattr(js, name)]") == "[]"


def test_a_written_file_is_offered(visit):
    visit.python("from pathlib import Path\nPath('notes.txt').write_text('é')")
    expect(visit.output.get_by_role("button")).to_have_text("↓ notes.txt")


def test_a_saved_file_opens_as_its_text(visit, tmp_path):
    (path := tmp_path / "cours.pl").write_bytes("p(é).\r\n".encode("utf-16"))
    visit.page.set_input_files("#file", path)
    expect(visit.page.locator("#name")).to_have_value("cours")
    visit.ask("p(X)")
    expect(visit.output.locator(".binding")).to_have_text("X = é.")
    path.write_bytes("p(é).".encode("latin-1"))
    visit.page.set_input_files("#file", path)
    expect(visit.page.locator("#notice")).to_contain_text("not text in UTF-8")


def test_french(visit):
    visit.example("cryptarithms")
    visit.press("run")
    visit.press("lang")
    try:
        expect(visit.page.locator("#run")).to_have_text("Exécuter")
        expect(visit.code).to_contain_text("Donner à chaque lettre")
        expect(visit.output).to_contain_text("Réponse 1")
        expect(visit.tree.locator("#searches")).to_contain_text("nœud")
    finally:
        visit.press("lang")


@pytest.mark.parametrize("size", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_a_phone_shows_one_pane_at_a_time(visit, size):
    page = visit.page
    page.set_viewport_size(size)
    try:
        visit.example("family")
        expect(visit.code).to_be_visible()
        visit.press("run")
        expect(visit.output.locator(".binding")).to_be_visible()
        expect(visit.code).to_be_hidden()
        page.click("#tabs [value=tree]")
        visit.press("next")
        expect(visit.tree.locator("canvas#tree")).to_be_visible()
        for button in page.locator("header button, #buttons button").all():
            expect(button).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    finally:
        page.set_viewport_size(DESKTOP)


def test_every_example_runs(visit, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("one browser is enough")
    for group in catalogue.groups():
        for example in group.examples:
            visit.page.evaluate("id => location.hash = `example=${id}`", example.id)
            expect(visit.page.locator("#name")).to_have_value(example.name["en"])
            visit.press("run")
            assert visit.output.locator(".error, .warning").all_inner_texts() == [], example.id
            assert visit.output.locator(".binding, .printed, .value, img").count(), example.id


def test_a_link_shows_its_program_and_neither_runs_it_nor_touches_the_visitors(visit):
    visit.write("python", "print('from a friend: é ✓')")
    link = visit.link()
    visit.write("python", "mine = 1")
    visit.page.fill("#name", "homework")
    visit.open(link)
    expect(visit.code).to_have_text("print('from a friend: é ✓')")
    expect(visit.page.locator("#notice")).to_contain_text("came with a link")
    visit.reload()
    expect(visit.page.locator("#status")).to_have_text("Ready")
    assert visit.output.inner_text() == ""
    visit.press("run")
    assert visit.output.inner_text().strip() == "from a friend: é ✓"
    visit.code.click()
    visit.page.keyboard.insert_text("# edited")
    visit.page.click("#open")
    visit.page.locator("#own").get_by_text("homework").click()
    expect(visit.code).to_have_text("mine = 1")
    visit.open(link[:-9])
    expect(visit.page.locator("#notice")).to_contain_text("damaged")
    expect(visit.code).to_have_text("mine = 1")


def test_work_survives_an_update_and_then_a_reload_offline(browser, tmp_path):
    site = shutil.copytree(SITE, tmp_path / "class")
    with browser.new_context(viewport=DESKTOP) as context:
        with served(site) as address:
            visit = Visit(context.new_page(), address).open()
            visit.write("python", "import ariane\nariane.sat.count([[1, 2]])")
            expect(visit.page.locator("#offline")).not_to_have_attribute("hidden", "")

            page = (site / "index.html").read_text(encoding="utf-8")
            page = re.sub(r'(name="version" content=)"\w+"', r'\1"$version"', page)
            write_entrance(site, page.replace("<header>", "<header id='second'>"))
            for name in ("index.html", "service-worker.js"):  # the server counts whole seconds
                os.utime(site / name, (time.time() + 5,) * 2)
            visit.reload()
            expect(visit.page.locator("#notice")).to_contain_text("A new version is ready")
        visit.reload()
        expect(visit.page.locator("#second")).to_be_visible()
        visit.press("run")
        assert visit.output.inner_text() == "3"
