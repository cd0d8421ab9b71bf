"""Compares what the installed swipl has with what ariane has.

`python -m tests.prolog.unsupported` rewrites the list of what is absent, in the package and in the
manual.
"""

import subprocess
import textwrap
from collections import defaultdict
from functools import cache
from pathlib import Path

from ariane.prolog import Prolog, exports, unsupported
from ariane.prolog.exports import autoloadable
from tests.support import program

LIBRARY, LIST = Path(exports.LIBRARY), Path(unsupported.LIST)
PAGE = Path(__file__).parents[2] / "docs" / "prolog-libraries.md"
MARK = "<!-- python -m tests.prolog.unsupported writes the rest of this page. -->\n"
# Folders of which a program names single files. Of the others, ariane has all or nothing.
_OPEN_FOLDERS = ("clp", "dcg", "http")
_SURVEY = Path(__file__).parent / "programs" / "survey.pl"


def _name(path, root):
    return path.relative_to(root).with_suffix("").as_posix()


def shipped():
    return {_name(path, LIBRARY) for path in LIBRARY.rglob("*.pl")}


@cache
def swipl():
    """Its libraries, what it has without asking, and the exports of the libraries that we share."""
    run = [program("swipl"), "-q", "-g", "main", "-t", "halt", _SURVEY, "--"]

    def lines(*libraries):
        return subprocess.check_output([*run, *libraries], text=True, timeout=60).splitlines()

    root = Path(lines()[0])
    files = {_name(path, root) for path in root.rglob("*.pl") if path.stem != "INDEX"}
    found = {"always": defaultdict(set), "exported": defaultdict(set)}
    common = sorted(name for name in files if {name, name.removeprefix("clp/")} & shipped())
    found["exported"].update({name: set() for name in common})
    for line in lines(*common)[1:]:
        kind, home, indicator = line.split("\t")
        found[kind][home].add(indicator)
    return files, found["always"], found["exported"]


def _defined(engine, module):
    return {f"{found.name}/{found.arity}" for found in engine._engine.database.predicates(module)}


@cache
def with_all_libraries():
    """An engine that has loaded each library into a module of its own, and what each exports."""
    engine, exports = Prolog(), {}
    for name in swipl()[2]:
        goal = (
            "use_module(Into:library(Name)), exists_source(library(Name), File),"
            "module_property(Home, file(File)), module_property(Home, exports(Exports))"
        )
        answer = engine.once(goal, Into=f"into {name}", Name=name)
        exports[name] = {"{}/{}".format(*export.args) for export in answer["Exports"]}
    return engine, exports


def absent():
    """The libraries, the built-ins, what our libraries lack, and other libraries' predicates."""
    files, always, exported = swipl()
    engine, ours = with_all_libraries()
    there = _defined(engine, "system") | {f"{name}/{arity}" for name, arity in autoloadable()}
    libraries = set()
    for name in files - exported.keys():
        folder, *rest = name.split("/")
        is_whole = rest and (folder not in _OPEN_FOLDERS or len(rest) > 1)
        if not is_whole:
            libraries.add(name.removeprefix("clp/"))
        elif folder not in (*_OPEN_FOLDERS, "chr"):
            libraries.add(f"{folder}/*")
    lacking = {name.removeprefix("clp/"): exported[name] - ours[name] for name in exported}
    others = set().union(*(always[name] for name in always.keys() - {"system"}))
    built_in = always["system"] - there
    lacking = {name: sorted(missing) for name, missing in sorted(lacking.items()) if missing}
    return sorted(libraries), sorted(built_in), lacking, sorted(others - there)


def texts():
    """The package's list and the manual's page, as they should be."""
    libraries, built_in, lacking, others = absent()
    rows = {"libraries": libraries, "built-in": built_in, "autoloaded": others, **lacking}
    listed = (
        "# What SWI-Prolog has and ariane lacks. python -m tests.prolog.unsupported writes it.\n"
    )
    listed += "".join(f"{title}: {' '.join(words)}\n" for title, words in rows.items())

    def quoted(words):
        return ", ".join(f"`{word}`" for word in words)

    def paragraph(words):
        return textwrap.fill(quoted(words) + ".", 110, break_on_hyphens=False)

    table = "".join(f"| `{name}` | {quoted(words)} |\n" for name, words in lacking.items())
    page = (
        f"{PAGE.read_text('utf-8').partition(MARK)[0]}{MARK}\n"
        f"### Parts of libraries\n\n| Library | Lacks |\n|---|---|\n{table}\n"
        f"### Built-in predicates\n\n{paragraph(built_in)}\n\n"
        f"### Whole libraries\n\n{paragraph(libraries)}\n"
    )
    return listed, page


if __name__ == "__main__":
    for path, text in zip((LIST, PAGE), texts(), strict=True):
        path.write_text(text, encoding="utf-8")
