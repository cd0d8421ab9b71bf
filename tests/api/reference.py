"""Writes docs/api.md from the code: `python -m tests.api.reference`."""

import ast
import importlib
import inspect
import math
import pkgutil
import re
import textwrap
from enum import Enum
from pathlib import Path

import ariane
from ariane.base.budget import Limits
from ariane.parallel.options import BatchOptions, Options

PAGE = Path(__file__).parents[2] / "docs/api.md"

ENGINES = ["cp", "sat", "search", "games", "graphs", "prolog", "parallel", "view", "puzzles"]
PUZZLES = [m.name for m in pkgutil.iter_modules(ariane.puzzles.__path__) if m.name != "common"]
MODULES = ["ariane", *(f"ariane.{x}" for x in ENGINES), *(f"ariane.puzzles.{x}" for x in PUZZLES)]

# Users receive these classes from ariane, so how they are built is our own business.
RECEIVED = {
    *("AllPairs", "Analysis", "AndOrGraph", "Answer", "BatchAnswer", "BoardGame", "BoolVar"),
    *("Choice", "Constraint", "Count", "CycleCover", "CycleResult", "Domains", "Estimate"),
    *("Explanation", "Expression", "GameResult", "Group", "Halt", "HeuristicReport", "Improper"),
    *(
        "Inconsistency",
        "IntVar",
        "Interval",
        "Span",
        "JournalError",
        "Layout",
        "MagicFigure",
        "Map",
        "Orders",
    ),
    *(
        "Overestimate",
        "Progress",
        "Query",
        "Result",
        "SatResult",
        "Scenario",
        "Solution",
        "Solutions",
    ),
    *("SolutionGraph", "Stats", "Step", "Steps", "Stopped", "Verdict"),
}
PROTOCOLS = [ariane.Listener, ariane.games.Game]
KEYWORDS = {
    Limits: "Every search takes these; see [Results, limits and errors](results.md).",
    BatchOptions: "For a batch, whose items can run in parallel.",
    Options: "For a search that can use workers; see [Long searches](parallel.md).",
}

INTRODUCTION = """\
# API reference

Everything on this page is public. So are the other names that the user's pages of the manual show,
such as the counters of `stats` and the facts of a trace. If a release breaks one, the
[changelog](../CHANGELOG.md) gives the upgrade step. Any other module, name or attribute is private,
with or without an underscore. `help(name)` tells more than this page.

| Convention | Meaning |
|---|---|
| `solve`, `solutions`, `count` | [One answer, all of them, their number](results.md) |
| `method="auto"` | The default of every `method=`. `METHODS` or `.methods` names the others |
| `read…(source)`, `parse…(text)` | From a path, an open file or `"-"`; from a string |
| `write…(what, where)` | An existing file is replaced only by a complete one |
| A class without parentheses | You receive its instances from ariane, and do not build them |

`python -m tests.api.reference` writes this page.
"""


def page():
    lines = [
        INTRODUCTION,
        "## Keywords",
        "",
        "In a signature, `**Limits`, `**BatchOptions` and `**Options` stand for these keywords.",
        "",
    ]
    for keywords, meaning in KEYWORDS.items():
        names = ", ".join(f"{name}=None" for name in keywords.__annotations__)
        lines.append(f"- `{keywords.__name__}(*, {names})`: {meaning}")
    homes = {}
    for module in map(importlib.import_module, MODULES):
        lines += ["", f"## {module.__name__}", "", summary(module.__doc__), ""]
        again = [name for name in module.__all__ if id(getattr(module, name)) in homes]
        for name in sorted(set(module.__all__) - set(again)):
            homes[id(getattr(module, name))] = module
            lines += described(module, name)
        if again:
            lines.append(f"- Also {spans(again)}, as in [ariane](#ariane).")
    return "\n".join(lines) + "\n"


def described(module, name):
    thing = getattr(module, name)
    if inspect.isfunction(thing):
        return [f"- `{name}{signature(thing)}`: {summary(thing.__doc__)}"]
    if inspect.isclass(thing):
        return described_class(name, thing)
    values = [f"  - Holds {spans(map(quoted, thing))}."] if isinstance(thing, tuple) else []
    return [f"- `{name}`: {summary(constant_doc(module, name))}", *values]


def described_class(name, cls):
    bases = [base for base in cls.__mro__[1:] if is_public(base)]
    inherited = {ancestor for base in bases for ancestor in base.__mro__}
    own = [c for c in cls.__mro__ if c.__module__.startswith("ariane") and c not in inherited]
    protocols = [p for p in PROTOCOLS if p is not cls and not bases and follows(cls, p)]
    attributes, methods = [], {}
    for owner in own:
        slots = vars(owner).get("__slots__", ())
        for member in [*inspect.get_annotations(owner), *slots, *vars(owner)]:
            value = inspect.getattr_static(cls, member, None)
            function = getattr(value, "__func__", value)
            if member.startswith("_") or any(member in vars(p) for p in protocols):
                continue
            if not inspect.isfunction(function):
                if not any(member in members_of(base) for base in bases):
                    attributes.append(f".{member}")
            elif not any(takes_the_same(function, getattr(base, member, None)) for base in bases):
                doc = inspect.getdoc(getattr(cls, member))
                text = summary(doc) + " Call it on the class." * isinstance(value, classmethod)
                methods[member] = f"  - `.{member}{signature(function)}`: {text}"
    facts = []
    if kinds := [b.__name__ for b in bases if not any(b in other.__mro__[1:] for other in bases)]:
        facts.append(f"Extends {spans(kinds)}.")
    if protocols:
        facts.append(f"Is a {spans(p.__name__ for p in protocols)}.")
    if attributes:
        facts.append(f"Has {spans(dict.fromkeys(attributes))}.")
    if "methods" in vars(cls):
        facts.append(f"Its methods are {spans(map(quoted, cls.methods))}.")
    built = not (name in RECEIVED or issubclass(cls, Enum) or cls in PROTOCOLS)
    call = parameters(cls) if built and has_constructor(cls) else ""
    heading = f"- `{name}{call}`: {summary(cls.__doc__)}"
    return [heading, *(["  - " + " ".join(facts)] if facts else []), *methods.values()]


