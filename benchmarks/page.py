"""Writes docs/performance.md, its chart and the README's table from the stored results."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from benchmarks import chart, suites
from benchmarks.results import Group, Ratio, Results, Row, goal_is_met, mean_ratio
from benchmarks.wording import ratio_text, time_text

START, END = "<!-- speed: written by `make bench` -->", "<!-- end of speed -->"

_LONGEST_TABLE = 10
"""A group with more rows than this shows only those that fall short, and the range of the rest."""

_OPENING = """\
# Performance

<!-- Written by `make bench`. The notes are the docstrings of benchmarks/suites/. -->

A *peer* is another tool that does the same work. A ratio is the peer's time divided by ariane's, so
above 1 ariane is faster. {tally}

![The ratios of the table below, on a logarithmic scale](images/performance.svg)

Each line below gives the geometric mean of a group of rows, and links to those rows and their
method. A goal applies to that mean, or to every row if it says "each". A goal of 0.25 means at most
four times the peer's time.
"""
_UNRATED = "These suites measure other things, and have their own tables: {links}."
_METHOD = """\
## Method

{machines}

- ariane and its peers run one after the other, and their answers must agree. Times are processor
  time on one core, unless a suite's note says otherwise.
- Each comparison is repeated for a few seconds, and each tool's best time counts. A long one runs
  once. On a shared machine, a ratio can change by a third between runs.
- If a peer has several settings, all are tried. The fastest counts, and is named in parentheses.
  The others may be stopped once they are far behind.
- "Over" means that the peer was stopped before it finished, so the true ratio is higher.
- A long table shows its losses and missed goals, and the range of its other rows.
  `benchmarks/results.json` has every row.

Each section below is one suite. `make bench` runs them all, and rewrites this page, its chart and
the README's table. `python -m benchmarks sat sudoku` runs only those two. A trial with `--only`,
`--quick` or `--rounds` changes no file, unless you add `--save`.

