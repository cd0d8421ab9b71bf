"""Writes docs/performance.md, its chart and the README's table from the stored results."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from benchmarks import chart, suites
from benchmarks.results import Group, Ratio, Results, Row, goal_is_met, mean_ratio
from benchmarks.wording import ratio_text, time_text

START, END = "<!-- speed: written by `make bench` -->", "<!-- end of speed -->"

_OPENING = """\
# Performance

<!-- Written by `make bench`. The notes are the docstrings of benchmarks/suites/. -->

A *peer* is another tool that does the same work. A ratio is the peer's time divided by ariane's, so
above 1 ariane is faster.
{tally}

![The ratios of the table below, on a logarithmic scale](images/performance.svg)
"""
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
- A line in bold gives the geometric mean of the rows under it. Its goal applies to that mean, or to
  every row if it says "each". A goal of 0.25 means at most four times the peer's time.

| Command | Does |
|---|---|
| `make bench` | Runs every suite, then rewrites this page, its chart and the README's table |
| `python -m benchmarks sat sudoku` | Runs only those suites, and replaces their rows |
| `... --only TEXT`, `--quick`, `--rounds N` | A trial, which changes no file without `--save` |
| `python -m benchmarks --redraw` | Rewrites the page from `benchmarks/results.json` |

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
    heads = ("Work", "ariane", "Peer", "Its time", "Ratio", "Goal")
    lines = [
        line
        for name, results in stored.items()
        for group, rows in results.groups.items()
        for line in _group_lines(name, group, rows)
    ]
    parts = [
        _OPENING.format(tally=_tally(stored)),
        *_warnings(stored),
        _table(heads, lines, "lrlrrl"),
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


def _group_lines(suite: str, group: Group, rows: Sequence[Row]) -> Iterator[list[str]]:
    title = f"**[{group.title}](#{suite})**"
    if len(rows) == 1:
        yield [f"{title}: {rows[0].work}", *_cells(group, rows[0]), _goal(group, rows)]
        return
    mean = _marked(mean_ratio(rows), bold=True)
    yield [title, "", f"**{group.peer}**", "", mean, _goal(group, rows)]
    for row in rows:
        missed = group.each and goal_is_met(group, [row]) is False
        yield [row.work, *_cells(group, row), "**missed**" * missed]


def _cells(group: Group, row: Row) -> list[str]:
    if not row.ratio:
        return [time_text(row.ours), group.peer, row.remark, ""]
    peer = f"{group.peer} ({row.remark})" if row.remark else group.peer
    return [time_text(row.ours), peer, time_text(row.theirs), _marked(row.ratio)]


def _marked(ratio: Ratio | None, bold: bool = False) -> str:
    if ratio is None:
        return ""
    if ratio.is_loss:
        return f"**{ratio_text(ratio)} ▼ loss**"
    return f"**{ratio_text(ratio)}**" if bold else ratio_text(ratio)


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
            yield f"**{kind}:** {', '.join(f'[{name}](#{name})' for name in names)}."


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
    tables = [
        _table(heads, lines, "l" + "r" * (len(heads) - 1))
        for heads, lines in results.tables.items()
    ]
    parts = [f"### {name}", ast.get_docstring(ast.parse(source)), *tables, " ".join(facts)]
    return "\n\n".join(filter(None, parts))


def _table(heads: Sequence[str], lines: Iterable[Sequence[str]], alignment: str) -> str:
    def written(cells: Iterable[str]) -> str:
        return "| " + " | ".join(re.sub(r"([|<])", r"\\\1", cell) for cell in cells) + " |"

    rule = "|" + "|".join({"l": "---", "r": "--:"}[side] for side in alignment) + "|"
    return "\n".join([written(heads), rule, *map(written, lines)])