def is_public(cls):
    modules = map(importlib.import_module, MODULES)
    return cls in (ValueError, UserWarning, int, list, dict, tuple, str) or any(
        cls.__name__ in m.__all__ and getattr(m, cls.__name__) is cls for m in modules
    )


def follows(cls, protocol):
    return all(hasattr(cls, name) for name in vars(protocol) if not name.startswith("_"))


def has_constructor(cls):
    return not issubclass(cls, BaseException) or inspect.isfunction(cls.__init__)


def members_of(cls):
    return {*dir(cls), *(name for c in cls.__mro__ for name in inspect.get_annotations(c))}


def takes_the_same(function, other):
    return inspect.isfunction(other) and parameters(function) == parameters(other)


def signature(function):
    """The result's type is taken as it is written: its `repr` varies with Python's version."""
    result = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0].returns
    written = re.sub(r"\b(ar|builtins)\.|'", "", ast.unparse(result))
    shown = re.sub(r"<class '(\w+)'>", r"\1", parameters(function))
    return shown + ("" if written in ("None", "Any") else f" -> {written}")


def parameters(function):
    shown = []
    for p in inspect.signature(function).parameters.values():
        unpacked = re.search(r"Unpack|\*", str(p.annotation)) and p.kind is p.VAR_KEYWORD
        name = re.findall(r"\w+", str(p.annotation))[-1] if unpacked else p.name
        default = p.empty if p.default is p.empty else Written(p.default)
        if name not in ("self", "cls", "_misplaced"):
            shown.append(p.replace(name=name, default=default, annotation=p.empty))
    return str(inspect.Signature(shown))


class Written:
    """A default, as a caller would write it."""

    def __init__(self, value):
        self.value = value

    def __repr__(self):
        if type(self.value) is object or repr(self.value) == "<factory>":
            return "..."
        return quoted(self.value) if isinstance(self.value, str) else repr(self.value)


def constant_doc(module, name):
    """The string that follows the constant's assignment."""
    source = Path(module.__file__)
    for file in source.parent.rglob("*.py") if source.name == "__init__.py" else [source]:
        pattern = rf'^{name}\b[^\n]*\n"""(.*?)"""'
        if match := re.search(pattern, file.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL):
            return match[1]
    return None


def summary(doc):
    """The first sentence."""
    paragraph = " ".join((doc or "UNDOCUMENTED").strip().split("\n\n")[0].split())
    return re.split(r"(?<=[^.]\.) (?=[A-Z`\"])", paragraph)[0]


def quoted(text):
    return f'"{text}"'


def spans(names):
    return ", ".join(f"`{name}`" for name in names)


def promises(text):
    """What a page lists, as {(module, name, member): parameters, or None}."""
    found, module, owner = {}, None, None
    for line in text.splitlines():
        if line.startswith("## "):
            module = line[3:]
        elif entry := re.match(r"(  )?- `([.\w]+)(\(.*?\))?(?: -> [^`]*)?`: ", line):
            owner = owner if entry[1] else entry[2]
            found[module, owner, entry[2] if entry[1] else ""] = entry[3]
        elif line.startswith("- Also"):
            found |= {(module, name, ""): None for name in re.findall("`(.*?)`", line)}
        elif line.startswith("  - "):
            found |= {(module, owner, fact): None for fact in re.findall("`(.*?)`", line)}
    return found


def breaks(released, now):
    """Each of the promises `released` that those of `now` do not keep."""
    return [
        key
        for key, before in released.items()
        if key not in now or (before and not (now[key] and accepts(now[key], before)))
    ]


def accepts(now, before):
    """Whether every call that the parameters `before` allowed still means the same."""
    new, old = (eval(f"lambda {text[1:-1]}: 0", {"inf": math.inf}) for text in (now, before))
    new, old = (inspect.signature(f).parameters for f in (new, old))
    positional = [name for name, p in old.items() if p.kind <= p.VAR_POSITIONAL]
    return (
        list(new)[: len(positional)] == positional
        and all(name in new and is_kept(p, new[name]) for name, p in old.items())
        and all(is_optional(p) for name, p in new.items() if name not in old)
    )


def is_kept(old, new):
    return new.kind in (old.kind, new.POSITIONAL_OR_KEYWORD) and old.default in (
        old.empty,
        new.default,
    )


def is_optional(p):
    return p.default is not p.empty or p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
