"""The examples of the manual and of docstrings give what they show, and every link resolves."""

import doctest
import importlib
import re
import shlex
import shutil
from itertools import chain, takewhile
from pathlib import Path

import pytest

from tests.shells import why_not_portable
from tests.support import ROOT
from tests.transcripts import Shell, commands, matches, typed_and_answered

README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/*.md")]
SOURCES = sorted(ROOT.glob("src/ariane/**/*.py"))
FLAGS = doctest.ELLIPSIS
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def read(path):
    return path.read_text(encoding="utf-8")


def holding(text, paths=PAGES):
    chosen = [path for path in paths if text in read(path)]
    return [pytest.param(path, id=str(path.relative_to(ROOT))) for path in chosen]


def blocks(page, *languages):
    return [body for language, body in FENCED.findall(read(page)) if language in languages]


def prose(page):
    return FENCED.sub("", read(page))


def links(page):
    """The file and the anchor of each link or picture that points into the project."""
    text = re.sub(r"`.*?`", "", prose(page))
    found = re.findall(r"(?:\]\(|src=\")(?!https?:)([^)#\"]*)#?([^)\"]*)", text)
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


def anchors(page):
    """The names that GitHub gives to the headings."""
    headings = re.findall(r"^#+ (.*)", re.sub(r"\]\(.*?\)", "", prose(page)), re.MULTILINE)
    names = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {*names, *(f"{name}-{n}" for name in names for n in range(1, names.count(name)))}


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ARIANE_DEBUG", "1")


@pytest.fixture
def _examples():
    shutil.copytree(ROOT / "examples", "examples")


@pytest.mark.usefixtures("_examples")
@pytest.mark.parametrize("page", holding(">>> "))
def test_the_python_examples_of_a_page(page):
    text = read(page).replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


@pytest.mark.parametrize("source", holding(">>> ", SOURCES))
def test_the_examples_of_a_module(source):
    Path("examples").symlink_to(ROOT / "examples")
    name = ".".join(source.relative_to(ROOT / "src").with_suffix("").parts)
    module = importlib.import_module(name.removesuffix(".__init__"))
    assert doctest.testmod(module, optionflags=FLAGS).failed == 0


@pytest.mark.usefixtures("_examples")
@pytest.mark.parametrize("page", holding("\n$ "))
def test_the_shell_sessions_of_a_page(page):
    shell, wrong, named = Shell(), [], set()
    for line, shown in chain.from_iterable(map(commands, blocks(page, "console", ""))):
        match shlex.split(line, comments=True):
            case ["cat", file] if file not in named and not Path(file).exists():
                Path(file).write_text(shown, encoding="utf-8")  # the reader's own file
            case words:
                named.update(words)
        typed, shown = typed_and_answered(shown) if shown.startswith("?- ") else ("", shown)
        printed = shell.enter(line, typed)
        error_is_hidden = shell.status in (2, 4) and not shown.strip(".\n")
        if error_is_hidden or not matches(shown, printed):
            wrong.append(f"$ {line}\n{printed}")
    assert not wrong, "these commands print something else:\n" + "\n".join(wrong)


@pytest.mark.usefixtures("_examples")
@pytest.mark.parametrize("page", holding("```prolog"))
def test_the_prolog_examples_of_a_page(page):
    """A block's queries see its own clauses and those of the blocks above it."""
    program = ""
    for block in blocks(page, "prolog"):
        program += re.split(r"^\?- ", block, flags=re.MULTILINE)[0]
        Path("page.pl").write_text(program, encoding="utf-8")
        typed, shown = typed_and_answered(block)
        printed = Shell().enter("ariane prolog page.pl", typed)
        assert matches(shown, printed), f"{typed}gives\n{printed}"


@pytest.mark.parametrize("page", holding("ariane "))
def test_the_commands_that_are_not_run_name_real_options(page):
    lines = re.findall(r"`ariane ([a-z][^`]*)`", prose(page))
    lines += re.findall(r"^ariane (.*)$", "".join(blocks(page, "sh")), re.MULTILINE)
    shell, wrong = Shell(), []
    for line in lines:
        words = shlex.split(line, comments=True)
        words = takewhile(lambda word: not re.search(r"^[\[<>]|\||^--$|^\.\.\.$", word), words)
        # Twice, in case the last word is an option that takes the first as its value.
        words = [*words, "--help", "--help"]
        if words[0] == "prolog":  # what follows a file is the program's
            words = [*takewhile(lambda word: not word.endswith(".pl"), words), "--help"]
        printed = shell.enter(shlex.join(["ariane", *words]))
        if shell.status:
            wrong.append(f"ariane {line}\n{printed}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("page", holding("```", [*PAGES, ROOT / "CHANGELOG.md"]))
def test_the_commands_work_in_powershell_too(page):
    lines = "".join(blocks(page, "sh", "bash", "shell")).splitlines()
    lines += [line for block in blocks(page, "console", "") for line, _ in commands(block)]
    assert {line: why for line in lines if (why := why_not_portable(line))} == {}


@pytest.mark.parametrize(
    "line",
    [
        "ariane sat - < a.cnf",
        "ARIANE_DEBUG=1 ariane queens 8",
        "ariane queens 8 \\",
        "ariane queens 8 | head -n 1",
        "ariane queens 8 && ariane rooks 8",
        "ariane queens 8 2> /dev/null",
        "ariane prolog -g 'write(\"a\")'",
        'ariane prolog -g "X = $Y"',
        "ariane prolog -g main(1)",
        "ariane sudoku solve *.txt",
        "cmake -DNAME=a.b",
        ". .venv/bin/activate",
        ".venv/bin/pytest",
        'echo "a\\nb"',
        "echo a b",
        "echo $?",
    ],
)
def test_a_command_for_one_shell_is_noticed(line):
    assert why_not_portable(line)
    assert not why_not_portable(f"{line}  # PowerShell: its other form")


@pytest.mark.parametrize("page", holding("]("))
def test_links_lead_somewhere(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and file.suffix == ".md" and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_replay_tells_right_from_wrong():
    shell = Shell()
    assert shell.enter("ariane queens 4 --json > first  # a comment") == ""
    assert matches('{"solution": [...]}\n...\n', shell.enter("cat first"))
    assert not matches("91\n", shell.enter("ariane queens 8 --count"))
    assert not matches("...\n2\n", shell.enter("ariane queens 8 --count"))
    assert matches("No solution...\n", shell.enter("ariane queens 3"))
    assert shell.enter("echo $?") == "1\n"
    assert typed_and_answered("?- a(X).\nX = 1 ;\nX = 2.\n") == ("a(X).\n;\n", "X = 1 ;\nX = 2.\n")


def test_the_readme_leads_to_every_page():
    linked = {file for file, _ in links(README)}
    assert [page.name for page in PAGES if page not in {README, *linked}] == []