To get the peers, install the extra `bench` and the Debian packages `swi-prolog-nox`, `gprolog`,
`minizinc`, `flatzinc`, `minisat`, `cadical`, `qqwing` and `chromium`. Public problem files are read
from `../shared/data/`. The benchmarks need Linux or macOS.
"""


def write(root: Path, stored: Mapping[str, Results]) -> None:
    ordered = {name: stored.get(name, Results()) for name in suites.NAMES}
    readme = root / "README.md"
    files = {
        root / "docs/performance.md": render(ordered),
        root / "docs/images/performance.svg": chart.draw(ordered),
        readme: with_headlines(readme.read_text(encoding="utf-8"), ordered),
    }
    for path, text in files.items():
        path.write_text(text, encoding="utf-8")


def render(stored: Mapping[str, Results]) -> str:
    heads = ("Work", "Peer", "Ratio", "Rows lost", "Goal")
    lines = [
        _summary(name, group, rows)
        for name, results in stored.items()
        for group, rows in results.groups.items()
    ]
    unrated = [name for name, results in stored.items() if results.tables and not results.groups]
    parts = [
        _OPENING.format(tally=_tally(stored)),
        *_warnings(stored),
        _table(heads, lines, "llrrl"),
        *([_UNRATED.format(links=_links(unrated))] if unrated else []),
        _METHOD.format(machines=_machines(stored)),
        *(_section(name, results) for name, results in stored.items()),
    ]
    return "\n\n".join(part.strip() for part in parts) + "\n"


def with_headlines(readme: str, stored: Mapping[str, Results]) -> str:
    if START not in readme or END not in readme:
        print(f"README.md is left alone: it needs {START} and {END} around its table")
        return readme
    lines = [
        [
            f"[{group.title}](docs/performance.md#{name})" + " (a trial run)" * bool(results.trial),
            group.peer,
            _marked(mean_ratio(rows)) or "not run",
        ]
        for name, results in stored.items()
        for group, rows in results.groups.items()
        if group.headline
    ]
    table = _table(("Work", "Peer", "Ratio"), lines, "llr")
    return f"{readme.partition(START)[0]}{START}\n\n{table}\n\n{END}{readme.partition(END)[2]}"


def _summary(suite: str, group: Group, rows: Sequence[Row]) -> list[str]:
    losses = sum(row.ratio.is_loss for row in rows if row.ratio)
    return [
        f"[{group.title}](#{suite})",
        group.peer,
        _marked(mean_ratio(rows)),
        f"{losses} of {len(rows)}" if losses else "",
        _goal(group, rows),
    ]


def _group_table(group: Group, rows: Sequence[Row]) -> str:
    wins = [row for row in rows if _is_clear_win(group, row)] if len(rows) > _LONGEST_TABLE else []
    lines = [_cells(group, row) for row in rows if row not in wins]
    if wins:
        ratios = sorted((row.ratio for row in wins), key=lambda ratio: ratio.value)
        name = f"the other {len(wins)} rows" if lines else f"all {len(wins)} rows"
        lines.append([name, "", "", f"{ratio_text(ratios[0])} to {ratio_text(ratios[-1])}"])
    return _table((group.title, "ariane", group.peer, "Ratio"), lines, "lrrr")


def _is_clear_win(group: Group, row: Row) -> bool:
    return row.ratio is not None and not row.ratio.is_loss and not _misses_its_goal(group, row)


def _misses_its_goal(group: Group, row: Row) -> bool:
    return group.each and goal_is_met(group, [row]) is False


def _cells(group: Group, row: Row) -> list[str]:
    if not row.ratio:
        return [row.work, time_text(row.ours), row.remark, ""]
    setting = f" ({row.remark})" if row.remark else ""
    verdict = ", **goal missed**" if _misses_its_goal(group, row) else ""
    times = [time_text(row.ours), time_text(row.theirs) + setting]
    return [row.work, *times, _marked(row.ratio) + verdict]


def _marked(ratio: Ratio | None) -> str:
    if ratio is None:
        return ""
    if ratio.is_loss:
        return f"**{ratio_text(ratio)} ▼ loss**"
    return ratio_text(ratio)


def _goal(group: Group, rows: Sequence[Row]) -> str:
    if group.goal is None:
        return ""
    verdict = {True: "met", False: "**missed**", None: "not measured"}[goal_is_met(group, rows)]
    return f"{group.goal:.3g}{' each' * (group.each and len(rows) > 1)}: {verdict}"


def _tally(stored: Mapping[str, Results]) -> str:
    groups = [pair for results in stored.values() for pair in results.groups.items()]
    ratios = [row.ratio for _, rows in groups for row in rows if row.ratio]
    losses = sum(ratio.is_loss for ratio in ratios)
    verdicts = [goal_is_met(group, rows) for group, rows in groups if group.goal]
    return (
        f"It is slower on {losses} of the {len(ratios)} rows, "
        f"and meets {verdicts.count(True)} of its {len(verdicts)} goals."
    )


def _warnings(stored: Mapping[str, Results]) -> Iterator[str]:
    kinds = {
        "Not measured yet": [name for name, r in stored.items() if not r.day],
        "From a trial, not a full run": [name for name, r in stored.items() if r.trial],
        "Failed in the last run": [name for name, r in stored.items() if r.failure],
    }
    for kind, names in kinds.items():
        if names:
            yield f"**{kind}:** {_links(names)}."


def _links(names: Iterable[str]) -> str:
    return ", ".join(f"[{name}](#{name})" for name in names)


def _machines(stored: Mapping[str, Results]) -> str:
    users: dict[str, list[str]] = {}
    for name, results in stored.items():
        if results.machine:
            users.setdefault(results.machine, []).append(name)
    if len(users) == 1:
        return f"{next(iter(users))}."
    return "\n\n".join(f"For {', '.join(names)}: {machine}." for machine, names in users.items())


def _section(name: str, results: Results) -> str:
    source = Path(suites.__file__).with_name(f"{name}.py").read_text(encoding="utf-8")
    facts = []
    if results.day:
        trial = f" with `{results.trial}`" * bool(results.trial)
        facts.append(f"Run on {results.day}{trial}, in {results.seconds:.0f} s.")
    if results.peers:
        facts.append(f"Versions: {', '.join(results.peers)}.")
    if results.failure:
        facts.append(f"**The last run failed** (`{results.failure.replace('`', '')}`).")
    tables = [_group_table(group, rows) for group, rows in results.groups.items()]
    tables += [
        _table(heads, lines, "l" + "r" * (len(heads) - 1))
        for heads, lines in results.tables.items()
    ]
    parts = [f"## {name}", ast.get_docstring(ast.parse(source)), *tables, " ".join(facts)]
    return "\n\n".join(filter(None, parts))


def _table(heads: Sequence[str], lines: Iterable[Sequence[str]], alignment: str) -> str:
    def written(cells: Iterable[str]) -> str:
        return "| " + " | ".join(re.sub(r"([|<])", r"\\\1", cell) for cell in cells) + " |"

    rule = "|" + "|".join({"l": "---", "r": "--:"}[side] for side in alignment) + "|"
    return "\n".join([written(heads), rule, *map(written, lines)])
